package align

import (
	"bytes"
	"encoding/json"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"zhengming/pipeline/corpus"
	"zhengming/pipeline/lexicon"
	"zhengming/pipeline/text"
)

// sampleRows returns the sample's links to one of its translations.
func sampleRows(t *testing.T, translation int) (rows []Row) {
	t.Helper()
	source, translations := sampleTexts()
	for _, link := range aligned(t, source, translations[translation], Options{}) {
		rows = append(rows, Row{Source: source.Plain(link.Source).Text, Target: translations[translation].Plain(link.Target).Text})
	}
	return rows
}

func TestGradientMatchesFiniteDifferences(t *testing.T) {
	rows := sampleRows(t, 0)[:8]
	rows[3].Target = ""
	l, err := newLesson(t.Context(), NewExample(rows, text.English), lexicon.For(text.English))
	if err != nil {
		t.Fatal(err)
	}
	links, skips := len(standardise([]*lesson{l}, false).mean)+1, len(standardise([]*lesson{l}, true).mean)+1
	m, gradient, unused := blankModel(links, skips), blankModel(links, skips), blankModel(links, skips)
	random := rand.New(rand.NewPCG(1, 2))
	m.Link.randomise(random)
	m.Skip.randomise(random)
	var scratch []float32
	l.learn(m, gradient, &scratch)
	for n, weights := range m.parameters() {
		checked := 0
		for _, k := range random.Perm(len(weights)) {
			want := float64(gradient.parameters()[n][k])
			if math.Abs(want) < 0.05 || checked == 10 {
				continue
			}
			const h = 1e-3
			weights[k] += h
			above := l.learn(m, unused, &scratch)
			weights[k] -= 2 * h
			got := (above - l.learn(m, unused, &scratch)) / (2 * h)
			weights[k] += h
			if checked++; math.Abs(got-want) > 0.01+0.05*math.Abs(want) {
				t.Errorf("weight %d of part %d: %v by differences, %v by the gradient", k, n, got, want)
			}
		}
		if checked == 0 {
			t.Errorf("part %d has no gradient", n)
		}
	}
}

func sampleCorpus(t *testing.T) corpus.Dir {
	t.Helper()
	files := map[string]*bytes.Buffer{"english": {}, "modern": {}, "terms": bytes.NewBufferString(`{"chapter":1,"terms":[["廉頗","person","Lian Po"]]}`)}
	for k, row := range slices.Concat(sampleRows(t, 0), sampleRows(t, 1)) {
		_ = json.NewEncoder(files["english"]).Encode(corpus.Pair{Chapter: k / 30, Paragraph: k / 5, Chinese: row.Source, English: row.Target})
	}
	for k, row := range sampleRows(t, 2) {
		_ = json.NewEncoder(files["modern"]).Encode(corpus.ModernPair{Chapter: string(rune('a' + k/30)), Classical: row.Source, Modern: row.Target})
	}
	dir := t.TempDir()
	for name, rows := range files {
		folder := filepath.Join(dir, "train", name)
		if err := os.MkdirAll(folder, 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(folder, "sample.jsonl"), rows.Bytes(), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return corpus.Dir(dir)
}

func TestTrainingIsRepeatableAndGivesEveryEmbeddedFile(t *testing.T) {
	dir := sampleCorpus(t)
	files, err := Train(t.Context(), dir, nil)
	if err != nil {
		t.Fatal(err)
	}
	again, _ := Train(t.Context(), dir, nil)
	if !maps.EqualFunc(files, again, bytes.Equal) || len(files) != 5 {
		t.Errorf("two trainings differ, or %d files are not all", len(files))
	}
	for name := range files {
		if _, err := os.Stat(filepath.Join("..", "..", name)); err != nil {
			t.Error(err)
		}
	}
	if file := files["pipeline/align/english.model"]; !bytes.Equal(embeddedModel(file).bytes(), file) {
		t.Error("the model reads back differently")
	}
}

func TestKeywordsMatchAcrossInflectionAndScript(t *testing.T) {
	list := CollectKeywords([]corpus.Book[corpus.Pair]{{Rows: []corpus.Pair{{Terms: []corpus.Term{
		{Term: "宋", Rendering: "Song"}, {Term: "將軍", Rendering: "general"}, {Term: "齊", Rendering: "Qi"},
	}}}}}, nil)
	b, err := readBitext(t.Context(), classical("宋将军至。"), english("Song's generals came. Qi sang a song."), nil, lexicon.For(text.English))
	if err != nil {
		t.Fatal(err)
	}
	index, _ := list.index(t.Context(), b)
	if all, none := index.ratio(step{point{0, 0}, 1, 1}), index.ratio(step{point{0, 1}, 1, 1}); all != 4.5/5 || none != 0.5/4 {
		t.Errorf("the ratios are %v and %v", all, none)
	}
}
