package bench

import (
	"bytes"
	"encoding/json"
	"maps"
	"net/url"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"zhengming/data"
	"zhengming/data/concordance"
	"zhengming/library"
	"zhengming/library/librarytest"
	"zhengming/pipeline/roman"
	"zhengming/testenv"
	"zhengming/web/urls"
	"zhengming/web/webtest"
)

// BenchmarkConcordance times the concordance, the comparisons and the look-up over HTTP. It
// also gives the time and the memory that the index takes to make, once in the server's life.
func BenchmarkConcordance(b *testing.B) {
	eachLibrary(b, func(b *testing.B, site *webtest.Site) {
		librarytest.Check(b, site.PrepareGlossary(site.Ctx))
		var indexing latencies
		before := liveMegabytes()
		indexing.time(func() { librarytest.Check(b, site.PrepareConcordance(site.Ctx)) })
		index := liveMegabytes() - before
		timePages(b, site, map[string][]string{"common": commonSearches(), "other": otherSearches(), "compare": comparisons(b, site), "lookup": lookups(b)})
		b.ReportMetric(indexing[0].Seconds()*1000, "index-ms")
		b.ReportMetric(index, "index-MB")
	})
}

func liveMegabytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / (1 << 20)
}

// commonSearches are the three commonest words, in each order, at the start and deep in the list.
func commonSearches() (addresses []string) {
	for _, query := range []string{"之", "王", "the"} {
		for _, order := range []string{"", "left", "right"} {
			for _, page := range []string{"1", "150"} {
				addresses = append(addresses, urls.Filtered(urls.Concordance, url.Values{"q": {query}, "sort": {order}, "page": {page}}))
			}
		}
	}
	return addresses
}

func otherSearches() (addresses []string) {
	for _, query := range []string{"禮", "天下", "丞相", "蔺相如", "学而时习之不亦说乎", "of the", "son of heaven", "Kuan Chung", "xyzzy", "禮 ritual", "之 the"} {
		addresses = append(addresses, urls.Filtered(urls.Concordance, url.Values{"q": {query}, "sort": {"right"}}))
	}
	return append(addresses, urls.Concordance+"?q=之&translator=Legge", urls.Concordance+"?q=the&work=1", urls.ConcordanceAPI+"?q=王")
}

// comparisons are of the whole library, the Shiji and the Zuozhuan.
func comparisons(b *testing.B, site *webtest.Site) []string {
	works, err := site.Works(site.Ctx)
	librarytest.Check(b, err)
	work := func(title string) string {
		return strconv.FormatInt(works[slices.IndexFunc(works, func(w data.WorkSummary) bool { return strings.HasPrefix(w.Title, title) })].ID, 10)
	}
	return []string{urls.Compare, urls.Compare + "?work=" + work("Shiji"), urls.Compare + "?type=office&work=" + work("Zuozhuan"),
		urls.Consistency + "?translator=Watson&work=" + work("Shiji"), urls.Consistency + "?translator=Legge"}
}

// lookups are passages of 500 characters that the library does not have.
func lookups(b *testing.B) (addresses []string) {
	for _, name := range []string{"shiji-watson.running/48", "shiji-watson.running/68"} {
		addresses = append(addresses, urls.Filtered(urls.Lookup, url.Values{"q": {string([]rune(devCase(b, name).source)[:500])}}))
	}
	return addresses
}

// BenchmarkEquivalents measures the concordance's equivalents on chapters that the lexicon has not seen.
// It asks for each term that the gold has three times or more, as for any other string, and gives the
// share that have one of the gold's renderings first in the list, and anywhere in it.
func BenchmarkEquivalents(b *testing.B) {
	for _, set := range []string{"shiji-watson", "zuo-legge"} {
		b.Run(set, func(b *testing.B) {
			lib, gold := librarytest.New(b), goldRenderings(b, set)
			chapters := devCase(b, "../glossary/"+set+"/all")
			lib.Add(set, chapters.source, chapters.english)
			var first, listed float64
			for term, renderings := range gold {
				page, err := lib.Concordance(lib.Ctx, library.ConcordanceQuery{Query: concordance.Query{Text: term}}, library.Paging{Page: 1, Size: 1})
				librarytest.Check(b, err)
				place := slices.IndexFunc(page.Equivalents.Likeliest, func(e concordance.Tally) bool { return slices.Contains(renderings, roman.Key(e.Text)) })
				if place == 0 {
					first++
				}
				if place >= 0 {
					listed++
				}
			}
			b.ReportMetric(float64(len(gold)), "terms")
			b.ReportMetric(100*first/float64(len(gold)), "first-%")
			b.ReportMetric(100*listed/float64(len(gold)), "listed-%")
			b.ReportMetric(0, "ns/op")
		})
	}
}

func goldRenderings(b *testing.B, set string) map[string][]string {
	content, err := os.ReadFile(testenv.Shared(b, "corpus", "dev", "glossary", set, "all", "gold.jsonl"))
	librarytest.Check(b, err)
	gold := map[string][]string{}
	for line := range bytes.Lines(content) {
		var row struct{ Terms [][3]string }
		librarytest.Check(b, json.Unmarshal(line, &row))
		for _, term := range row.Terms {
			if term[2] != "" {
				gold[term[0]] = append(gold[term[0]], roman.Key(term[2]))
			}
		}
	}
	maps.DeleteFunc(gold, func(_ string, renderings []string) bool { return len(renderings) < 3 })
	return gold
}
