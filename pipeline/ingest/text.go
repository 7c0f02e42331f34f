package ingest

import (
	"context"

	"zhengming/pipeline/segment"
	"zhengming/pipeline/text"
)

// Options say how to read a text.
type Options struct {
	// Lang is the language that the file should be in.
	Lang text.Lang
	// Encoding overrides detection. It is one of Encodings, or any other WHATWG label.
	Encoding string
	// Segmented says that each line is one segment, not to be divided again.
	Segmented bool
}

// Text is a file read as a document.
type Text struct {
	*text.Document
	// Encoding is empty for formats that leave no choice.
	Encoding string
	Format   Format
}

// Read takes the text of a file in plain text, Word, HTML, TEI or PDF, and divides
// it into sentences. The text has no byte-order mark, and its lines end in "\n".
func Read(ctx context.Context, file File, opts Options) (*Text, error) {
	o, err := open(file, opts.Encoding)
	if err != nil {
		return nil, err
	}
	str, asides, err := o.extract(ctx)
	if err != nil {
		return nil, err
	}
	letters := count(str)
	if err := o.checkDecoding(letters); err != nil {
		return nil, err
	}
	// Lines in the other language are set aside, so a bilingual page serves as either text.
	if err := checkLanguage(file, letters, opts.Lang); err != nil && !letters.bilingual() && asides == nil {
		return nil, err
	}
	doc := segment.Split(str, opts.Lang, segment.Options{Segmented: opts.Segmented, Asides: asides})
	doc.Name = file.Name
	if read := countRead(doc); read != (census{}) {
		letters = read
	} else if checkLanguage(file, letters, opts.Lang) == nil {
		return nil, file.invalid("holds no text besides titles, notes and page numbers. Check that it is the right file.")
	}
	if err := checkLanguage(file, letters, opts.Lang); err != nil {
		return nil, err
	}
	return &Text{Document: doc, Encoding: o.encoding, Format: o.format}, ctx.Err()
}

// extract returns the text, and what its format marks as no part of the sentences.
func (o *opened) extract(ctx context.Context) (string, []text.Aside, error) {
	var p prose
	var err error
	switch o.format {
	case PlainText:
		return o.text, nil, nil
	case Word:
		err = readWord(ctx, o, &p)
	case HTML:
		err = readHTML(ctx, o, &p)
	case TEI:
		err = readTEI(ctx, o, &p)
	case PDF:
		err = readPDF(ctx, o, &p)
	case otherXML:
		err = o.invalid("is XML, but not TEI. Save its text as .txt, and use that.")
	default:
		err = o.invalid("is a table in %s format, not a running text. Import it as aligned pairs or as a glossary.", o.format)
	}
	if p.paragraph(); err == nil && p.full() {
		err = o.tooMuchText()
	}
	if err != nil {
		return "", nil, err
	}
	return string(p.text), p.asides, nil
}

// countRead counts the letters that are not set aside.
func countRead(doc *text.Document) census {
	var c census
	at := 0
	for _, aside := range doc.Asides {
		c.add(doc.Text[at:aside.Start])
		at = aside.End
	}
	c.add(doc.Text[at:])
	return c
}
