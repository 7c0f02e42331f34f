package terms

import (
	"sort"
	"strings"
	"unicode/utf8"

	"zhengming/pipeline/hanzi"
	"zhengming/pipeline/text"
)

// run is the half-open range [from, to) of a text's characters or tokens.
type run struct{ from, to int }

func (r run) len() int            { return r.to - r.from }
func (r run) shift(n int) run     { return run{r.from + n, r.to + n} }
func (r run) has(i int) bool      { return r.from <= i && i < r.to }
func (r run) contains(o run) bool { return r.from <= o.from && o.to <= r.to }
func (r run) overlaps(o run) bool { return max(r.from, o.from) < min(r.to, o.to) }

// trim drops the items at either end for which spare is true.
func (r run) trim(spare func(i int) bool) run {
	for r.len() > 0 && spare(r.from) {
		r.from++
	}
	for r.len() > 0 && spare(r.to-1) {
		r.to--
	}
	return r
}

// chinese is a Chinese document as it reads, character by character.
type chinese struct {
	doc *text.Document
	// chars are folded; places are where each is stored.
	chars  []rune
	places []text.Span
}

func readChinese(doc *text.Document) *chinese {
	plain := doc.Plain(doc.Whole())
	n := utf8.RuneCountInString(plain.Text)
	c := &chinese{doc: doc, chars: make([]rune, 0, n), places: make([]text.Span, 0, n)}
	for i, r := range plain.Text {
		c.chars = append(c.chars, fold(r))
		c.places = append(c.places, plain.Stored(text.Span{Start: i, End: i + utf8.RuneLen(r)}))
	}
	return c
}

// fold also makes one of each mark's widths and styles.
func fold(r rune) rune {
	if hanzi.IsHan(r) {
		return hanzi.Fold(r)
	}
	if strings.ContainsRune(`"'“”‘’「」『』｢｣`, r) {
		return '「'
	}
	switch r {
	case '.', '．', '｡':
		return '。'
	case '︰':
		return '：'
	case ',', ':', ';', '?', '!', '(', ')':
		return r - '!' + '！'
	}
	return r
}

// runOf returns the characters that start inside a span of the document.
func (c *chinese) runOf(s text.Span) run {
	before := func(offset int) int {
		return sort.Search(len(c.places), func(i int) bool { return c.places[i].Start >= offset })
	}
	return run{before(s.Start), before(s.End)}
}

func (c *chinese) spanOf(r run) text.Span {
	return text.Span{Start: c.places[r.from].Start, End: c.places[r.to-1].End}
}

func (c *chinese) of(r run) []rune { return c.chars[r.from:r.to] }

// at returns the character at i, or a full stop beyond either end.
func (c *chinese) at(i int) rune {
	if i < 0 || i >= len(c.chars) {
		return '。'
	}
	return c.chars[i]
}

// written returns the characters as the document has them.
func (c *chinese) written(r run) string { return c.doc.Plain(c.spanOf(r)).Text }

func (c *chinese) mention(r run, kind text.TermType, score float64) text.Mention {
	return text.Mention{Span: c.spanOf(r), Term: c.written(r), Type: kind, Score: score}
}
