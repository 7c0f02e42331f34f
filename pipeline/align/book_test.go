package align

import (
	"math"
	"slices"
	"testing"

	"zhengming/pipeline/text"
)

func TestBooksAlignWhateverIsLeftOut(t *testing.T) {
	book := devRows(t, "book.whole/all")
	var anthology, commented []Row
	for part := range slices.Chunk(book, 100) {
		anthology = slices.Concat(anthology, part[:8], only(part[8:], 0))
	}
	for k := 0; k < 300; k += 3 {
		commented = slices.Concat(commented, book[900+k:903+k], only(book[2000+k:2003+k], 1))
	}
	for name, rows := range map[string][]Row{
		"chapters untranslated": devRows(t, "book.abridged/all"),
		"an anthology":          anthology,
		"a commentary":          commented,
		"part of the source":    slices.Concat(only(book[:1500], 0), book[1500:1600], only(book[1600:], 0)),
		"part of the target":    slices.Concat(only(book[:2500], 1), book[2500:2600], only(book[2600:], 1)),
		"two long prefaces":     slices.Concat(only(book[:300], 0), only(book[2000:2400], 1), book[900:1400]),
	} {
		example := NewExample(rows, text.English)
		links := aligned(t, example.Source, example.Target, Options{})
		if _, _, f1 := judged(example, links); f1 < 95 || Unrelated(links) {
			t.Errorf("%s: F1 is %.1f", name, f1)
		}
	}
}

func TestUnrelatedTextsAreToldAndScoredLow(t *testing.T) {
	book := devRows(t, "book.whole/all")
	for _, size := range []int{10, 60, 600} {
		example := NewExample(slices.Concat(only(book[:size], 0), only(book[1000:1000+size], 1)), text.English)
		links := aligned(t, example.Source, example.Target, Options{})
		if !Unrelated(links) || slices.ContainsFunc(links, func(l text.Link) bool { return l.Score > 0.1 }) {
			t.Errorf("%d sentences passed for a translation", size)
		}
	}
}

func TestScoresAreCalibrated(t *testing.T) {
	example := NewExample(devRows(t, "book.whole/all"), text.English)
	links, right, _ := judged(example, aligned(t, example.Source, example.Target, Options{}))
	for _, bin := range [][2]float64{{0, 0.8}, {0.8, 0.95}, {0.95, 1.1}} {
		var n, expected, found float64
		for k, link := range links {
			if bin[0] <= link.Score && link.Score < bin[1] {
				n, expected, found = n+1, expected+link.Score, found+float64(flag(right[k]))
			}
		}
		if math.Abs(found-expected) > 0.05*n+math.Sqrt(n) {
			t.Errorf("of %.0f links scored in %v, %.0f are right, not %.0f", n, bin, found, expected)
		}
	}
}
