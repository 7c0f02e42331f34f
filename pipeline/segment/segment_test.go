package segment

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"zhengming/pipeline/corpus"
	"zhengming/pipeline/text"
	"zhengming/testenv"
)

func sentencesOf(doc *text.Document) (out []string) {
	for _, s := range doc.Sentences {
		out = append(out, s.Of(doc.Text))
	}
	return out
}

// cutsAtBars checks that each text, less its bars, is cut just where they stand.
func cutsAtBars(t *testing.T, lang text.Lang, opts Options, cases ...string) {
	t.Helper()
	for _, marked := range cases {
		got := sentencesOf(Split(strings.ReplaceAll(marked, "|", ""), lang, opts))
		if !slices.Equal(got, strings.Split(marked, "|")) {
			t.Errorf("got %q, want %q", strings.Join(got, "|"), marked)
		}
	}
}

func TestChineseSentencesEndAsPrinted(t *testing.T) {
	cutsAtBars(t, text.Classical, Options{},
		"叟曰：「水深矣。」|客乃止。",
		"曰：「《詩》云：『如切如磋。』」|子曰：「可乎？」。|對曰：「可！」",
		"中，五之一；小，九之一。|今京不度。",
		"王問政.|臣不對! |何也?|不知｡|遂去．",
		`曰:"水深矣."|客乃止。|"何故？"|不對。`,
		"長3.5里。|王曰……不可。|曰：「噫……」|乃去。",
		"王至。[1]|問疾。②|賜藥。",
		"曰「可乎？」，不對。",
		`曰:"善人不得而見.`+"\n\n|"+`難乎有恆矣."`+"\n\n|"+`子釣.|"可."`,
		`難乎有恆矣."|子釣而不綱.|曰:"可."|乃去.`,
		"1.王至。\n\n|卷二\n\n問疾。",
		"王至，問\n疾。\n\n|乃還。")
}

func TestEnglishSentencesEndAsPrinted(t *testing.T) {
	cutsAtBars(t, text.English, Options{},
		`He said, "The water is deep." |The guest stopped.`,
		`'Good!' said the duke. |'Can we get them?' he asked. |(They could.) |Él went.`,
		"Mr. Lau and D. C. Lau climbed Mt. Tai in 500 B.C. with Dr. Legge. |It rained.",
		"He died in 479 B.C. |The disciples mourned (see p. 12, i.e. Book 3.2). |So it ended.",
		"He praised Po I. |Confucius agreed with A. C. Graham.",
		"He paused... and went on . . . Zhao fell. . . . |Qin rose… |Then it fell.",
		"He was a sage king.21 |This is the rule.[3] |\"So it is.\"² |They left.",
		`It is silk floss. " |By this he won.|The king left.`,
		"By this time approx. ten men, e.g. two of his, etc. had left.<2> |/This/ was all.",
		"They are uprooted. |[447] If the prince stays, he is lost.[2] |So it is.",
		"1. The Master spoke. |2. Zengzi replied.",
		"He waited two (?) Years passed.")
}

func TestSegmentedTextIsNotDividedAgain(t *testing.T) {
	cutsAtBars(t, text.Classical, Options{Segmented: true}, "雨止。客去。\n|主人寢。")
	cutsAtBars(t, text.English, Options{Segmented: true}, "\nThe rain ended. The guest left.\r\n\r\n|the host slept\n|And woke.")
}

func TestNoteStaysBehindAndSectionNumberGoesAhead(t *testing.T) {
	aside := func(start, end int, kind text.AsideKind) text.Aside {
		return text.Aside{Span: text.Span{Start: start, End: end}, Kind: kind}
	}
	opts := Options{Asides: []text.Aside{aside(8, 18, text.Note), aside(19, 21, text.SectionNumber)}}
	cutsAtBars(t, text.English, opts, "He came.{No. Late} |2a She left.")
}

func TestEnglishIsCutWhereTheEditorsEndedASentence(t *testing.T) {
	rows, err := corpus.ReadRows[corpus.Pair](testenv.Shared(t, "corpus/train/english/shiji.jsonl.gz"))
	if err != nil {
		t.Fatal(err)
	}
	missed := 0
	for i, row := range rows[1:] {
		doc := Split(rows[i].English+" "+row.English, text.English, Options{})
		at := len(rows[i].English) + 1
		if n := doc.SentenceAt(at); n < len(doc.Sentences) && doc.Sentences[n].Start != at {
			missed++
		}
	}
	// Some rows end in the middle of a sentence.
	if missed > len(rows)/50 {
		t.Errorf("missed %d ends of %d", missed, len(rows))
	}
}

func checkTiling(t interface{ Fatalf(string, ...any) }, str string) {
	for _, lang := range []text.Lang{text.Classical, text.English} {
		for _, segmented := range []bool{false, true} {
			got := sentencesOf(Split(str, lang, Options{Segmented: segmented}))
			if strings.TrimSpace(str) != "" && strings.Join(got, "") != str {
				t.Fatalf("%q came back as %q", str, got)
			}
			for _, s := range got {
				if strings.TrimSpace(s) == "" || !utf8.ValidString(s) {
					t.Fatalf("%q has the sentence %q", str, s)
				}
			}
		}
	}
}

func TestSentencesTileAnyText(t *testing.T) {
	pieces := []string{"王", "𠀀", "。", "？", "」", "《", "》", "…", ".", "!", " ", "\n", "\u3000", `"`, "'", "(", "[1]", "2", "The", "I", "Mr", "é"}
	rapid.Check(t, func(t *rapid.T) {
		checkTiling(t, strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 40).Draw(t, "pieces"), ""))
	})
}

func FuzzSentencesTileAnyText(f *testing.F) {
	f.Add("叟曰：「水深矣。」客乃止。\n\nMr. Lau said, \"So . . . it is.\"2 He left.")
	f.Fuzz(func(t *testing.T, str string) { checkTiling(t, strings.ToValidUTF8(str, "?")) })
}
