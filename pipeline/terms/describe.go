package terms

import (
	"zhengming/pipeline/hanzi"
	"zhengming/pipeline/lexicon"
	"zhengming/pipeline/roman"
	"zhengming/pipeline/text"
)

// Describe makes a pairing of a span that a user has selected as a term's rendering. The span loses any
// leading article, possessive ending and punctuation at its ends; it is empty if nothing is left.
func Describe(term string, translation *text.Document, span text.Span) text.Pairing {
	part := translation.Slice(span)
	var p text.Pairing
	if translation.Lang.Chinese() {
		p = describeModern(readChinese(part))
	} else {
		p = describeEnglish(term, part)
	}
	if !p.Empty() {
		p.Span = p.Shift(span.Start)
	}
	p.Score = 1
	return p
}

func describeModern(c *chinese) text.Pairing {
	r := run{0, len(c.chars)}.trim(func(i int) bool { return !isWordRune(c.chars[i]) && !hanzi.IsHan(c.chars[i]) })
	if r.len() == 0 {
		return text.Pairing{}
	}
	return text.Pairing{Span: c.spanOf(r), Rendering: c.written(r), Kind: text.Translated}
}

func describeEnglish(term string, rendering *text.Document) text.Pairing {
	source := readChinese(&text.Document{Lang: text.Classical, Text: term})
	link := text.Link{Source: source.doc.Whole(), Target: rendering.Whole(), Score: 1}
	b := newBitext(source, text.Translation{Document: rendering, Links: []text.Link{link}}, lexicon.For(text.English))
	r := b.trimmed()
	if r.len() == 0 {
		return text.Pairing{}
	}
	if len(b.passages) != 1 { // no term, or far too much text for one
		return b.pairing(r, text.Translated, 1)
	}
	if m, err := embedded(); err == nil { // without the model, only the kind can suffer
		b.classify(m)
	}
	b.spell(roman.AnySystem())
	b.links[0] = b.relate(b.passages[0])
	// The type is not given, so a fixed title stands for it.
	c := given(source, run{0, len(source.chars)}, text.Person)
	if fixedTitles().ends(source.chars) {
		c.kind = title
	}
	a := b.newAsker(nil)
	a.begin([]candidate{c}, []int{0})
	a.ties = a.ask(&a.question, nil, c, 0, 0, 1)
	return b.pairing(r, b.kindOf(c, option{run: r, summary: a.summarise(r)}, owner{}), 1)
}
