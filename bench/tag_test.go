//go:build linux

package bench

import (
	"path/filepath"
	"strings"
	"testing"

	"zhengming/library/librarytest"
	"zhengming/pipeline/corpus"
	"zhengming/web/webtest"
)

// BenchmarkTagAgainstTorch times 'zhengming tag' in the plain build and in the torch
// build, which ZHENGMING_TORCH names, and counts the spans that they share.
func BenchmarkTagAgainstTorch(b *testing.B) {
	torch := peer(b, "ZHENGMING_TORCH")
	plain := webtest.Build(b)
	book, _ := texts{source: halfMillionCharacters(b)}.saved(b)
	for _, threads := range []string{"1", "2"} {
		b.Run("threads="+threads, func(b *testing.B) {
			b.Setenv("GOMAXPROCS", threads)
			fromPlain, fromTorch := filepath.Join(b.TempDir(), "plain.jsonl"), filepath.Join(b.TempDir(), "torch.jsonl")
			var ours, theirs cost
			for b.Loop() {
				ours.add(b, plain, "tag", book, "-o", fromPlain)
				theirs.add(b, torch, "tag", book, "-o", fromTorch)
			}
			ours.report(b, "plain")
			theirs.report(b, "torch")
			b.ReportMetric(theirs.wall.Seconds()/ours.wall.Seconds(), "times-as-fast")
			b.ReportMetric(sharedSpans(b, fromPlain, fromTorch), "%-spans-shared")
		})
	}
}

// BenchmarkTagCommand times the plain build from a chapter to ten books, and on one
// line without punctuation.
func BenchmarkTagCommand(b *testing.B) {
	plain, book := webtest.Build(b), halfMillionCharacters(b)
	bare := []rune(strings.Map(func(r rune) rune {
		if strings.ContainsRune("，。、；：︰？！「」『』《》\n", r) {
			return -1
		}
		return r
	}, book))
	for _, c := range []struct{ name, text string }{
		{"chapter", devCase(b, "shiji-watson.running/7").source},
		{"book", book},
		{"ten-books", strings.Repeat(book, 10)},
		{"bare-100000", string(bare[:100_000])},
		{"bare-400000", string(bare[:400_000])},
	} {
		b.Run(c.name, func(b *testing.B) {
			file, _ := texts{source: c.text}.saved(b)
			var took cost
			for b.Loop() {
				took.add(b, plain, "tag", file)
			}
			took.report(b, "plain")
		})
	}
}

// halfMillionCharacters returns that much history and philosophy, a sentence a line.
func halfMillionCharacters(b *testing.B) string {
	var book string
	for _, name := range []string{"zuozhuan", "shiji", "lushichunqiu", "lunheng"} {
		book += corpusBook(b, name).source
	}
	return strings.ReplaceAll(string([]rune(book)[:500_000]), "。", "。\n")
}

// sharedSpans returns the percentage of the typed spans in either file that are in both.
func sharedSpans(b *testing.B, files ...string) float64 {
	type found struct {
		line int
		corpus.Label
	}
	times, all := map[found]int{}, 0
	for _, file := range files {
		rows, err := corpus.ReadRows[corpus.Labelled](file)
		librarytest.Check(b, err)
		for line, row := range rows {
			for _, label := range row.Spans {
				times[found{line, label}]++
				all++
			}
		}
	}
	return 100 * float64(all-len(times)) / float64(len(times))
}
