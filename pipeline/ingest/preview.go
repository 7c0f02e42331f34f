package ingest

import (
	"cmp"
	"context"
	"strings"
	"unicode"
	"unicode/utf8"

	"zhengming/pipeline/segment"
	"zhengming/pipeline/text"
)

// Preview shows what Read makes of a file, even one that it refuses.
type Preview struct {
	Format Format
	// Encoding is empty for formats that leave no choice.
	Encoding string
	// Lang is what the file seems to be in, or "".
	Lang      text.Lang
	Sentences int
	// Opening is the first few sentences, and is nil if the file could not be decoded.
	Opening *text.Document
	// Asides counts what was set aside, by kind.
	Asides map[text.AsideKind]int
	// Problem is why Read refuses the file, or nil.
	Problem error
}

// Look previews a file.
func Look(ctx context.Context, file File, opts Options) Preview {
	read, err := Read(ctx, file, opts)
	if err != nil {
		p := lookRefused(ctx, file, opts.Encoding)
		p.Problem = err
		return p
	}
	p := Preview{
		Format: read.Format, Encoding: read.Encoding, Lang: opts.Lang,
		Sentences: len(read.Sentences), Opening: opening(read.Document), Asides: map[text.AsideKind]int{},
	}
	for _, aside := range read.Asides {
		// A PDF's note is an aside for each of its lines, and only the first opens with a mark.
		if first, _ := utf8.DecodeRuneInString(aside.Of(read.Text)); read.Format != PDF || aside.Kind != text.Note || !unicode.IsLetter(first) {
			p.Asides[aside.Kind]++
		}
	}
	return p
}

// lookRefused shows as much as can be had, so that the user sees a wrong encoding or language for themselves.
func lookRefused(ctx context.Context, file File, encoding string) (p Preview) {
	o, err := open(file, encoding)
	if o == nil {
		return p
	}
	p.Format, p.Encoding = o.format, o.encoding
	str, asides := o.text, []text.Aside(nil)
	if err == nil {
		if str, asides, err = o.extract(ctx); err != nil {
			return p
		}
	}
	if strings.TrimSpace(str) != "" {
		p.Lang = count(str).lang()
		doc := segment.Split(str, cmp.Or(p.Lang, text.English), segment.Options{Asides: asides})
		p.Sentences, p.Opening = len(doc.Sentences), opening(doc)
	}
	return p
}

func opening(doc *text.Document) *text.Document {
	const sentences, longest = 5, 900 // bytes
	end := min(doc.Run(0, min(sentences, len(doc.Sentences))).End, longest)
	for end < len(doc.Text) && !utf8.RuneStart(doc.Text[end]) {
		end--
	}
	return doc.Slice(text.Span{End: end})
}
