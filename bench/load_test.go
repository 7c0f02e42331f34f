//go:build linux

package bench

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"zhengming/library/librarytest"
	"zhengming/web/urls"
	"zhengming/web/webtest"
)

const (
	loadReaders, loadEditors = 50, 5
	loadFor                  = 20 * time.Second
	// Between requests a user pauses for up to twice this.
	loadPause = 500 * time.Millisecond
	// loadChapters is how many chapters of the sixteen books are visited.
	loadChapters = 400
	loadPassword = "correct the names"
)

// startShared serves a copy of the sixteen books with sign-in, and returns a way to sign in.
func startShared(b *testing.B) (server *webtest.Process, signIn func(role string) *webtest.Client) {
	b.Helper()
	binary, db := webtest.Build(b), filepath.Join(b.TempDir(), "library.db")
	content, err := os.ReadFile(sixteenBooks(b))
	librarytest.Check(b, err)
	librarytest.Check(b, os.WriteFile(db, content, 0o600))
	for _, role := range []string{"reader", "editor"} {
		add := exec.Command(binary, "user", "add", role, "--role", role, "--db", db)
		add.Stdin = strings.NewReader(loadPassword)
		librarytest.Check(b, add.Run())
	}
	server = webtest.Start(b, binary, db, "--public-url", "http://localhost")
	return server, func(role string) *webtest.Client {
		client := webtest.NewClient(b, server.URL)
		expect(b, client.Post(urls.SignIn, url.Values{"name": {role}, "password": {loadPassword}}), "Sign out")
		return client
	}
}

// crowd is signed-in users, and how long their requests have taken.
type crowd struct {
	b            *testing.B
	until        time.Time
	mu           sync.Mutex
	reads, edits latencies
}

func (c *crowd) ask(client *webtest.Client, took *latencies, method, path string, form url.Values) string {
	start := time.Now()
	answer, err := client.Try(method, path, webtest.FormType, strings.NewReader(form.Encode()))
	elapsed := time.Since(start)
	if err != nil || answer.Status != http.StatusOK {
		c.b.Errorf("%s %s: status %d, %v", method, path, answer.Status, err)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	*took = append(*took, elapsed)
	return answer.Body
}

func (c *crowd) pause(random *rand.Rand) (goOn bool) {
	time.Sleep(time.Duration(random.Int64N(int64(2 * loadPause))))
	return time.Now().Before(c.until)
}

func (c *crowd) read(client *webtest.Client, random *rand.Rand) {
	searches, phrases := glossarySearches(), append(commonSearches(), otherSearches()...)
	for c.pause(random) {
		c.ask(client, &c.reads, http.MethodGet, []string{
			searches[random.IntN(len(searches))],
			phrases[random.IntN(len(phrases))],
			urls.Term(1 + random.Int64N(1000)),
			urls.Chapter(1 + random.Int64N(loadChapters)),
			urls.Work(1 + random.Int64N(16)),
		}[random.IntN(5)], nil)
	}
}

// edit corrects chapters that no other editor has, since a stale edit is rightly refused.
func (c *crowd) edit(client *webtest.Client, random *rand.Rand, editor int64) {
	for c.pause(random) {
		chapter := 1 + editor + loadEditors*random.Int64N(loadChapters/loadEditors)
		if forms := webtest.Confirmations(c.ask(client, &c.reads, http.MethodGet, urls.Chapter(chapter), nil)); len(forms) > 0 {
			form := forms[random.IntN(len(forms))]
			form.Set("action", "doubt") // imported links are confirmed already
			c.ask(client, &c.edits, http.MethodPost, urls.ChapterEdit(chapter), form)
		}
	}
}

// BenchmarkLoad has 50 readers and 5 editors use the sixteen books, while the Zuozhuan
// goes through the pipeline again and again. The users run on the same cores.
func BenchmarkLoad(b *testing.B) {
	server, signIn := startShared(b)
	uploader, book := signIn("editor"), corpusBook(b, "zuozhuan")
	clients := make([]*webtest.Client, loadEditors+loadReaders)
	for i := range clients {
		clients[i] = signIn([]string{"editor", "reader"}[min(i/loadEditors, 1)])
	}
	c := &crowd{b: b, until: time.Now().Add(loadFor)}
	var users sync.WaitGroup
	defer users.Wait()
	for i, client := range clients {
		random := rand.New(rand.NewPCG(uint64(i), 0))
		if i < loadEditors {
			users.Go(func() { c.edit(client, random, int64(i)) })
		} else {
			users.Go(func() { c.read(client, random) })
		}
	}
	var books latencies
	for time.Now().Before(c.until) {
		books.time(func() { await(b, uploader, book.send(b, uploader, fmt.Sprint("Book ", len(books)))) })
	}
	users.Wait()
	c.reads.report(b, "read")
	c.edits.report(b, "edit")
	books.report(b, "book")
	b.ReportMetric(float64(len(c.reads)+len(c.edits))/loadFor.Seconds(), "requests/s")
	b.ReportMetric(peakMegabytes(server.Kill()), "peak-MB")
}

// BenchmarkQueue times a chapter that is pasted while ten books in one are running and
// another book is waiting, and then how soon the waiting one starts after a cancel.
func BenchmarkQueue(b *testing.B) {
	server, _ := startNew(b, webtest.Build(b))
	book, chapter := corpusBook(b, "zuozhuan"), devCase(b, "shiji-watson.running/7")
	var pasted, cancelled latencies
	for i := range 5 {
		running := book.times(10).send(b, server.Client, fmt.Sprint("Long ", i)).Path
		waiting := book.send(b, server.Client, fmt.Sprint("Waiting ", i)).Path
		pasted.time(func() { await(b, server.Client, chapter.send(b, server.Client, "Pasted")) })
		time.Sleep(time.Duration(i) * 3 * time.Second) // so that the cancels fall in different stages
		expect(b, server.Get(waiting), "Waiting for its turn")
		cancelled.time(func() {
			expect(b, server.Post(running+"/cancel", nil), "was cancelled")
			for n := 0; n < 3000 && strings.Contains(server.Get(waiting).Body, "Waiting for its turn"); n++ {
				time.Sleep(10 * time.Millisecond)
			}
		})
		await(b, server.Client, server.Get(waiting))
	}
	pasted.report(b, "chapter")
	cancelled.report(b, "cancel")
}

// BenchmarkAddChapter times one chapter, from upload to a searchable glossary, in libraries of three sizes.
func BenchmarkAddChapter(b *testing.B) {
	binary, chapter := webtest.Build(b), devCase(b, "shiji-watson.running/7")
	for books, library := range map[int]func(*testing.B) string{0: nil, 16: sixteenBooks, 160: tenfoldBooks} {
		b.Run(strconv.Itoa(books)+"-books", func(b *testing.B) {
			db := filepath.Join(b.TempDir(), "library.db")
			if library != nil {
				librarytest.Check(b, exec.Command(binary, "backup", "--db", library(b), db).Run())
			}
			var server *webtest.Process
			var start, add latencies
			start.time(func() {
				server = webtest.Start(b, binary, db)
				expect(b, server.Get(urls.Home), "Library")
			})
			expect(b, server.Get(urls.Concordance+"?q=之"), "Concordance") // the indexes have loaded
			for range 7 {
				add.time(func() {
					await(b, server.Client, chapter.send(b, server.Client, "Added"))
					expect(b, server.Get(urls.Glossary+"?q=項羽"), "gl-headword")
				})
			}
			add.report(b, "add")
			b.ReportMetric(start[0].Seconds()*1000, "start-ms")
			b.ReportMetric(peakMegabytes(server.Kill()), "peak-MB")
		})
	}
}
