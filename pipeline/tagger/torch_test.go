//go:build torch

package tagger

import (
	"bytes"
	"math"
	"os"
	"strings"
	"testing"

	"zhengming/pipeline/text"
	"zhengming/testenv"
)

func TestBothEncodersGiveTheSameScores(t *testing.T) {
	for _, name := range []string{Default, LSTMCRF, PlainBiLSTMCRF} {
		onTorch, str := open(t, name, text.Classical), strings.Repeat(lianPo, 9)
		want := readText(t, onTorch, str).lattice.scores
		for i, got := range readText(t, newBuiltIn(onTorch.model), str).lattice.scores {
			if math.Abs(float64(got-want[i])) > 0.05 {
				t.Fatalf("%s: score %d is %g built in, and %g on libtorch", name, i, got, want[i])
			}
		}
	}
}

func TestBothEncodersFindTheSameMentionsInABook(t *testing.T) {
	book, err := os.ReadFile(testenv.Shared(t, "corpus/dev/align/book.whole/all/source.txt"))
	if err != nil {
		t.Fatal(err)
	}
	onTorch := open(t, "", text.Classical)
	found := map[text.Mention]int{}
	for _, tagger := range []*Tagger{onTorch, newBuiltIn(onTorch.model)} {
		for _, m := range readText(t, tagger, string(book)).Mentions() {
			m.Score = 0
			found[m]++
		}
	}
	both := 0
	for _, times := range found {
		both += count(times == 2)
	}
	if share := percent(both, len(found)); share < 99.9 {
		t.Errorf("they agree on %.2f%% of %d mentions", share, len(found))
	}
}

func TestFineTuningLearnsAProjectsConventionAndKeepsTheRest(t *testing.T) {
	rows := annals(100, 1, "office")
	rows[0].Text += "\U000f0001"
	tuned, before, after, err := open(t, "", text.Classical).FineTune(t.Context(), Labels{"ours", rows}, TrainOptions{Effort: 1})
	if err != nil {
		t.Fatal(err)
	}
	if before.Typed > before.Given*6/10 || after.Typed < after.Given*95/100 {
		t.Errorf("before: %v; after: %v", before, after)
	}
	var file bytes.Buffer
	if err := tuned.Write(&file); err != nil {
		t.Fatal(err)
	}
	m, err := readModel("tuned", file.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	if got := listed(readText(t, newBuiltIn(m), "李牧圍大梁，拔之。漢王以韓信為左丞相。").Mentions()); got != "李牧/person 大梁/office 漢王/title 韓信/person 左丞相/office" {
		t.Errorf("got %s", got)
	}
}
