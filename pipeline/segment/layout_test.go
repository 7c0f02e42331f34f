package segment

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"zhengming/pipeline/text"
)

// reading returns the sentences as they read, parted by | and, between paragraphs, by ¶.
func reading(doc *text.Document) string {
	var b strings.Builder
	for i, s := range doc.Sentences {
		if i > 0 && s.Opens {
			b.WriteString("¶")
		} else if i > 0 {
			b.WriteString("|")
		}
		b.WriteString(doc.Plain(s.Span).Text)
	}
	return b.String()
}

// readsAs takes texts, each followed by how it should read. "" means just as it is written.
func readsAs(t *testing.T, lang text.Lang, cases ...string) {
	t.Helper()
	for c := range slices.Chunk(cases, 2) {
		want := c[1]
		if want == "" {
			want = c[0]
		}
		if got := reading(Split(c[0], lang, Options{})); got != want {
			t.Errorf("%q\n reads %q\n want  %q", c[0], got, want)
		}
	}
}

func TestNoteMarksAreSetAside(t *testing.T) {
	readsAs(t, text.English,
		"In the first year (209 BC),154 Chen She² came[3] to Chu.* He left [4].", "In the first year (209 BC), Chen She came to Chu.|He left.",
		"The king12 slept.13 The _shih_ did\u00AD not\u200B.", "The king slept.|The shih did not.")
	readsAs(t, text.Classical,
		"陳勝者〔一〕，陽城人也，〔二〕字涉。①吳廣[3]者4，陽夏（5）人也。[編輯]", "陳勝者，陽城人也，字涉。|吳廣者，陽夏人也。",
		"<pb:KR2a0001_tls_048-1a>¶陳勝者，陽城¶\n人也。¶", "陳勝者，陽城人也。")
}

func TestNumbersThatBelongToTheTextStay(t *testing.T) {
	readsAs(t, text.English,
		`He led 300,000 men on the 3rd day (209) for 1.5 li, see p.12 and VIII.xv.10, with "900 horses" of Qin [209] at last.`, "",
		"300 men of Qin came.", "",
		"It fell. [447] He left.", "It fell.|[447] He left.")
	readsAs(t, text.Classical, "二世元年（前209年），凡〔二〕十人，與脯（一）二朐。", "")
	readsAs(t, text.Modern, "前209年7月，有900人驻在大泽乡。", "")
}

func TestTitlesAreSetAsideButVerseIsNot(t *testing.T) {
	readsAs(t, text.English,
		"CHAPTER I.\nThe Basic Annals of Xiang Yu\n\nHe came.\n\nBook 2: The Fall\n\nHe left.", "He came.¶He left.",
		"He sang:\nThe Wild Goose\nThe sparrow stays\nAnd the wind blows.\n\nHe left.", "He sang: The Wild Goose The sparrow stays And the wind blows.¶He left.",
		"The Master said\nthat he would go.", "The Master said that he would go.",
		"The Basic Annals", "")
	readsAs(t, text.Classical,
		"史記卷四十八\n陳涉世家\n陳勝者，陽城人也。\n\n《情欲》\n\n天生人而使有貪。", "陳勝者，陽城人也。¶天生人而使有貪。",
		"子曰\n「學而時習之。」", "子曰「學而時習之。」",
		"學而時習之\n不亦說乎\n有朋自遠方來", "學而時習之¶不亦說乎¶有朋自遠方來")
}

func TestNotesAreSetAsideButSectionsAreNot(t *testing.T) {
	readsAs(t, text.English,
		"He came.[1] He sat.[2]\n\n[1] Or went.\n\n[2] On a mat.\n\nHe left.", "He came.|He sat.¶He left.",
		"1. He came.2 He sat. 2. He rose.\n\n3. He left.\n\nNotes\n\n2. On foot.", "He came.|He sat.|He rose.¶He left.",
		"1. He came.2\n\n2. He left.", "He came.¶He left.")
}

func TestCopiedDebrisIsSetAside(t *testing.T) {
	readsAs(t, text.Classical,
		"https://example.org/analects\n1\t打開字典顯示相似段落\t學而:\t子曰：「學而時習之。」\n* * *\n2\t打開字典\t學而:\t有子曰：「孝弟。」\nURN: ctp:analects", "子曰：「學而時習之。」¶有子曰：「孝弟。」")
	readsAs(t, text.English,
		"A licence.\n*** START OF THE PROJECT GUTENBERG EBOOK ***\nHe came.\n*** END OF THE PROJECT GUTENBERG EBOOK ***\nMore of it.", "He came.")
}

const paged = `The minister of Chao, Lin Hsiang-ju, took the jade and went west to
Ch'in. The king received him on the terrace, and there the min-

12

ister offered it up. The king was delighted with it, but Lin Hsiang-
ju saw that he had no thought of the cities, and so with great self-
command he came forward and told him of a flaw that he had discov-
ered in it.

13
`

func TestWordsAreClosedUpAcrossLinesAndPages(t *testing.T) {
	readsAs(t, text.English, paged, "The minister of Chao, Lin Hsiang-ju, took the jade and went west to Ch'in.|"+
		"The king received him on the terrace, and there the minister offered it up.|The king was delighted with it, but Lin Hsiang-ju saw "+
		"that he had no thought of the cities, and so with great self-command he came forward and told him of a flaw that he had discovered in it.")
}

func TestANumberAtTheFootLabelsThePageAboveIt(t *testing.T) {
	doc := Split(paged, text.English, Options{})
	var labels []string
	for _, aside := range doc.Asides {
		if aside.Label != "" {
			labels = append(labels, aside.Label+" "+strings.Fields(paged[aside.End:])[0])
		}
	}
	if want := []string{"12 The", "13 ister"}; !slices.Equal(labels, want) {
		t.Errorf("got %q", labels)
	}
}

func FuzzLayout(f *testing.F) {
	f.Add(paged, false)
	f.Add("史記卷七\n\n　　1、陳勝者〔一〕，陽城人也，字涉。吳廣者，陽夏\n人也。[2]\n\f第 3 頁\n〔一〕見漢書。", false)
	f.Add("1. He came.2 2. He left [p. 3] —\nat last.\nNotes\n2 On foot.\n\n§4 I. *", true)
	f.Fuzz(func(t *testing.T, str string, segmented bool) {
		str = strings.ToValidUTF8(str, "")
		for _, lang := range []text.Lang{text.Classical, text.Modern, text.English} {
			doc, at := Split(str, lang, Options{Segmented: segmented}), 0
			for _, aside := range doc.Asides {
				if aside.Start < at || aside.End < aside.Start || !utf8.ValidString(aside.Of(str)) {
					t.Fatalf("%+v is out of place", aside)
				}
				at = aside.End
			}
			if strings.TrimSpace(str) != "" && doc.Run(0, len(doc.Sentences)) != doc.Whole() {
				t.Fatal("the sentences do not tile the text")
			}
		}
	})
}
