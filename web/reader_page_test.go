package web_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"

	"zhengming/data"
	"zhengming/library"
	"zhengming/library/librarytest"
	"zhengming/pipeline/text"
	"zhengming/web/urls"
	"zhengming/web/webtest"
)

// readerTab is the reader in a browser, worked from the keyboard.
type readerTab struct {
	*webtest.Page
	t *testing.T
}

// plainLink is a link for addLinked: its texts, and the aligner's supposed score.
type plainLink struct {
	source, target string
	score          float64
}

// addLinked stores a chapter with the given links, so that no test rests on what the aligner gets wrong.
func addLinked(t *testing.T, lib *librarytest.Library, links ...plainLink) int64 {
	t.Helper()
	var source, target string
	var stored []data.Link
	for _, link := range links {
		stored = append(stored, data.Link{Link: text.Link{Score: link.score,
			Source: text.Span{Start: len(source), End: len(source) + len(link.source)},
			Target: text.Span{Start: len(target), End: len(target) + len(link.target)}}})
		source, target = source+link.source, target+link.target
	}
	runs, err := lib.AddChapters(lib.Ctx, library.WorkDetails{Title: "Shiji"}, library.NewChapter{
		ChapterDetails: library.ChapterDetails{Number: "81"}, Source: lib.Text(source, text.Classical),
		Translations: []library.NewTranslation{{Text: lib.Text(target, text.English), Links: stored,
			TranslationDetails: library.TranslationDetails{Translator: "Model", Year: "2027"}}}})
	librarytest.Check(t, err)
	return lib.Wait(runs[0].ChapterID).Chapter.ID
}

func jadeLinks() []plainLink {
	return []plainLink{
		{"𠮷日，廉頗伐齊。", "On a lucky day Lian Po attacked Qi. ", 1},
		{"得楚和氏璧。\n\n", "They got the jade of He from Chu.\n\n", 1},
		{"秦王聞之，使人遺書。", "The king of Qin heard of it. He sent a man with a letter. ", 0.4},
		{"計未定。", "No plan was settled. ", 1},
		{"王召見藺相如。", "The king summoned Lin Xiangru. ", 0.4},
		{"計未決，相如奉璧。", "The plan was undecided, and Xiangru carried the jade.", 1},
	}
}

func openReader(t *testing.T, links ...plainLink) (*readerTab, *webtest.Site) {
	t.Helper()
	site := webtest.Serve(t, librarytest.New(t))
	return &readerTab{site.Open(urls.Chapter(addLinked(t, site.Library, links...))), t}, site
}

// press types keys, parted by spaces, without waiting between them, then waits for the page.
func (r *readerTab) press(keys string) {
	r.t.Helper()
	named := map[string]input.Key{"Enter": input.Enter, "Escape": input.Escape, "Left": input.ArrowLeft, "Right": input.ArrowRight, "Down": input.ArrowDown, "Tab": input.Tab}
	for name := range strings.FieldsSeq(keys) {
		actions := r.KeyActions()
		if rest, held := strings.CutPrefix(name, "Shift+"); held {
			actions, name = actions.Press(input.ShiftLeft), rest
		} else if rest, held := strings.CutPrefix(name, "Ctrl+"); held {
			actions, name = actions.Press(input.ControlLeft), rest
		}
		key, found := named[name]
		if !found {
			key = input.Key(name[0])
		}
		actions.Type(key).MustDo()
	}
	r.settle()
}

func (r *readerTab) settle() {
	r.t.Helper()
	r.MustEval(`async () => { while (document.querySelector("[aria-busy]")) await new Promise(wake => setTimeout(wake, 5)) }`)
}

// texts returns the stored text of each element that matches.
func (r *readerTab) texts(selector string) (texts []string) {
	r.t.Helper()
	for _, found := range r.MustEval(`s => [...document.querySelectorAll(s)].map(e => e.textContent.trim())`, selector).Arr() {
		texts = append(texts, found.Str())
	}
	return texts
}

func (r *readerTab) want(selector string, want ...string) {
	r.t.Helper()
	if got := r.texts(selector); !slices.Equal(got, want) {
		r.t.Fatalf("%s holds %q, want %q; the bar says %q", selector, got, want, r.texts("#reader-status, #reader-failure:not([hidden])"))
	}
}

func (r *readerTab) wantWords(selector, words string) {
	r.t.Helper()
	if got := strings.Join(r.texts(selector), " "); !strings.Contains(got, words) {
		r.t.Fatalf("%s holds %q, without %q", selector, got, words)
	}
}

// wantCursor checks both sides of the link under the cursor.
func (r *readerTab) wantCursor(source, target string) {
	r.t.Helper()
	got := [2]string{strings.Join(r.texts(".reader-source.cursor .sentence"), ""), strings.Join(r.texts(".reader-link.cursor .sentence"), " ")}
	if got != [2]string{source, target} {
		r.t.Fatalf("the cursor is on %q, want %q and %q; the bar says %q", got, source, target, r.texts("#reader-status, #reader-failure:not([hidden])"))
	}
}

func (r *readerTab) reload() {
	r.t.Helper()
	r.MustReload().MustWaitLoad()
}
