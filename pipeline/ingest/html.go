package ingest

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"zhengming/pipeline/text"
)

// htmlReader reads the content of a page, without its menus and scripts.
type htmlReader struct {
	out          *prose
	preformatted int
}

func readHTML(ctx context.Context, o *opened, out *prose) error {
	root, err := html.Parse(contextReader{ctx, strings.NewReader(o.text)})
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil { // any page parses, unless it nests too deeply
		return o.tooDeep()
	}
	(&htmlReader{out: out}).node(mainContent(root))
	return nil
}

// contextReader ends early once its context has.
type contextReader struct {
	ctx context.Context
	r   *strings.Reader
}

func (c contextReader) Read(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.r.Read(p)
}

// mainContent returns the part that a page calls its content, or else the whole.
func mainContent(root *html.Node) *html.Node {
	main := root
	for n := range root.Descendants() {
		switch {
		case n.Type != html.ElementNode:
		case attribute(n, "id") == "mw-content-text", attribute(n, "id") == "content3": // MediaWiki, ctext.org
			return n
		case main == root && (n.Data == "main" || attribute(n, "role") == "main"):
			main = n
		}
	}
	return main
}

func attribute(n *html.Node, name string) string {
	if i := slices.IndexFunc(n.Attr, func(a html.Attribute) bool { return a.Key == name }); i >= 0 {
		return n.Attr[i].Val
	}
	return ""
}

func textOf(n *html.Node) string {
	var b strings.Builder
	for d := range n.Descendants() {
		if d.Type == html.TextNode {
			b.WriteString(d.Data)
		}
	}
	return b.String()
}

func (h *htmlReader) node(n *html.Node) {
	switch {
	case n.Type == html.TextNode && h.preformatted > 0:
		h.out.write(n.Data)
	case n.Type == html.TextNode:
		h.out.flow(n.Data)
	case n.Type == html.DocumentNode:
		h.children(n)
	case n.Type == html.ElementNode:
		h.element(n)
	}
}

func (h *htmlReader) children(n *html.Node) {
	for child := range n.ChildNodes() {
		h.node(child)
	}
}

func (h *htmlReader) element(n *html.Node) {
	words := describe(n)
	if unseen(n, words) {
		return
	}
	if number := ctextNumber(n); number != "" {
		h.out.paragraph()
		h.out.aside(text.SectionNumber, number, func() { h.out.write(number) })
		return
	}
	if isBlock(n.Data) {
		h.out.paragraph()
		defer h.out.paragraph()
	}
	switch kind := asideKind(n, words); {
	case kind == text.PageNumber:
		number := strings.Trim(textOf(n), "[]{}() \nPpage.")
		h.out.aside(kind, cmp.Or(number, attribute(n, "title"), attribute(n, "data-page-number")), func() { h.children(n) })
	case kind != "":
		h.out.aside(kind, "", func() { h.children(n) })
	case n.Data == "br":
		h.out.trim()
		h.out.write("\n")
	case n.Data == "pre":
		h.preformatted++
		h.children(n)
		h.preformatted--
	default:
		h.children(n)
	}
}

// ctextNumber returns the number in the cell that ctext.org puts, with its buttons, before each paragraph.
func ctextNumber(n *html.Node) string {
	for child := range n.ChildNodes() {
		if n.Data == "td" && child.Data == "a" && attribute(child, "class") == "popup" && strings.Trim(textOf(child), "0123456789") == "" {
			return textOf(child)
		}
	}
	return ""
}

// describe returns the words by which a page says what an element is.
func describe(n *html.Node) (words []string) {
	for _, a := range n.Attr {
		switch a.Key {
		case "class", "id", "role", "epub:type":
			for word := range strings.FieldsSeq(strings.ToLower(a.Val)) {
				words = append(words, strings.TrimRight(strings.TrimPrefix(word, "doc-"), "0123456789"))
			}
		}
	}
	return words
}

func anyAmong(words []string, list string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return among(word, list) })
}

// unseen is true of what is no part of the page's text.
func unseen(n *html.Node, words []string) bool {
	switch n.Data {
	case "head", "script", "style", "noscript", "template", "nav", "button", "select", "textarea", "svg", "iframe", "rt", "rp":
		return true
	case "html", "body":
		return false
	}
	return slices.ContainsFunc(n.Attr, func(a html.Attribute) bool {
		return a.Key == "hidden" || a.Key == "style" && strings.Contains(strings.ReplaceAll(a.Val, " ", ""), "display:none")
	}) || anyAmong(words, "navigation navbar menu menubar sidebar breadcrumb breadcrumbs toc noprint ws-noexport mw-editsection")
}

func asideKind(n *html.Node, words []string) text.AsideKind {
	switch {
	case n.Data == "html", n.Data == "body":
		return ""
	case anyAmong(words, "pagenum pageno pagebreak page-number"):
		return text.PageNumber
	case anyAmong(words, "noteref fnanchor footnote-ref footnote-reference sdfootnoteanc sdendnoteanc msofootnotereference"),
		n.Data == "sup" && marksNote(textOf(n)),
		n.Data == "a" && strings.Contains(attribute(n, "href"), "#") && count(textOf(n)) == census{}:
		return text.NoteMark
	case n.Data == "aside", anyAmong(words, "footnote footnotes endnote endnotes references reflist sidenote inlinecomment sdfootnote sdendnote msofootnotetext ftn"):
		return text.Note
	case len(n.Data) == 2 && n.Data[0] == 'h' && n.Data != "hr", n.Data == "header", n.Data == "caption", n.Data == "figcaption",
		slices.Contains(words, "opt") && anyAmong(words, "ctext etext"): // the chapter's name beside each paragraph on ctext.org
		return text.Heading
	case n.Data == "footer", anyAmong(words, "footer pg-boilerplate"):
		return text.Debris
	}
	return ""
}

func isBlock(name string) bool {
	switch name {
	case "p", "div", "h1", "h2", "h3", "h4", "h5", "h6", "li", "dd", "dt", "td", "th", "blockquote", "pre", "hr", "center",
		"section", "article", "header", "footer", "aside", "ol", "ul", "table", "caption", "figcaption":
		return true
	}
	return false
}
