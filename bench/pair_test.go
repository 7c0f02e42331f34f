package bench

import (
	"strconv"
	"testing"

	"zhengming/library/librarytest"
	"zhengming/pipeline"
	"zhengming/pipeline/terms"
	"zhengming/pipeline/text"
)

// BenchmarkPair times the pairing alone, of the Zuozhuan's mentions and of four times as many.
func BenchmarkPair(b *testing.B) {
	for _, books := range []int{1, 4} {
		b.Run(strconv.Itoa(books)+"-books", func(b *testing.B) {
			source, english := corpusBook(b, "zuozhuan").times(books).documents()
			found, err := pipeline.Run(b.Context(), pipeline.Input{Source: source, Translations: []pipeline.Translation{{Document: english}}}, pipeline.Options{})
			librarytest.Check(b, err)
			for b.Loop() {
				_, err := terms.Pair(b.Context(), source, found.Mentions, text.Translation{Document: english, Links: found.Links[0]}, nil)
				librarytest.Check(b, err)
			}
			b.ReportMetric(float64(len(found.Mentions)), "mentions")
		})
	}
}
