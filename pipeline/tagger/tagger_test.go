package tagger

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"zhengming/pipeline/hanzi"
	"zhengming/pipeline/segment"
	"zhengming/pipeline/text"
	"zhengming/problem"
)

const lianPo = "廉頗者，趙之良將也。趙惠文王十六年，廉頗為趙將伐齊，大破之。藺相如者，趙人也。秦昭王聞之，使人遺趙王書。"

func open(tb testing.TB, name string, lang text.Lang) *Tagger {
	tb.Helper()
	t, err := Open(name, lang)
	if err != nil {
		tb.Fatal(err)
	}
	return t
}

func readText(tb testing.TB, t *Tagger, str string) *Reading {
	tb.Helper()
	reading, err := t.Read(tb.Context(), segment.Split(str, t.Lang(), segment.Options{}), Options{})
	if err != nil {
		tb.Fatal(err)
	}
	return reading
}

func classical(tb testing.TB, str string) *Reading {
	return readText(tb, open(tb, "", text.Classical), str)
}

func listed(mentions []text.Mention) string {
	var parts []string
	for _, m := range mentions {
		parts = append(parts, m.Term+"/"+string(m.Type))
	}
	return strings.Join(parts, " ")
}

func TestFindsTheFourTypesWithTheirProbabilities(t *testing.T) {
	const str = "漢王以韓信為左丞相，擊魏。"
	mentions := classical(t, str).Mentions()
	if got, want := listed(mentions), "漢王/title 韓信/person 左丞相/office 魏/place"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for _, m := range mentions {
		if m.Of(str) != m.Term || m.Score < 0.8 || m.Score > 1 {
			t.Errorf("%+v covers %q", m, m.Of(str))
		}
	}
}

func TestModernModelFindsFullerForms(t *testing.T) {
	mentions := readText(t, open(t, "", text.Modern), "项羽听说以后非常生气，就派人到齐国去。").Mentions()
	if got, want := listed(mentions), "项羽/person 齐国/place"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestEveryRecogniserIsEmbeddedForBothLanguages(t *testing.T) {
	for _, name := range Models() {
		for lang, str := range map[text.Lang]string{text.Classical: "孔子曰：善。", text.Modern: "孔子说：好。"} {
			tagger := open(t, name, lang)
			if got := listed(readText(t, tagger, str).Mentions()); tagger.Lang() != lang || !strings.HasPrefix(got, "孔子/") {
				t.Errorf("%s for %s is in %s, and finds %q", name, lang, tagger.Lang(), got)
			}
		}
	}
}

func TestScriptPunctuationStyleAndLayoutChangeNothing(t *testing.T) {
	want := classical(t, lianPo).Mentions()
	for name, str := range map[string]string{
		"simplified": hanzi.FoldString(lianPo),
		"ASCII":      strings.NewReplacer("，", ", ", "。", ". ").Replace(lianPo),
		"lines":      strings.ReplaceAll(lianPo, "。", "。\n\n　　"),
		"spaced":     strings.Join(strings.Split(lianPo, ""), " "),
		"quoted":     "「" + strings.ReplaceAll(lianPo, "也。", "也。」“") + "”",
	} {
		got := classical(t, str).Mentions()
		if !slices.EqualFunc(got, want, func(a, b text.Mention) bool {
			return hanzi.FoldString(a.Term) == hanzi.FoldString(b.Term) && a.Type == b.Type && a.Score == b.Score
		}) {
			t.Errorf("%s: got %s, want %s", name, listed(got), listed(want))
		}
	}
}

func TestTermReadsAcrossAnAside(t *testing.T) {
	doc := &text.Document{Lang: text.Classical, Text: "藺相[12]如者，趙人也。", Asides: []text.Aside{{Span: text.Span{Start: 6, End: 10}, Kind: text.NoteMark}}}
	doc.Sentences = []text.Sentence{{Span: doc.Whole()}}
	mentions, err := open(t, "", text.Classical).Tag(t.Context(), doc, Options{})
	if err != nil || listed(mentions) != "藺相如/person 趙/place" || mentions[0].Of(doc.Text) != "藺相[12]如" {
		t.Errorf("got %+v, %v", mentions, err)
	}
}

func TestGivenNameIsLikelierAfterItsFullName(t *testing.T) {
	const later = "歲餘，病免。安為人廉，不治產業。"
	prob := func(before string) float64 {
		at := len(before) + strings.Index(later, "安")
		return classical(t, before+later).Candidate(text.Span{Start: at, End: at + len("安")}).Prob()
	}
	filler := strings.Repeat("是歲大旱，民多飢。", 30) // longer than a window, so only the second pass reaches
	if alone, named := prob("張平者，齊人也。"+filler), prob("張安者，齊人也。"+filler); named <= alone {
		t.Errorf("安 has probability %.3f after 張安, and %.3f after 張平", named, alone)
	}
}

func TestLongLineWithoutPunctuationIsTaggedThroughout(t *testing.T) {
	unit := strings.NewReplacer("，", "", "。", "").Replace(lianPo)
	times := 100_000 / len([]rune(unit))
	if found := strings.Count(listed(classical(t, strings.Repeat(unit, times)).Mentions()), "秦昭王/title"); found != times {
		t.Errorf("found 秦昭王 %d times of %d", found, times)
	}
}

func TestMentionsAreOrderedChineseSpansInAnyText(t *testing.T) {
	tagger := open(t, "", text.Classical)
	alphabet := []rune(lianPo + "𦍋\U000f01da龘abc 12\n「」()《》\u200b😀")
	rapid.Check(t, func(r *rapid.T) {
		str := rapid.StringOfN(rapid.SampledFrom(alphabet), 0, 400, -1).Draw(r, "text")
		end := 0
		for _, m := range readText(t, tagger, str).Mentions() {
			if m.Start < end || m.Empty() || m.End > len(str) || !(m.Score > 0 && m.Score <= 1) || strings.ContainsAny(m.Term, "，。abc12\n「」()《》😀") {
				r.Fatalf("%+v after %d", m, end)
			}
			end = m.End
		}
	})
}

func TestTagStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	doc := segment.Split(strings.Repeat(lianPo, 2000), text.Classical, segment.Options{})
	_, err := open(t, "", text.Classical).Tag(ctx, doc, Options{Progress: func(string, int, int) { cancel() }})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestWeightsFileLoadsAgainAndADamagedOneIsRefused(t *testing.T) {
	tagger := open(t, LSTMCRF, text.Classical)
	written := func(t *Tagger) []byte {
		var file bytes.Buffer
		_ = t.Write(&file) // a buffer takes everything
		return file.Bytes()
	}
	reopen := func(file []byte) (*Tagger, error) {
		path := filepath.Join(t.TempDir(), "ours.weights")
		if err := os.WriteFile(path, file, 0o600); err != nil {
			t.Fatal(err)
		}
		return Open(path, text.Classical)
	}
	good := written(tagger)
	again, err := reopen(good)
	if err != nil || !slices.Equal(readText(t, again, lianPo).Mentions(), readText(t, tagger, lianPo).Mentions()) {
		t.Errorf("the copy differs: %v", err)
	}

	flipped, newer, misshapen := slices.Clone(good), slices.Clone(good), *tagger.model
	flipped[len(flipped)/2] ^= 1
	binary.LittleEndian.PutUint32(newer[len(magic):], version+1)
	misshapen.Network.Hidden *= 2
	for _, c := range []struct {
		file []byte
		want string
	}{
		{flipped, "is damaged"}, {good[:len(good)-1], "is damaged"}, {written(&Tagger{model: &misshapen}), "is damaged"},
		{newer, "of version 2"}, {nil, "is not a tagger's"}, {[]byte(lianPo), "is not a tagger's"},
	} {
		if _, err := reopen(c.file); !problem.Is(err, problem.Invalid) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want a problem that says %q", err, c.want)
		}
	}
}

func FuzzWeightsFileIsRefusedOrRuns(f *testing.F) {
	lib := &library{scheme: open(f, CRF, text.Classical).model.Scheme}
	var file bytes.Buffer
	if err := newBuiltIn(newTemplateLearner(design{bigrams: 5}.untrained(text.Classical, lib, []rune(lianPo))).model()).Write(&file); err != nil {
		f.Fatal(err)
	}
	f.Add(file.Bytes()[headerSize:])
	f.Fuzz(func(t *testing.T, body []byte) {
		if m, err := readModel("fuzzed", append(header(body), body...)); err == nil {
			readText(t, newBuiltIn(m), lianPo).Mentions()
		}
	})
}

func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		if _, err := load(embedded.ReadFile, "models/"+FileName(Default, text.Classical)); err != nil {
			b.Fatal(err)
		}
	}
}
