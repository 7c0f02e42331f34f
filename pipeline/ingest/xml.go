package ingest

import (
	"archive/zip"
	"bufio"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"

	"zhengming/problem"
)

// element is an open XML element.
type element struct{ xml.StartElement }

func (e element) name() string { return e.Name.Local }

// attr returns an attribute by its local name, whatever its namespace.
func (e element) attr(name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// xmlReader walks XML within the limits. Its first error ends every loop, and stays in err.
// encoding/xml reads no DTD, so an entity can neither fetch nor expand anything.
type xmlReader struct {
	ctx     context.Context
	file    File
	decoder *xml.Decoder
	source  *tokenLimit
	depth   int
	tokens  int
	err     error
}

// walkXML calls visit with the root element.
func walkXML(ctx context.Context, file File, r io.Reader, visit func(*xmlReader, element)) error {
	x := &xmlReader{ctx: ctx, file: file, source: &tokenLimit{r: r}}
	x.decoder = xml.NewDecoder(bufio.NewReaderSize(x.source, 64<<10))
	x.decoder.Entity = xml.HTMLEntity
	x.decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // decoded already
	x.content(func(root element) { visit(x, root) }, nil)
	return x.err
}

func (o *opened) walkText(ctx context.Context, visit func(*xmlReader, element)) error {
	return walkXML(ctx, o.File, strings.NewReader(o.text), visit)
}

func (o *opened) walkPart(ctx context.Context, part *zip.File, visit func(*xmlReader, element)) error {
	r, err := part.Open()
	if err != nil {
		return o.damaged()
	}
	defer r.Close()
	err = walkXML(ctx, o.File, r, visit)
	if problem.Is(err, problem.Invalid) {
		return o.damaged() // a line of a part means nothing to the user
	}
	return err
}

// content reads to the end of the open element. Either function may be nil.
// What child leaves unread of its element is skipped.
func (x *xmlReader) content(child func(element), chars func(string)) {
	for depth := x.depth; x.err == nil && x.depth >= depth; {
		direct := x.depth == depth
		switch token := x.next().(type) {
		case xml.StartElement:
			if direct && child != nil {
				child(element{token})
			}
		case xml.CharData:
			if direct && chars != nil {
				chars(string(token))
			}
		}
	}
}

// find calls visit with each element below the open one that has one of the names.
func (x *xmlReader) find(visit func(element), names ...string) {
	x.content(func(e element) {
		if slices.Contains(names, e.name()) {
			visit(e)
		} else {
			x.find(visit, names...)
		}
	}, nil)
}

// text returns the text below the open element, less that of the elements named.
func (x *xmlReader) text(without ...string) string {
	var b strings.Builder
	var gather func(element)
	gather = func(e element) {
		if !slices.Contains(without, e.name()) {
			x.content(gather, func(s string) { b.WriteString(s) })
		}
	}
	gather(element{})
	return b.String()
}

func (x *xmlReader) line() int {
	line, _ := x.decoder.InputPos()
	return line
}

func (x *xmlReader) next() xml.Token {
	if x.tokens++; x.tokens%4096 == 0 {
		if x.err = x.ctx.Err(); x.err != nil {
			return nil
		}
	}
	x.source.read = 0
	token, err := x.decoder.Token()
	switch token.(type) {
	case xml.StartElement:
		if x.depth++; x.depth > MaxDepth {
			x.err = x.file.tooDeep()
		}
	case xml.EndElement:
		x.depth--
	}
	switch {
	case x.source.read > MaxFileSize:
		x.err = x.file.tooMuchText()
		return nil
	case errors.Is(err, io.EOF):
		x.depth--
	case err != nil:
		x.err = x.explain(err)
	}
	return token
}

func (x *xmlReader) explain(err error) error {
	syntax, ok := errors.AsType[*xml.SyntaxError](err)
	switch {
	case !ok:
		return x.file.invalid("cannot be read as XML: %v. Save or export it again.", err)
	case strings.HasPrefix(syntax.Msg, "invalid character entity"):
		return x.file.invalid("has the entity %s on line %d, and entities are never expanded. Write out its text, or write & as &amp;.",
			strings.TrimPrefix(syntax.Msg, "invalid character entity "), syntax.Line)
	default:
		return x.file.invalid("is not well-formed XML at line %d: %s. Mend that line, or export the file again.", syntax.Line, syntax.Msg)
	}
}

func (f File) tooDeep() error {
	return problem.New(problem.TooLarge, "%s nests its elements deeper than the limit of %d. Save its text in a plainer form.", f.Name, MaxDepth)
}

// tokenLimit stops the decoder, which holds a whole token in memory, on one longer than a file may be.
type tokenLimit struct {
	r    io.Reader
	read int
}

func (t *tokenLimit) Read(p []byte) (int, error) {
	if t.read > MaxFileSize {
		return 0, io.EOF
	}
	n, err := t.r.Read(p)
	t.read += n
	return n, err
}
