package align

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"zhengming/pipeline/hanzi"
	"zhengming/pipeline/segment"
	"zhengming/pipeline/text"
	"zhengming/problem"
)

func TestOneSentenceMayBecomeFour(t *testing.T) {
	const target = "The king came. He asked about the illness. He gave medicine. Then he went back."
	wantLinks(t, classical("王至，問疾，賜藥，乃還。"), english(target), Options{}, "王至，問疾，賜藥，乃還。="+target)
}

func TestLinksKeepToMatchingParagraphs(t *testing.T) {
	source := classical("春耕。\n\n秋穫。")
	for _, method := range Methods() {
		wantLinks(t, source, english("They plough in spring.\n\nThey reap in autumn."), Options{Method: method},
			"春耕。=They plough in spring.", "秋穫。=They reap in autumn.")
	}
	wantLinks(t, source, english("Spring comes. They plough.\n\nAutumn is for reaping."), Options{},
		"春耕。=Spring comes. They plough.", "秋穫。=Autumn is for reaping.")
}

func TestEveryMethodAlignsTheSample(t *testing.T) {
	source, translations := sampleTexts()
	for _, target := range translations {
		want := shown(source, target, aligned(t, source, target, Options{}))
		for _, method := range Methods() {
			links := aligned(t, source, target, Options{Method: method})
			got := shown(source, target, links)
			shared := len(slices.DeleteFunc(got, func(row string) bool { return !slices.Contains(want, row) }))
			if 10*shared < 7*len(want) || Unrelated(links) || slices.ContainsFunc(want, func(row string) bool { return strings.HasSuffix(row, "=") }) {
				t.Errorf("%s into %s: %d of %d links agree with the default", method, target.Lang, shared, len(want))
			}
		}
	}
}

func TestPrefaceAndUntranslatedEndComeOutUnpaired(t *testing.T) {
	source, translations := sampleTexts()
	const preface = "This version was made for students. I thank my teachers for their patience. All mistakes are my own."
	opening, _, _ := strings.Cut(translations[0].Text, "\n\n")
	target := english(preface + " " + opening)
	paragraph := strings.Index(source.Text, "\n\n") + 2
	for _, link := range aligned(t, source, target, Options{}) {
		wanted := link.Source.End <= paragraph && link.Target.Start > len(preface)
		if link.Paired() != wanted {
			t.Errorf("%v", shown(source, target, []text.Link{link}))
		}
	}
}

func TestSimplifiedSourceGetsTheSameLinks(t *testing.T) {
	source, translations := sampleTexts()
	simplified := classical(hanzi.FoldString(source.Text))
	want, got := aligned(t, source, translations[1], Options{}), aligned(t, simplified, translations[1], Options{})
	if !slices.EqualFunc(got, want, func(a, b text.Link) bool { return a.Target == b.Target && a.Score == b.Score }) {
		t.Error("the links differ")
	}
}

func TestWrappedLinesGetTheSameLinksAndScores(t *testing.T) {
	source, translations := sampleTexts()
	var wrapped strings.Builder
	for paragraph := range strings.SplitSeq(source.Text, "\n\n") {
		for line := range slices.Chunk([]rune(paragraph), 30) {
			wrapped.WriteString(string(line) + "\n")
		}
		wrapped.WriteString("\n")
	}
	for _, target := range translations {
		want, got := aligned(t, source, target, Options{}), aligned(t, classical(wrapped.String()), target, Options{})
		if !slices.EqualFunc(got, want, func(a, b text.Link) bool { return a.Target == b.Target && a.Score == b.Score }) {
			t.Errorf("the links into %s differ", target.Lang)
		}
	}
}

func TestWordlessSentencesComeBackWithoutSpoilingTheirNeighbours(t *testing.T) {
	const note = "A note on the rain."
	str := "The rain ended.\n\n" + note + "\n\n* * *\n\nThe guest left.\n\nThe host slept."
	start := strings.Index(str, note)
	target := segment.Split(str, text.English, segment.Options{Asides: []text.Aside{{Span: text.Span{Start: start, End: start + len(note)}, Kind: text.Note}}})
	source := classical("雨止。\n\n客去。\n\n主人寢。")
	paired := slices.DeleteFunc(aligned(t, source, target, Options{}), func(l text.Link) bool { return !l.Paired() })
	rows := shown(source, target, paired)
	if len(rows) != 3 || !strings.HasPrefix(rows[0], "雨止。=The rain ended.") || !strings.HasSuffix(rows[1], "The guest left.") {
		t.Errorf("got %q", rows)
	}
}

func TestFixedLinkOutranksTheModelAndMovesItsNeighbours(t *testing.T) {
	source, target := classical("雨止。客去。主人寢。"), english("The rain ended. The guest left. The host slept.")
	fixed := text.Link{Source: source.Run(0, 1), Target: target.Run(0, 2)}
	wantLinks(t, source, target, Options{Fixed: []text.Link{fixed, {Source: source.Run(1, 2), Target: target.Run(2, 2)}}},
		"雨止。=The rain ended. The guest left.", "客去。=", "主人寢。=The host slept.")

	crossing := text.Link{Source: source.Run(1, 2), Target: target.Run(0, 1)}
	if _, err := Align(t.Context(), source, target, Options{Fixed: []text.Link{fixed, crossing}}); !problem.Is(err, problem.Conflict) {
		t.Errorf("crossing links gave %v", err)
	}
}

func TestUnpunctuatedSourceIsRefusedUnlessSegmented(t *testing.T) {
	source, translations := sampleTexts()
	bare := func(s string) string {
		return strings.Map(func(r rune) rune {
			if hanzi.IsHan(r) || r == '\n' {
				return r
			}
			return -1
		}, s)
	}
	var wrapped, lines []string
	for line := range slices.Chunk([]rune(strings.ReplaceAll(bare(source.Text), "\n", "")), 20) {
		wrapped = append(wrapped, string(line))
	}
	commas := strings.NewReplacer("。", "，", "？", "，", "！", "，").Replace(source.Text)
	for _, str := range []string{bare(source.Text), strings.Join(wrapped, "\n"), commas} {
		if _, err := Align(t.Context(), classical(str), translations[0], Options{}); err == nil || !strings.Contains(err.Error(), "needs punctuation") {
			t.Errorf("%.20s gave %v", str, err)
		}
	}
	for _, sentence := range source.Sentences {
		lines = append(lines, bare(source.Plain(sentence.Span).Text))
	}
	segmented := segment.Split(strings.Join(lines, "\n"), text.Classical, segment.Options{Segmented: true})
	if Unrelated(aligned(t, segmented, translations[0], Options{})) {
		t.Error("segments without punctuation were not aligned")
	}
}

func TestResultIsTheSameOnAnyNumberOfCores(t *testing.T) {
	source, translations := sampleTexts()
	source, target := classical(strings.Repeat(source.Text, 4)), english(strings.Repeat(translations[0].Text, 4))
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := aligned(t, source, target, Options{})
	runtime.GOMAXPROCS(5)
	if !slices.Equal(aligned(t, source, target, Options{}), want) {
		t.Error("the links differ")
	}
}

func TestCancellingStopsEveryMethod(t *testing.T) {
	source, translations := sampleTexts()
	for _, method := range Methods() {
		ctx, cancel := context.WithCancel(t.Context())
		_, err := Align(ctx, source, translations[0], Options{Method: method, Progress: func(string, int, int) { cancel() }})
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%s gave %v", method, err)
		}
		cancel()
	}
}

// drawText joins runs of a real text's sentences with odd scraps.
func drawText(t *rapid.T, from *text.Document) *text.Document {
	scraps := []string{"", "\n\n", "。", "王", "𠀀。", "* * *\n\n", "12. ", "?!", "A. ", "「", strings.Repeat("王 king ", 300) + "。. "}
	var str strings.Builder
	for range rapid.IntRange(0, 4).Draw(t, "pieces") {
		start := rapid.IntRange(0, len(from.Sentences)).Draw(t, "start")
		str.WriteString(from.Run(start, rapid.IntRange(start, len(from.Sentences)).Draw(t, "end")).Of(from.Text))
		str.WriteString(rapid.SampledFrom(scraps).Draw(t, "scrap"))
	}
	return segment.Split(str.String(), from.Lang, segment.Options{Segmented: rapid.IntRange(0, 9).Draw(t, "segmented") == 9})
}

func drawFixed(t *rapid.T, source, target *text.Document) (fixed []text.Link) {
	var i, j int
	advance := func(at *int, doc *text.Document, most int) int {
		*at = min(len(doc.Sentences), *at+rapid.IntRange(0, most).Draw(t, "sentences"))
		return *at
	}
	for range rapid.IntRange(0, 4).Draw(t, "fixed") {
		link := text.Link{
			Source: source.Run(advance(&i, source, 30), advance(&i, source, 3)),
			Target: target.Run(advance(&j, target, 30), advance(&j, target, 3)), Score: 1,
		}
		if !link.Source.Empty() || !link.Target.Empty() {
			fixed = append(fixed, link)
		}
	}
	return fixed
}

func TestAnyTwoTextsComeBackWholeAndInOrderWithTheirFixedLinks(t *testing.T) {
	realSource, translations := sampleTexts()
	rapid.Check(t, func(t *rapid.T) {
		source, target := drawText(t, realSource), drawText(t, translations[rapid.IntRange(0, 2).Draw(t, "translation")])
		opts := Options{Method: rapid.SampledFrom(Methods()).Draw(t, "method"), Fixed: drawFixed(t, source, target)}
		links, err := Align(t.Context(), source, target, opts)
		if err != nil {
			if Check(source, target) == nil {
				t.Fatal(err)
			}
			return
		}
		checkTiling(t, source, target, links)
		for _, link := range opts.Fixed {
			if !slices.Contains(links, link) {
				t.Fatalf("%+v was lost", link)
			}
		}
	})
}
