package text

import (
	"strings"
	"testing"
)

func TestPlaceCountsASentencesOwnNumberAndSkipsTheTitle(t *testing.T) {
	d := marked(English, "{Lian Po}\n\n{1.} He was a general.\n\n{2.} He took{ [13] }Yangjin.")
	d.Asides[1].Kind, d.Asides[1].Label = SectionNumber, "1"
	d.Asides[2].Kind, d.Asides[2].Label = SectionNumber, "2"
	d.Asides[3].Kind, d.Asides[3].Label = PageNumber, "13"
	first, second := strings.Index(d.Text, "1."), strings.Index(d.Text, "2.")
	d.Sentences = []Sentence{{Span{0, first}, true}, {Span{first, second}, true}, {Span{second, len(d.Text)}, true}}

	if got := d.LabelAt(SectionNumber, second); got != "2" {
		t.Errorf("the second sentence is in section %q", got)
	}
	if before, after := d.LabelAt(PageNumber, second), d.LabelAt(PageNumber, strings.Index(d.Text, "Yangjin")); before != "" || after != "13" {
		t.Errorf("the pages are %q and %q", before, after)
	}
	if got := d.ParagraphAt(second); got != 2 {
		t.Errorf("the second sentence is in paragraph %d", got)
	}
}
