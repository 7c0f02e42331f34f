//go:build linux

package bench

import (
	"fmt"
	"net/http"
	"net/url"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"zhengming/library/librarytest"
	"zhengming/testenv"
	"zhengming/web/urls"
	"zhengming/web/webtest"
)

// eachSize runs a benchmark on a chapter, on a book, and on that book ten times over.
func eachSize(b *testing.B, run func(*testing.B, texts)) {
	b.Run("chapter", func(b *testing.B) { run(b, devCase(b, "shiji-watson.running/7")) })
	b.Run("book", func(b *testing.B) { run(b, corpusBook(b, "zuozhuan")) })
	b.Run("ten-books", func(b *testing.B) { run(b, corpusBook(b, "zuozhuan").times(10)) })
}

// expect ends the benchmark unless a page came, with the given text in it.
func expect(b *testing.B, answer webtest.Answer, text string) webtest.Answer {
	b.Helper()
	if answer.Status != http.StatusOK || !strings.Contains(answer.Body, text) {
		b.Fatalf("%s: status %d, wanted %q in %.300s", answer.Path, answer.Status, text, answer.Body)
	}
	return answer
}

// send uploads the texts as a work, and returns the page that follows: its run's or,
// if that is already done, the reader.
func (t texts) send(b *testing.B, client *webtest.Client, work string) webtest.Answer {
	b.Helper()
	return expect(b, client.Upload(urls.Add, url.Values{"work": {work}},
		webtest.File{Field: "source_file", Name: "source.txt", Content: t.source},
		webtest.File{Field: "translation_file", Name: "translation.txt", Content: t.english}), work)
}

// await follows a run's page, as a browser does, to the reader.
func await(b *testing.B, client *webtest.Client, page webtest.Answer) {
	b.Helper()
	if number, running := strings.CutPrefix(page.Path, "/runs/"); running {
		id, err := strconv.ParseInt(number, 10, 64)
		librarytest.Check(b, err)
		client.Get(urls.RunEvents(id))
		page = client.Get(page.Path)
	}
	expect(b, page, "reader-text")
}

// makeSearchable uploads the texts as the second work, and waits until a search finds its terms.
func (t texts) makeSearchable(b *testing.B, client *webtest.Client) {
	b.Helper()
	await(b, client, t.send(b, client, "Timed"))
	expect(b, client.Get(urls.Glossary+"?work=2&q=楚"), "gl-headword")
}

// startNew starts the program on a new database, and lets it finish the sample.
func startNew(b *testing.B, binary string) (server *webtest.Process, db string) {
	b.Helper()
	db = filepath.Join(b.TempDir(), "library.db")
	forgetPeak(b)
	server = webtest.Start(b, binary, db)
	await(b, server.Client, server.Get(urls.Run(1)))
	return server, db
}

// BenchmarkBrowser times a text's way through the real server: from upload to a
// searchable glossary, then each page and download, then a restart.
func BenchmarkBrowser(b *testing.B) {
	binary := webtest.Build(b)
	eachSize(b, func(b *testing.B, t texts) {
		server, db := startNew(b, binary)
		measure := func(name string, fn func()) {
			start := time.Now()
			fn()
			b.ReportMetric(time.Since(start).Seconds()*1000, name+"-ms")
		}
		const second = 2 // the work and the chapter after the sample's
		measure("upload", func() { t.makeSearchable(b, server.Client) })
		for name, path := range map[string]string{
			"read":        urls.ChapterAt(second, len(t.source)/2),
			"search":      urls.Glossary + "?q=king",
			"concordance": urls.Concordance + "?q=之",
			"compare":     urls.Compare + "?work=2",
			"csv":         urls.ExportGlossary + "?work=2&format=csv",
			"tmx":         urls.ExportSentences + "?work=2&format=tmx",
		} {
			measure(name, func() { expect(b, server.Get(path), "") })
		}
		measure("backup", func() { expect(b, server.Post(urls.Backup, nil), "SQLite format 3") })
		b.ReportMetric(peakMegabytes(server.Kill()), "peak-MB")
		measure("restart", func() { expect(b, webtest.Start(b, binary, db).Get(urls.Home), "Timed") })
		b.ReportMetric(0, "ns/op")
	})
}

// BenchmarkFirstStart times a first start, up to the first page and up to the sample's.
func BenchmarkFirstStart(b *testing.B) {
	binary := webtest.Build(b)
	var home, sample latencies
	for i := range 10 {
		sample.time(func() {
			var server *webtest.Process
			home.time(func() {
				server = webtest.Start(b, binary, filepath.Join(b.TempDir(), fmt.Sprint(i, ".db")))
				expect(b, server.Get(urls.Home), "Read the sample")
			})
			await(b, server.Client, server.Get(urls.Run(1)))
			server.Kill()
		})
	}
	home.report(b, "first-page")
	sample.report(b, "sample")
}

// BenchmarkUploadAgainstPeers times the Zuozhuan from upload to a searchable glossary, in
// turn with hunalign followed by fast_align. The peers get their text ready split, and
// fast_align the corpus's own pairs; that work is not counted.
func BenchmarkUploadAgainstPeers(b *testing.B) {
	hunalign, fastAlign := peer(b, "HUNALIGN"), peer(b, "FAST_ALIGN")
	binary, book := webtest.Build(b), corpusBook(b, "zuozhuan")
	source, english := forHunalign(book).saved(b)
	pairs, _ := texts{source: forFastAlign(b, "zuozhuan")}.saved(b)
	var ours time.Duration
	var sentences, words cost
	for b.Loop() {
		server, _ := startNew(b, binary)
		start := time.Now()
		book.makeSearchable(b, server.Client)
		ours += time.Since(start)
		server.Kill()
		sentences.add(b, hunalign, testenv.Shared(b, "bench", "hunalign.dic"), source, english)
		words.add(b, fastAlign, "-i", pairs, "-d", "-o", "-v")
	}
	sentences.report(b, "hunalign")
	words.report(b, "fast_align")
	b.ReportMetric(ours.Seconds()/float64(b.N), "zhengming-s")
	b.ReportMetric((sentences.wall+words.wall).Seconds()/ours.Seconds(), "times-as-fast")
}

// forFastAlign gives a pair a line, as "English words ||| characters".
func forFastAlign(b *testing.B, book string) string {
	tokens := regexp.MustCompile(`\p{Han}|[\p{Latin}\d'-]+|\S`)
	var lines strings.Builder
	for _, row := range corpusRows(b, book) {
		english, chinese := tokens.FindAllString(strings.ToLower(row.English), -1), tokens.FindAllString(row.Chinese, -1)
		if len(english) > 0 && len(chinese) > 0 {
			fmt.Fprintln(&lines, strings.Join(english, " "), "|||", strings.Join(chinese, " "))
		}
	}
	return lines.String()
}

// BenchmarkCommands times each command as a whole process.
func BenchmarkCommands(b *testing.B) {
	binary := webtest.Build(b)
	eachSize(b, func(b *testing.B, t texts) {
		source, english := t.saved(b)
		b.Chdir(b.TempDir())
		for _, args := range [][]string{
			{"align", source, english, "-o", "pairs.tmx"},
			{"tag", source, "-o", "terms.jsonl"},
			{"glossary", source, english, "-o", "glossary.csv"},
			{"import", "pairs.tmx", "--work", "Timed", "--db", "library.db"},
			{"export", "sentences", "--db", "library.db", "-o", "sentences.tmx"},
			{"export", "glossary", "--db", "library.db", "-o", "entries.csv"},
			{"backup", "--db", "library.db", "copy.db"},
		} {
			var took cost
			took.add(b, binary, args...)
			took.report(b, strings.Replace(args[0], "export", "export-"+args[1], 1))
		}
	})
}
