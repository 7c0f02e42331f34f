package terms

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"zhengming/pipeline/segment"
	"zhengming/pipeline/text"
)

// parallelText links a source and its translations line by line. A translation that starts with a Chinese character is modern.
func parallelText(source string, translations ...string) Input {
	in := Input{Source: segment.Split(source, text.Classical, segment.Options{Segmented: true})}
	for _, translation := range translations {
		lang := text.English
		if translation[0] > 0xE2 {
			lang = text.Modern
		}
		t := text.Translation{Document: segment.Split(translation, lang, segment.Options{Segmented: true})}
		for i, sentence := range in.Source.Sentences {
			t.Links = append(t.Links, text.Link{Source: sentence.Span, Target: t.Run(min(i, len(t.Sentences)), min(i+1, len(t.Sentences))), Score: 1})
		}
		in.Translations = append(in.Translations, t)
	}
	return in
}

func extract(t *testing.T, in Input, opts Options) *Result {
	t.Helper()
	result, err := Extract(t.Context(), in, opts)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// pairsOf lists "term=rendering" for each mention in one translation.
func pairsOf(result *Result, translation int) []string {
	var pairs []string
	for i, m := range result.Mentions {
		pairs = append(pairs, m.Term+"="+result.Pairings[translation][i].Rendering)
	}
	return pairs
}

func wantPairs(t *testing.T, got []string, want ...string) {
	t.Helper()
	for _, pair := range want {
		if !slices.Contains(got, pair) {
			t.Errorf("%s is not among %q", pair, got)
		}
	}
}

const (
	court        = "趙王以藺相如為丞相。\n太子與廉頗至邯鄲。"
	courtEnglish = "The king of Zhao made Lin Xiangru his prime minister.\nThe heir apparent came to Handan with Lian Po."
	courtWade    = "The King of Chao appointed Lin Hsiang-ju chancellor.\nThe crown prince and Lien P'o reached Han-tan."
)

func TestLowerCaseOfficesAndTitlesArePairedInEachTranslation(t *testing.T) {
	result := extract(t, parallelText(court, courtEnglish, courtWade), Options{})
	wantPairs(t, pairsOf(result, 0), "趙王=king of Zhao", "藺相如=Lin Xiangru", "丞相=prime minister", "太子=heir apparent", "邯鄲=Handan")
	wantPairs(t, pairsOf(result, 1), "趙王=King of Chao", "藺相如=Lin Hsiang-ju", "丞相=chancellor", "太子=crown prince", "廉頗=Lien P'o")
	if !slices.Equal(result.Spellings, []string{"pinyin", "Wade-Giles"}) {
		t.Errorf("the spellings are %q", result.Spellings)
	}
}

func TestLeggesSpellingIsPaired(t *testing.T) {
	in := parallelText("秦伐晉，鄭子產如周。", "Ts'in invaded Tsin, and Tsze-ch'an of Ch'ing went to Chow.")
	wantPairs(t, pairsOf(extract(t, in, Options{}), 0), "秦=Ts'in", "晉=Tsin", "鄭=Ch'ing", "子產=Tsze-ch'an", "周=Chow")
}

func TestSimplifiedSourceGivesTheSamePairsAsWritten(t *testing.T) {
	in := parallelText("赵王以蔺相如为丞相。\n太子与廉颇至邯郸。", courtEnglish)
	wantPairs(t, pairsOf(extract(t, in, Options{}), 0), "赵王=king of Zhao", "蔺相如=Lin Xiangru", "邯郸=Handan")
}

func TestHalfWidthPunctuationChangesNothing(t *testing.T) {
	english := "The king of Zhao said, \"Where is the chancellor?\""
	full, half := extract(t, parallelText("趙王曰：「丞相安在？」", english), Options{}), extract(t, parallelText(`趙王曰:"丞相安在?"`, english), Options{})
	if !slices.Equal(pairsOf(full, 0), pairsOf(half, 0)) || math.Abs(full.Pairings[0][1].Score-half.Pairings[0][1].Score) > 1e-4 {
		t.Errorf("got %+v and %+v", full, half)
	}
}

func TestABareRankRefersBackAndIsNoRendering(t *testing.T) {
	in := parallelText("楚昭王問太子。\n昭王大怒。", "King Zhao of Chu questioned the prince.\nThe king was furious.")
	wantPairs(t, pairsOf(extract(t, in, Options{}), 0), "太子=prince", "昭王=")
}

func TestKindOfRenderingIsRecorded(t *testing.T) {
	in := parallelText(court+"\n淮南王不應。\n於是廉頗大怒。", courtEnglish+"\nLiu Chang made no reply.\nAt this he grew very angry.")
	result := extract(t, in, Options{})
	kinds := map[string]text.RenderingKind{}
	for i, m := range result.Mentions {
		kinds[m.Term] = result.Pairings[0][i].Kind
	}
	for term, want := range map[string]text.RenderingKind{"趙王": text.Mixed, "藺相如": text.Romanised, "丞相": text.Translated, "淮南王": text.Holder} {
		if kinds[term] != want {
			t.Errorf("%s is %q, want %q", term, kinds[term], want)
		}
	}
	if last := result.Pairings[0][len(result.Mentions)-1]; !last.Empty() || last.Score < 0.5 {
		t.Errorf("a pronoun was paired as %+v", last)
	}
}

func TestTermsThatTheModernTextChangesKeepTheirClassicalForm(t *testing.T) {
	in := parallelText("項羽使甯昌之魏。\n魏不聽，羽大怒。", "Xiang Yu sent Ning Chang to Wei.\nWei would not listen, and Xiang Yu was furious.",
		"项羽派宁昌到魏国去。\n魏国不肯听从，项羽非常生气。")
	for _, method := range []Method{Joint, Paper} {
		result := extract(t, in, Options{Method: method})
		wantPairs(t, pairsOf(result, 0), "甯昌=Ning Chang", "魏=Wei")
		wantPairs(t, pairsOf(result, 1), "甯昌=宁昌", "魏=魏国", "羽=项羽")
	}
	wantPairs(t, pairsOf(extract(t, in, Options{}), 0), "羽=Xiang Yu")
}

func TestPaperMethodFindsOnlyCapitalisedTerms(t *testing.T) {
	in := parallelText(court, "Then the King of Zhao made Lin Xiangru his prime minister.\nWhen the heir apparent came to Handan, Lian Po did too.")
	wantPairs(t, pairsOf(extract(t, in, Options{Method: Paper}), 0), "趙王=King of Zhao", "藺相如=Lin Xiangru", "丞相=", "太子=", "邯鄲=Handan")
}

func TestTermsAreFoundWithoutATranslationOrWithPartOfOne(t *testing.T) {
	if result := extract(t, parallelText(court), Options{}); len(result.Mentions) != 6 || len(result.Pairings) != 0 {
		t.Errorf("got %+v", result)
	}
	first, _, _ := strings.Cut(courtEnglish, "\n")
	wantPairs(t, pairsOf(extract(t, parallelText(court, first), Options{}), 0), "藺相如=Lin Xiangru", "廉頗=")
}

func TestPairAgreesWithExtractOnASlice(t *testing.T) {
	in := parallelText(court, courtEnglish)
	result, link := extract(t, in, Options{}), in.Translations[0].Links[0]
	part := text.Translation{Document: in.Translations[0].Slice(link.Target), Links: []text.Link{link}}
	got, err := Pair(t.Context(), in.Source.Slice(link.Source), result.Mentions[:3], part, nil)
	if err != nil {
		t.Fatal(err)
	}
	for i, p := range got {
		if p.Span != result.Pairings[0][i].Span {
			t.Errorf("%s: got %+v, want %+v", result.Mentions[i].Term, p, result.Pairings[0][i])
		}
	}
}

func TestSpansPointIntoTheStoredTextAcrossNoteMarksAndLineBreaks(t *testing.T) {
	mark := []text.Aside{{Span: text.Span{Start: len("趙王以藺"), End: len("趙王以藺①")}, Kind: text.NoteMark}}
	in := Input{Source: segment.Split("趙王以藺①相如為丞相。", text.Classical, segment.Options{Asides: mark})}
	english := segment.Split("The king of Zhao made Lin\nXiangru his prime minister.", text.English, segment.Options{})
	in.Translations = []text.Translation{{Document: english, Links: []text.Link{{Source: in.Source.Whole(), Target: english.Whole(), Score: 1}}}}
	result := extract(t, in, Options{})
	if m, p := result.Mentions[1], result.Pairings[0][1]; m.Of(in.Source.Text) != "藺①相如" || p.Of(english.Text) != "Lin\nXiangru" {
		t.Errorf("got %+v and %+v", m, p)
	}
	wantPairs(t, pairsOf(result, 0), "藺相如=Lin Xiangru")
}

func TestDescribeTrimsASelection(t *testing.T) {
	doc := segment.Split("He saw the king of Zhao's envoy, Zhang Liang. Xiang Yu met Gaozu.", text.English, segment.Options{})
	for _, c := range []struct {
		term, selected, want string
		kind                 text.RenderingKind
	}{
		{"趙王", " the king of Zhao's ", "king of Zhao", text.Mixed}, {"留侯", ", Zhang Liang.", "Zhang Liang", text.Holder},
		{"張良", "Zhang Liang", "Zhang Liang", text.Romanised}, {"項王", "Xiang Yu", "Xiang Yu", text.Holder},
		{"高祖", "Gaozu", "Gaozu", text.Romanised}, {"使者", "envoy", "envoy", text.Translated}, {"使者", ", ", "", ""},
	} {
		at := strings.Index(doc.Text, c.selected)
		if p := Describe(c.term, doc, text.Span{Start: at, End: at + len(c.selected)}); p.Rendering != c.want || p.Of(doc.Text) != c.want || p.Kind != c.kind {
			t.Errorf("%s as %q: got %+v", c.term, c.selected, p)
		}
	}
}

func TestACancelledRunStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Extract(ctx, parallelText(court, courtEnglish), Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestResultsAreWellFormedAndRepeatable(t *testing.T) {
	line := func(t *rapid.T, pieces ...string) string {
		return pieces[0] + strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 30).Draw(t, "line"), "")
	}
	rapid.Check(t, func(t *rapid.T) {
		chinese := []string{"趙", "王", "藺相如", "丞相", "之", "，", "。", "\uE123", "𥳑", " A ", "\uFFFD"}
		english := []string{"Zhao ", "king ", "of ", "the ", "Lin Hsiang-ju", "'s ", "(", ". ", "2,000", "-", "趙", "’", "ʻ"}
		in := parallelText(line(t, chinese...)+"\n"+line(t, chinese...), line(t, english...)+"\n"+line(t, english...), line(t, chinese...))
		in.Known = []text.KnownTerm{{Term: line(t, chinese...), Rendering: line(t, english...)}, {Term: "王", Hint: rapid.Bool().Draw(t, "hint")}}
		opts := Options{Method: rapid.SampledFrom([]Method{Joint, Paper}).Draw(t, "method")}
		result, err := Extract(t.Context(), in, opts)
		if again, _ := Extract(t.Context(), in, opts); err != nil || !reflect.DeepEqual(result, again) {
			t.Fatalf("two runs differ, or failed: %v", err)
		}
		end := 0
		for i, m := range result.Mentions {
			if m.Start < end || m.Empty() || !m.Type.Valid() || !(m.Score > 0 && m.Score <= 1) {
				t.Fatalf("bad mention %+v", m)
			}
			end = m.End
			for k, translation := range in.Translations {
				if p := result.Pairings[k][i]; translation.Plain(p.Span).Text != p.Rendering || !(p.Score >= 0 && p.Score <= 1) {
					t.Fatalf("bad pairing %+v", p)
				}
			}
		}
	})
}
