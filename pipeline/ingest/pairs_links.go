package ingest

import (
	"context"
	"slices"

	"zhengming/pipeline/segment"
	"zhengming/pipeline/text"
)

// assemble gives a chapter its source and its translations.
func assemble(ctx context.Context, chapter *Chapter, pairs []pair, name string) error {
	common, err := joinSources(ctx, pairs)
	if err != nil {
		return err
	}
	str, parts := common.parts(pairs)
	chapter.Source = segment.SplitParts(str, text.Classical, parts)
	chapter.Source.Name = name

	var voices []voice
	drafts := map[voice]*draft{}
	for i, p := range pairs {
		for _, t := range p.targets {
			if drafts[t.voice] == nil {
				voices, drafts[t.voice] = append(voices, t.voice), &draft{lang: t.lang, sourceParts: parts}
			}
			if t.text != "" {
				drafts[t.voice].add(common.spans[i], t.text)
			}
		}
	}
	for _, v := range voices {
		if d := drafts[v]; len(d.text) > 0 && ctx.Err() == nil {
			d.skipTo(len(str))
			doc := segment.SplitParts(string(d.text), v.lang, d.parts)
			doc.Name = name
			chapter.Translations = append(chapter.Translations, Translation{v.translator, text.Translation{Document: doc, Links: d.links}})
		}
	}
	return ctx.Err()
}

// draft is a translation as it is put together.
type draft struct {
	lang  text.Lang
	text  []byte
	parts []text.Sentence
	links []text.Link
	// sourceParts are those not yet linked, and at is where they start.
	sourceParts []text.Sentence
	at          int
	// opens says that the source has begun a paragraph since the last words of this translation.
	opens bool
}

func (d *draft) add(source text.Span, words string) {
	source = text.Span{Start: max(source.Start, d.at), End: max(source.End, d.at)}
	d.skipTo(source.Start)
	d.opens = d.opens || !source.Empty() && d.sourceParts[0].Opens
	switch {
	case len(d.text) == 0:
		d.opens = true
	case d.opens:
		d.separate("\n\n")
	case d.lang == text.English:
		d.separate(" ")
	}
	target := text.Span{Start: len(d.text), End: len(d.text) + len(words)}
	d.text = append(d.text, words...)
	d.parts = append(d.parts, text.Sentence{Span: target, Opens: d.opens})
	d.links = append(d.links, text.Link{Source: source, Target: target, Score: 1})
	for d.at, d.opens = source.End, false; len(d.sourceParts) > 0 && d.sourceParts[0].End <= d.at; {
		d.sourceParts = d.sourceParts[1:]
	}
}

// separate adds white space to the last words, and moves the empty links after them.
func (d *draft) separate(space string) {
	d.text = append(d.text, space...)
	d.parts[len(d.parts)-1].End = len(d.text)
	for i := range slices.Backward(d.links) {
		target := &d.links[i].Target
		untranslated := target.Empty()
		if target.End = len(d.text); !untranslated {
			break
		}
		target.Start = target.End
	}
}

// skipTo links the source up to an offset to nothing.
func (d *draft) skipTo(offset int) {
	for ; len(d.sourceParts) > 0 && d.sourceParts[0].End <= offset; d.sourceParts = d.sourceParts[1:] {
		part := d.sourceParts[0]
		d.links = append(d.links, text.Link{Source: part.Span, Target: text.Span{Start: len(d.text), End: len(d.text)}, Score: 1})
		d.at, d.opens = part.End, d.opens || part.Opens
	}
}
