package bench

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"zhengming/library"
	"zhengming/library/librarytest"
	"zhengming/pipeline/text"
	"zhengming/web/urls"
	"zhengming/web/webtest"
)

// BenchmarkReader opens parts of the Zuozhuan, stored as one chapter, and edits them
// through the routes that the page uses. Each time includes the page that comes back.
func BenchmarkReader(b *testing.B) {
	book := corpusBook(b, "zuozhuan")
	site := webtest.Serve(b, librarytest.New(b))
	r := &bookReader{b: b, site: site, chapterID: site.Add("Zuozhuan", book.source, book.english).Chapter.ID,
		size: len(book.source), random: rand.New(rand.NewPCG(1, 2))}
	links := 0
	for _, stretch := range r.somewhere().Columns[0].Strip {
		links += stretch.Links
	}

	b.Run("open", func(b *testing.B) {
		var times latencies
		for b.Loop() {
			times.time(func() { site.Get(urls.ChapterAt(r.chapterID, r.random.IntN(r.size))) })
		}
		times.report(b, "open")
		b.ReportMetric(float64(links), "links")
	})
	for _, name := range []string{"confirm", "merge-next", "target-down", "omitted", "add-break", "reject-term", "typo", "typo-english", "typo-longer", "term"} {
		b.Run(name, func(b *testing.B) {
			var edits, undos latencies
			for b.Loop() {
				answer, made := "", false
				for !made {
					var took latencies
					form := r.edit(name)
					took.time(func() { answer, made = r.post(urls.ChapterEdit(r.chapterID), form) })
					if made {
						edits = append(edits, took...)
					}
				}
				site.Wait(r.chapterID) // a common term is finished by a run
				undos.time(func() {
					r.post(urls.ChapterUndo(r.chapterID), url.Values{"decision": {undoPattern.FindStringSubmatch(answer)[1]}})
				})
				site.Wait(r.chapterID)
			}
			edits.report(b, "edit")
			undos.report(b, "undo")
		})
	}
}

var undoPattern = regexp.MustCompile(`data-undo="(\d+)"`)

type bookReader struct {
	b         *testing.B
	site      *webtest.Site
	chapterID int64
	size      int
	random    *rand.Rand
}

func (r *bookReader) somewhere() *library.Reading {
	reading, err := r.site.Read(r.site.Ctx, r.chapterID, library.ReadOptions{At: &library.Place{Source: r.random.IntN(r.size), Revision: library.Now}})
	librarytest.Check(r.b, err)
	return reading
}

// edit returns the form for an edit of the given sort, at a link that has both sides and a term.
func (r *bookReader) edit(name string) url.Values {
	reading := r.somewhere()
	var seen []string
	for _, row := range reading.Rows {
		line := row.Lines[0]
		seen = append(seen, line.Cells[0].Seen)
		for _, sentence := range append(line.Sentences, line.Cells[0].Sentences...) {
			seen = append(seen, sentence.Seen)
		}
	}
	line := reading.Rows[len(reading.Rows)/2].Lines[0]
	link := line.Cells[0]
	if !link.Paired() || len(line.Sentences[0].Phrases) < 3 || len(line.Sentences[0].Phrases[1].Marks) == 0 {
		return r.edit(name)
	}
	chinese, english := line.Sentences[0], link.Sentences[0]
	term := chinese.Phrases[1].Marks[0]
	form := url.Values{"action": {name}, "revision": {fmt.Sprint(reading.Revision)}, "in": {fmt.Sprint(reading.Columns[0].ID)}, "seen": {strings.Join(seen, " ")}}
	set := func(action string, source, target text.Span, words string) url.Values {
		form["action"], form["type"], form["text"] = []string{action}, []string{"person"}, []string{words}
		form["source"], form["target"] = []string{fmt.Sprint(source.Start, source.End)}, []string{fmt.Sprint(target.Start, target.End)}
		return form
	}
	switch none := (text.Span{}); name {
	case "add-break", "reject-term":
		return set(name, term.Span, none, "")
	case "term":
		return set(name, text.Span{Start: term.Start, End: term.End + len(string([]rune(wordsOf(chinese)[term.End-chinese.Start:])[0]))}, none, "")
	case "typo":
		return set("correct", chinese.Span, none, "之"+string([]rune(wordsOf(chinese))[1:]))
	case "typo-longer":
		return set("correct", chinese.Span, none, "之"+wordsOf(chinese))
	case "typo-english":
		return set("correct", none, english.Span, "So "+wordsOf(english))
	}
	return set(name, link.Source, link.Target, "")
}

func wordsOf(sentence library.Sentence) (words string) {
	for _, phrase := range sentence.Phrases {
		for _, piece := range phrase.Pieces {
			words += piece.Text
		}
	}
	return words
}

// post returns the part that comes back, unless the edit makes no sense where it fell.
func (r *bookReader) post(address string, form url.Values) (part string, made bool) {
	answer := r.site.Post(address, form)
	if answer.Status == http.StatusUnprocessableEntity {
		return "", false
	}
	var body struct{ HTML string }
	if err := json.Unmarshal([]byte(answer.Body), &body); err != nil {
		r.b.Fatalf("%s answered %d: %s", address, answer.Status, answer.Body)
	}
	return body.HTML, true
}
