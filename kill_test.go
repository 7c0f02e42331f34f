package main

import (
	"database/sql"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"zhengming/data/sample"
	"zhengming/library/librarytest"
	"zhengming/web/urls"
	"zhengming/web/webtest"
)

// promises are the changes that the server has acknowledged.
type promises struct {
	uploads       []string
	confirmations []url.Values
	entries       []string
}

// TestAcknowledgedChangesSurviveKills kills the real program at random moments, from its
// first start on, while it takes uploads, edits and re-runs: 300 times in CI, and else 20.
func TestAcknowledgedChangesSurviveKills(t *testing.T) {
	kills := 20
	if os.Getenv("CI") != "" {
		kills = 300
	}
	binary, db := webtest.Build(t), filepath.Join(t.TempDir(), "library.db")
	random := rand.New(rand.NewPCG(81, 0))
	var made promises
	for round := range kills {
		server := webtest.Start(t, binary, db)
		chapters, seed := int64(len(made.uploads)+1), random.Uint64()
		var users sync.WaitGroup
		users.Go(func() { made.upload(server, round) })
		users.Go(func() { made.correct(server, chapters, rand.New(rand.NewPCG(seed, 0))) })
		users.Go(func() { made.curate(server, round) })
		time.Sleep(time.Duration(random.IntN(400)) * time.Millisecond)
		server.Kill()
		users.Wait()
		if round%10 == 0 { // looking recovers the file, which mostly the server should be left to do
			made.check(t, db)
		}
	}

	server := webtest.Start(t, binary, db)
	stopped := 0
	for _, run := range column(t, db, "SELECT id FROM runs") {
		server.Get("/runs/" + run + "/events")
	}
	for _, run := range column(t, db, "SELECT max(id) FROM runs GROUP BY chapter_id HAVING state != 'done'") {
		if page := server.Get("/runs/" + run); !strings.Contains(page.Body, "stopped 3 times") {
			t.Fatalf("run %s neither finished nor gave its reason: %s", run, page.Body)
		}
		server.Get(server.Post("/runs/"+run+"/retry", nil).Path + "/events")
		stopped++
	}
	made.correctOnce(server, 1, random)
	made.check(t, db)
	if unaligned := column(t, db, "SELECT id FROM translations WHERE NOT aligned"); len(unaligned) > 0 || len(made.confirmations) == 0 {
		t.Errorf("translations %v were never aligned, or no link was ever confirmed", unaligned)
	}
	t.Logf("%d kills: %d uploads, %d confirmed links and %d entries kept; %d runs needed a retry",
		kills, len(made.uploads), len(made.confirmations), len(made.entries), stopped)
}

func acknowledged(answer webtest.Answer, err error) bool {
	return err == nil && answer.Status == http.StatusOK
}

func post(server *webtest.Process, path string, form url.Values) (webtest.Answer, error) {
	return server.Try(http.MethodPost, path, webtest.FormType, strings.NewReader(form.Encode()))
}

func (p *promises) upload(server *webtest.Process, round int) {
	opening := func(file int) []string {
		return []string{strings.Join(strings.Split(sample.Files()[file].Text, "\n\n")[:3], "\n\n")}
	}
	work := fmt.Sprint("Work ", round)
	if acknowledged(post(server, urls.Add, url.Values{"work": {work}, "source_text": opening(0), "translation_text": opening(1)})) {
		p.uploads = append(p.uploads, work)
	}
}

// correct confirms links, and now and then has a chapter run again, until the server dies.
func (p *promises) correct(server *webtest.Process, chapters int64, random *rand.Rand) {
	for p.correctOnce(server, 1+random.Int64N(chapters), random) {
		if random.IntN(10) == 0 {
			_, _ = post(server, urls.Rerun(1+random.Int64N(chapters)), nil)
		}
	}
}

func (p *promises) correctOnce(server *webtest.Process, chapter int64, random *rand.Rand) (alive bool) {
	page, err := server.Try(http.MethodGet, urls.Chapter(chapter), "", nil)
	if forms := webtest.Confirmations(page.Body); err == nil && len(forms) > 0 {
		form := forms[random.IntN(len(forms))]
		if acknowledged(post(server, urls.ChapterEdit(chapter), form)) {
			p.confirmations = append(p.confirmations, form)
		}
	}
	return err == nil
}

func (p *promises) curate(server *webtest.Process, round int) {
	for i := range 3 {
		rendering := fmt.Sprintf("minister %d of round %d", i, round)
		if acknowledged(post(server, urls.GlossaryAdd, url.Values{"term": {"丞相"}, "type": {"office"}, "rendering": {rendering}})) {
			p.entries = append(p.entries, rendering)
		}
		time.Sleep(40 * time.Millisecond)
	}
}

// check holds the file to every promise, and looks for anything half written.
func (p *promises) check(t *testing.T, db string) {
	t.Helper()
	for fault, query := range map[string]string{
		"damage":                 "SELECT * FROM pragma_integrity_check WHERE integrity_check != 'ok'",
		"broken references":      `SELECT "table" FROM pragma_foreign_key_check`,
		"works with no chapter":  "SELECT id FROM works EXCEPT SELECT work_id FROM chapters",
		"half-stored uploads":    "SELECT id FROM chapters WHERE id NOT IN (SELECT chapter_id FROM translations INTERSECT SELECT chapter_id FROM runs)",
		"results without a run":  "SELECT chapter_id FROM mentions UNION SELECT chapter_id FROM translations WHERE aligned EXCEPT SELECT chapter_id FROM runs WHERE state = 'done'",
		"runs without a result":  "SELECT chapter_id FROM runs WHERE state = 'done' EXCEPT SELECT chapter_id FROM pairings",
		"links that do not tile": "SELECT t.id FROM translations t JOIN documents d ON d.id = document_id WHERE size * aligned != (SELECT total(target_end - target_start) FROM links WHERE translation_id = t.id)",
	} {
		if found := column(t, db, query); len(found) > 0 {
			t.Fatalf("%s: %v", fault, found)
		}
	}
	links := make([]string, len(p.confirmations))
	for i, form := range p.confirmations {
		links[i] = form.Get("in") + " " + form.Get("source") + " " + form.Get("target")
	}
	for query, promised := range map[string][]string{
		"SELECT title FROM works": p.uploads,
		"SELECT wording FROM spellings s JOIN verdicts v ON v.id = s.rendering_id AND v.value = 'confirmed'":                             p.entries,
		"SELECT printf('%d %d %d %d %d', translation_id, source_start, source_end, target_start, target_end) FROM links WHERE confirmed": links,
	} {
		stored := map[string]bool{}
		for _, value := range column(t, db, query) {
			stored[value] = true
		}
		for _, promise := range promised {
			if !stored[promise] {
				t.Fatalf("%q was acknowledged, and is not in: %s", promise, query)
			}
		}
	}
}

func column(t *testing.T, path, query string) (values []string) {
	t.Helper()
	db, err := sql.Open("sqlite3", path)
	librarytest.Check(t, err)
	defer db.Close()
	rows, err := db.Query(query)
	librarytest.Check(t, err)
	for rows.Next() {
		var value string
		librarytest.Check(t, rows.Scan(&value))
		values = append(values, value)
	}
	librarytest.Check(t, rows.Err())
	return values
}
