package text

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// marked builds a document in which whatever stands in braces is set aside.
func marked(lang Lang, s string) *Document {
	d := &Document{Lang: lang}
	for i, part := range strings.Split(strings.ReplaceAll(s, "}", "{"), "{") {
		if i%2 == 1 && part != "" {
			d.Asides = append(d.Asides, Aside{Span: Span{len(d.Text), len(d.Text) + len(part)}, Kind: Debris})
		}
		d.Text += part
	}
	return d
}

func TestPlainLeavesOutAsidesAndClosesUpSpace(t *testing.T) {
	for _, c := range []struct {
		lang         Lang
		stored, want string
	}{
		{English, "  The king{12} of\r\nZhao {[p. 3]} re{-\n}plied.\n", "The king of Zhao replied."},
		{Classical, "\u3000\u3000藺相\n如{①}曰： 可。", "藺相如曰：可。"},
		{Modern, "见 Burton Watson 译本", "见Burton Watson译本"},
		{English, " {12} ", ""},
	} {
		d := marked(c.lang, c.stored)
		if got := d.Plain(d.Whole()).Text; got != c.want {
			t.Errorf("%q reads %q, want %q", c.stored, got, c.want)
		}
	}
}

func TestPlainMapsEveryWordToTheDocumentAndBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		parts := rapid.SliceOf(rapid.SampledFrom([]string{"Zhao", "趙", "𠮷", " ", "\n", "{7}", "{ x }"})).Draw(t, "parts")
		d := marked(rapid.SampledFrom([]Lang{English, Classical}).Draw(t, "lang"), strings.Join(parts, ""))
		p := d.Plain(d.Whole())
		for i, r := range p.Text {
			if r == ' ' {
				continue
			}
			s := Span{i, i + len(string(r))}
			stored := p.Stored(s)
			if stored.Of(d.Text) != string(r) || p.Find(stored) != s {
				t.Fatalf("%v of %q maps to %v and back to %v", s, p.Text, stored, p.Find(stored))
			}
		}
	})
}
