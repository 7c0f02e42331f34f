package bench

import (
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"testing"

	"zhengming/data"
	"zhengming/library"
	"zhengming/library/librarytest"
	"zhengming/web/urls"
	"zhengming/web/webtest"
)

// BenchmarkGlossary times the glossary's pages over HTTP. Beside the percentiles of all
// requests of a kind, it gives the median of the slowest address, and the first request.
func BenchmarkGlossary(b *testing.B) {
	eachLibrary(b, func(b *testing.B, site *webtest.Site) {
		var first latencies
		first.time(func() { site.Get(urls.Glossary) })
		timePages(b, site, map[string][]string{"search": glossarySearches(), "term": termPages(b, site),
			"review": {urls.GlossaryReview, urls.GlossaryReview + "?type=office&page=3"}})
		b.ReportMetric(first[0].Seconds()*1000, "first-ms")
	})
}

// eachLibrary runs a benchmark on the sixteen books, and on ten times as much.
func eachLibrary(b *testing.B, run func(*testing.B, *webtest.Site)) {
	b.Run("sixteen", func(b *testing.B) { run(b, webtest.Serve(b, librarytest.At(b, sixteenBooks(b)))) })
	b.Run("tenfold", func(b *testing.B) { run(b, webtest.Serve(b, librarytest.At(b, tenfoldBooks(b)))) })
}

// timePages asks for each address in each round of the benchmark, and reports by kind.
func timePages(b *testing.B, site *webtest.Site, kinds map[string][]string) {
	took := map[string]latencies{}
	for b.Loop() {
		for _, addresses := range kinds {
			for _, address := range addresses {
				times := took[address]
				times.time(func() {
					if got := site.Get(address); got.Status != http.StatusOK {
						b.Fatalf("%s: status %d", address, got.Status)
					}
				})
				took[address] = times
			}
		}
	}
	for kind, addresses := range kinds {
		reportKind(b, kind, addresses, took)
	}
}

func reportKind(b *testing.B, kind string, addresses []string, took map[string]latencies) {
	var all latencies
	slowest, its := "", 0.0
	for _, address := range addresses {
		all = append(all, took[address]...)
		slices.Sort(took[address])
		if median := took[address][len(took[address])/2].Seconds() * 1000; median > its {
			slowest, its = address, median
		}
	}
	all.report(b, kind)
	b.ReportMetric(its, kind+"-slowest-ms")
	b.Logf("the slowest %s is %.60s", kind, slowest)
}

func glossarySearches() (addresses []string) {
	for _, query := range []string{"", "之", "王", "the", "子", "丞相", "蔺相如", "z", "k", "zhao", "king of", "Lin Hsiang-ju", "chancellor", "xyzzy"} {
		addresses = append(addresses, urls.Filtered(urls.Glossary, url.Values{"q": {query}}))
	}
	for _, filter := range []string{"sort=reading", "sort=appearance", "sort=appearance&q=the&page=3", "type=office", "translator=Legge", "state=unchecked&q=王", "work=1", "page=100"} {
		addresses = append(addresses, urls.Glossary+"?"+filter)
	}
	return addresses
}

// termPages returns the pages of the commonest terms, overall and among those that 之, 王 and "the" find.
func termPages(b *testing.B, site *webtest.Site) (addresses []string) {
	for _, query := range []string{"", "之", "王", "the"} {
		found, err := site.SearchGlossary(site.Ctx, data.Filter{Query: query}, library.Paging{Page: 1, Size: 3})
		librarytest.Check(b, err)
		for _, term := range found.Terms {
			addresses = append(addresses, urls.Term(term.ID), urls.Filtered(urls.Term(term.ID), url.Values{"page": {strconv.Itoa(1 + term.Count/40)}}))
		}
	}
	return addresses
}
