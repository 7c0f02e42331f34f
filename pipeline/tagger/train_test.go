package tagger

import (
	"bytes"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"zhengming/pipeline/corpus"
	"zhengming/pipeline/crf"
	"zhengming/pipeline/tagger/torch"
	"zhengming/pipeline/text"
	"zhengming/problem"
)

// annals makes up rows such as 廉頗攻邯鄲，拔之。, with the second term of that type.
func annals(n int, seed uint64, secondType string) (rows []corpus.Labelled) {
	random := rand.New(rand.NewPCG(seed, 0))
	pick := func(words string) string { all := strings.Fields(words); return all[random.IntN(len(all))] }
	for range n {
		rows = append(rows, corpus.Labelled{
			Text:  pick("廉頗 白起 樂毅 李牧 王翦") + pick("攻 圍 守") + pick("邯鄲 大梁 臨淄 宜陽") + pick("，拔之。 ，三月不下。 ，其冬乃還。"),
			Spans: []corpus.Label{{Start: 0, End: 2, Type: "person"}, {Start: 3, End: 5, Type: secondType}},
		})
	}
	return rows
}

func smallCorpus(t *testing.T) corpus.Dir {
	dir := t.TempDir()
	for seed, folder := range []string{"terms", "names", "modern", "english"} {
		var file bytes.Buffer
		for i, row := range annals(240, uint64(seed), "place") {
			fields := map[string]any{"chapter": i / 20, "zh": row.Text, "text": row.Text, "spans": row.Spans, "en": "Lian Po attacked Handan.", "modern": row.Text}
			if folder == "names" || folder == "modern" {
				fields["chapter"] = string(rune('a' + i/20))
			}
			if err := json.NewEncoder(&file).Encode(fields); err != nil {
				t.Fatal(err)
			}
		}
		path := filepath.Join(dir, "train", folder)
		if err := errors.Join(os.MkdirAll(path, 0o700), os.WriteFile(filepath.Join(path, "annals.jsonl"), file.Bytes(), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	return corpus.Dir(dir)
}

func TestTrainingLearnsAndRepeats(t *testing.T) {
	dir := smallCorpus(t)
	for _, opts := range []TrainOptions{
		{Model: CRF, Lang: text.Classical, Effort: 0.5},
		{Model: CRF, Lang: text.Modern, Effort: 0.5},
		{Model: LSTMCRF, Lang: text.Classical, Effort: 1},
		{Model: PlainBiLSTMCRF, Lang: text.Classical, Effort: 1},
		{Model: Default, Lang: text.Classical, Effort: 0.3},
	} {
		t.Run(FileName(opts.Model, opts.Lang), func(t *testing.T) {
			var files [2]bytes.Buffer
			for i := range files {
				trained, score, err := Train(t.Context(), dir, opts)
				if opts.Model != CRF && !torch.Linked {
					if !errors.Is(err, torch.ErrAbsent) {
						t.Errorf("without libtorch, got %v", err)
					}
					return
				}
				if err != nil || score.F1() < 95 {
					t.Fatalf("%v, %v", score, err)
				}
				if err := trained.Write(&files[i]); err != nil {
					t.Fatal(err)
				}
			}
			m, err := readModel("trained", files[0].Bytes())
			if err != nil || !bytes.Equal(files[0].Bytes(), files[1].Bytes()) {
				t.Fatalf("two runs differ, or %v", err)
			}
			if got := listed(readText(t, newBuiltIn(m), "李牧圍大梁，拔之。").Mentions()); got != "李牧/person 大梁/place" {
				t.Errorf("got %s", got)
			}
		})
	}
}

func TestBadLabelsAreNamed(t *testing.T) {
	for want, change := range map[string]func([]corpus.Labelled) []corpus.Labelled{
		"too few labels": func(rows []corpus.Labelled) []corpus.Labelled { return rows[:3] },
		`of type "PER"`:  func(rows []corpus.Labelled) []corpus.Labelled { rows[7].Spans[0].Type = "PER"; return rows },
		"from 3 to 99":   func(rows []corpus.Labelled) []corpus.Labelled { rows[7].Spans[1].End = 99; return rows },
	} {
		_, err := Labels{"ours.jsonl", change(annals(20, 1, "place"))}.library(open(t, "", text.Classical).model)
		if !problem.Is(err, problem.Invalid) || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "ours.jsonl") {
			t.Errorf("got %v, want a problem that says %q", err, want)
		}
	}
}

func TestLibraryKeepsAPassageOnceAndLaysItsLabelsSideBySide(t *testing.T) {
	scheme := crf.Scheme{Types: termTypes, Ends: true}
	lib := &library{scheme: scheme, shingles: map[uint64]int32{}}
	var ours, theirs chapter
	ours.addRow("趙惠文王十六年，廉頗為趙將伐齊。", []crf.Span{{Start: 8, End: 10}}, scheme)
	theirs.addRow("「赵惠文王十六年廉颇为赵将，伐齐。」", []crf.Span{{Start: 1, End: 5}}, scheme)
	theirs.addRow("蔺相如者，赵人也。", []crf.Span{{Start: 0, End: 3}}, scheme)
	lib.add(&ours, heldBack)
	lib.merge(&theirs, named, lib.view("theirs", scheme.Labels()))

	if got := string(lib.chars); got != "赵惠文王十六年,廉颇为赵将伐齐。蔺相如者,赵人也。" || len(lib.of(named)) != 1 {
		t.Fatalf("the library is %s in %v", got, lib.passages)
	}
	labels := slices.Clone(lib.views[0].labels)
	for i := range labels {
		labels[i] = max(labels[i], 1) - 1
	}
	if got, want := scheme.Spans(labels), []crf.Span{{Start: 0, End: 4}, {Start: 16, End: 19}}; !slices.Equal(got, want) {
		t.Errorf("their spans are %v, want %v", got, want)
	}
}

func TestEnglishSpellingShowsWhereNamesBeginAndEnd(t *testing.T) {
	c := speltChapter([]corpus.Pair{{Chinese: "趙廉頗攻邯鄲。", English: "Lian Po of Zhao attacked Handan."}})
	want := []crf.Span{{Start: 0, End: 1, Type: afterOf}, {Start: 1, End: 2}, {Start: 2, End: 3, Type: afterName}, {Start: 4, End: 6}}
	if got := speltScheme.Spans(c.labels); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestProjectionFindsFullerFormsAndGivesUpOnALostTerm(t *testing.T) {
	scheme := crf.Scheme{Types: termTypes, Ends: true}
	known := glossaryOf(taggedChapter{source: []rune("项羽。项羽。"), terms: [][]term{{{[]rune("项羽"), person}, {[]rune("项羽"), person}}}})
	p := projector{known, known, scheme, nil}
	terms := []term{{[]rune("羽"), person}, {[]rune("魏"), place}}
	labels := make([]uint8, 6)
	ok := p.project(labels, []rune("项羽攻打魏国"), terms)
	if want := []crf.Span{{Start: 0, End: 2, Type: person}, {Start: 4, End: 6, Type: place}}; !ok || !slices.Equal(scheme.Spans(labels), want) {
		t.Errorf("got %v, %v", scheme.Spans(labels), ok)
	}
	if p.project(make([]uint8, 6), []rune("项羽攻打那里"), terms) {
		t.Error("a translation without 魏 was labelled")
	}
}
