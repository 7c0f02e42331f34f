//go:build unix

package bench

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"zhengming/library/librarytest"
	"zhengming/web/urls"
	"zhengming/web/webtest"
)

// eachSize runs a benchmark on a chapter, on a book, and on that book ten times over.
func eachSize(b *testing.B, run func(*testing.B, texts)) {
	b.Run("chapter", func(b *testing.B) { run(b, devCase(b, "shiji-watson.running/7")) })
	b.Run("book", func(b *testing.B) { run(b, corpusBook(b, "zuozhuan")) })
	b.Run("ten-books", func(b *testing.B) { run(b, corpusBook(b, "zuozhuan").times(10)) })
}

func peakMegabytes(state *os.ProcessState) float64 {
	peak := float64(state.SysUsage().(*syscall.Rusage).Maxrss) / 1024
	if runtime.GOOS == "darwin" {
		return peak / 1024 // counted in bytes there
	}
	return peak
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
func await(b *testing.B, client *webtest.Client, page webtest.Answer) webtest.Answer {
	b.Helper()
	if number, running := strings.CutPrefix(page.Path, "/runs/"); running {
		id, err := strconv.ParseInt(number, 10, 64)
		librarytest.Check(b, err)
		client.Get(urls.RunEvents(id))
		page = client.Get(page.Path)
	}
	return expect(b, page, "reader-text")
}

// startNew starts the program on a new database, and lets it finish the sample.
func startNew(b *testing.B, binary string) (server *webtest.Process, db string) {
	b.Helper()
	db = filepath.Join(b.TempDir(), "library.db")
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
		measure("upload", func() {
			await(b, server.Client, t.send(b, server.Client, "Timed"))
			expect(b, server.Get(urls.Glossary+"?work=2&q=楚"), "gl-headword")
		})
		for name, path := range map[string]string{
			"read":        urls.ChapterAt(second, len(t.source)/2),
			"search":      urls.Glossary + "?q=king",
			"concordance": urls.Concordance + "?q=之",
			"compare":     urls.Compare + "?work=2",
		} {
			measure(name, func() { expect(b, server.Get(path), "Zhengming") })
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

// BenchmarkCommands times each command as a whole process.
func BenchmarkCommands(b *testing.B) {
	binary := webtest.Build(b)
	eachSize(b, func(b *testing.B, t texts) {
		source, english := t.saved(b)
		dir := b.TempDir()
		for _, args := range [][]string{
			{"align", source, english, "-o", "pairs.tmx"},
			{"tag", source, "-o", "terms.jsonl"},
			{"glossary", source, english, "-o", "glossary.csv"},
			{"import", "pairs.tmx", "--work", "Timed", "--db", "library.db"},
			{"export", "sentences", "--db", "library.db", "-o", "sentences.tmx"},
			{"backup", "--db", "library.db", "copy.db"},
		} {
			cmd := exec.Command(binary, args...)
			cmd.Dir = dir
			start := time.Now()
			if output, err := cmd.CombinedOutput(); err != nil {
				b.Fatalf("%s: %v: %s", args[0], err, output)
			}
			b.ReportMetric(time.Since(start).Seconds()*1000, args[0]+"-ms")
			b.ReportMetric(peakMegabytes(cmd.ProcessState), args[0]+"-MB")
		}
		b.ReportMetric(0, "ns/op")
	})
}
