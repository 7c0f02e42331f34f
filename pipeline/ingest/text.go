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
	Format   string
}

// Read decodes a file and divides it into sentences. The text has no byte-order
// mark, and its lines end in "\n".
func Read(ctx context.Context, file File, opts Options) (*Text, error) {
	if err := CheckSize(file.Name, int64(len(file.Bytes))); err != nil {
		return nil, err
	}
	str, encoding, err := decode(file, opts.Encoding)
	if err != nil {
		return nil, err
	}
	if err := checkLanguage(file, str, encoding, opts.Lang); err != nil {
		return nil, err
	}
	doc := segment.Split(str, opts.Lang, segment.Options{Segmented: opts.Segmented})
	doc.Name = file.Name
	return &Text{Document: doc, Encoding: encoding, Format: "text"}, ctx.Err()
}
