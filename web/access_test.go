package web_test

import (
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"zhengming/library"
	"zhengming/library/librarytest"
	"zhengming/pipeline/text"
	"zhengming/web"
	"zhengming/web/auth"
	"zhengming/web/urls"
	"zhengming/web/webtest"
)

// leastRoles states, apart from the router, who may use each route.
func leastRoles() map[auth.Role][]string {
	return map[auth.Role][]string{
		auth.Visitor: {
			"GET /", "GET /healthz", "GET /static/:version/*", "GET /sign-in", "POST /sign-in", "POST /sign-out",
			"GET /glossary", "GET /terms/:id", "GET /concordance", "GET /compare", "GET /compare/consistency",
			"GET /api/glossary", "GET /api/terms/:id", "GET /api/concordance",
		},
		auth.Reader: {
			"GET /works/:id", "GET /runs/:id", "GET /runs/:id/events",
			"GET /chapters/:id", "GET /chapters/:id/part", "GET /chapters/:id/history", "GET /terms/:id/card",
			"GET /lookup", "POST /lookup", "POST /lookup/terms", "POST /lookup/sentences",
			"GET /terms/:id/export", "GET /export", "GET /export/glossary", "GET /export/sentences",
			"GET /concordance/export", "GET /compare/export", "GET /compare/consistency/export",
		},
		auth.Editor: {
			"POST /backup", "GET /add", "POST /add", "GET /add-many", "POST /add-many", "POST /add-many/pairs", "POST /preview",
			"GET /import", "POST /import", "GET /import/glossary", "POST /import/glossary",
			"POST /works/:id", "POST /works/:id/published", "GET /translations/:id", "POST /translations/:id",
			"GET /chapters/:id/details", "POST /chapters/:id/details", "POST /chapters/:id/place", "GET /chapters/:id/files/:document",
			"GET /chapters/:id/translations", "POST /chapters/:id/translations",
			"POST /chapters/:id/runs", "POST /runs/:id/cancel", "POST /runs/:id/retry",
			"POST /chapters/:id/edits", "POST /chapters/:id/undo", "POST /chapters/:id/redo",
			"GET /glossary/review", "POST /glossary/judgements", "GET /glossary/add", "POST /glossary/add",
			"GET /glossary/history", "POST /glossary/history/:id/undo",
			"POST /terms/:id", "POST /terms/:id/names", "POST /terms/:id/names/part", "POST /terms/:id/names/label", "POST /terms/:id/assignments", "POST /terms/:id/runs",
			"GET /bin", "GET /bin/:thing/:id", "POST /bin/:thing/:id", "POST /bin/:thing/:id/restore",
			"GET /bin/:thing/:id/purge", "POST /bin/:thing/:id/purge",
		},
	}
}

// sharedSite serves a library with sign-in, and returns the cookie of an account in each role.
func sharedSite(t *testing.T, lib *librarytest.Library) (site http.Handler, cookies map[auth.Role]string) {
	t.Helper()
	site, cookies = web.New(lib.Library, web.Options{Shared: true}), map[auth.Role]string{auth.Visitor: "zhengming=not-a-session"}
	for _, role := range []auth.Role{auth.Reader, auth.Editor} {
		librarytest.Check(t, lib.AddUser(lib.Ctx, role.String()+" Ban", role, testPassword))
		token, err := lib.SignIn(lib.Ctx, role.String()+" Ban", testPassword)
		librarytest.Check(t, err)
		cookies[role] = "zhengming=" + token
	}
	return site, cookies
}

func addPublished(t *testing.T, lib *librarytest.Library) {
	t.Helper()
	chapter := lib.AddMarked("Open book", "1", "{丞相 office}{蕭何 person}至{長安 place}。\n{丞相 office}還。",
		librarytest.Version{Translator: "Legge", Text: "The {chancellor} {Xiao He} came to {Chang'an}.\nThe {premier} went back."},
		librarytest.Version{Translator: "Giles", Text: "The {minister} {Hsiao Ho} reached {Ch'ang-an}.\nThe {minister} returned."})
	librarytest.Check(t, lib.Publish(lib.Ctx, chapter.WorkID, true))
}

func TestEveryRouteInEveryRole(t *testing.T) {
	lib := librarytest.New(t)
	addPublished(t, lib)
	site, cookies := sharedSite(t, lib)
	least := map[string]auth.Role{}
	for role, routes := range leastRoles() {
		for _, route := range routes {
			least[route] = role
		}
	}
	fill := strings.NewReplacer(":id", "1", ":document", "1", ":thing", "translation", ":version/*", "0/zhengming.css")
	for _, route := range web.RouteNames() {
		want, listed := least[route]
		if delete(least, route); !listed {
			t.Errorf("%s is not in this test's table", route)
			continue
		}
		method, path, _ := strings.Cut(fill.Replace(route), " ")
		for role, cookie := range cookies {
			if path == urls.SignOut {
				cookie = "" // the sessions are still needed
			}
			status := ask(site, method, "http://terms.example"+path+"?q=丞相", nil, "Cookie", cookie).Code
			if (status == http.StatusForbidden) != (role < want) || status >= http.StatusInternalServerError {
				t.Errorf("%s as a %s: status %d", route, role, status)
			}
		}
	}
	if len(least) > 0 {
		t.Errorf("these routes are gone: %v", least)
	}
}

// A visitor's every answer must be the same, to the byte, whether or not private works exist.
func TestPrivateWorksMakeNoDifferenceToVisitors(t *testing.T) {
	lib := librarytest.New(t)
	addPublished(t, lib)
	site, cookies := sharedSite(t, lib)
	var addresses []string
	for _, route := range leastRoles()[auth.Visitor] {
		path, isGet := strings.CutPrefix(route, "GET ")
		for _, query := range []string{"", "q=丞相", "q=相", "q=韓信", "q=hanxin", "q=vizier", "q=the", "q=至&sort=left", "work=2", "chapter=2",
			"translation=1", "translation=3", "translator=Secret", "state=confirmed", "state=rejected", "sort=first", "by=Secret", "all=1"} {
			for _, id := range []string{"1", "2", "3", "4", "5"} {
				if isGet {
					addresses = append(addresses, "http://terms.example"+strings.Replace(path, ":id", id, 1)+"?"+query)
				}
			}
		}
	}
	addresses = slices.Compact(addresses)
	answers := func() (all []string) {
		for _, address := range addresses {
			got := ask(site, "GET", address, nil)
			all = append(all, http.StatusText(got.Code)+got.Body.String())
		}
		return all
	}
	before := answers()
	if !slices.ContainsFunc(before, regexp.MustCompile("Xiao He").MatchString) {
		t.Fatal("visitors cannot see the published work")
	}

	lib.AddMarked("A secret book", "7", "{丞相 title}{韓信 person}至{长安 place}。\n{蕭何 person}追{韓信 person}。",
		librarytest.Version{Translator: "Secret", Text: "The {vizier} {Han Xin} got to {Ch'ang An}.\n{Siao Ho} chased {Han Xin}."})
	for i, after := range answers() {
		if after != before[i] {
			t.Errorf("%s changed:\n%s", addresses[i], after)
		}
	}
	if got := ask(site, "GET", "http://terms.example/glossary?q=vizier", nil, "Cookie", cookies[auth.Reader]); !strings.Contains(got.Body.String(), "Secret") {
		t.Error("a reader cannot see the private work")
	}
}

func TestWhatIsAddedToAPublishedWorkIsPrivateUntilPublishedToo(t *testing.T) {
	lib := librarytest.New(t)
	addPublished(t, lib)
	site, cookies := sharedSite(t, lib)
	lib.AddMarked("Open book", "2", "{丞相 office}死。", librarytest.Version{Translator: "Watson", Text: "The {vizier} died."})
	_, err := lib.AddTranslation(lib.Ctx, 1, library.NewTranslation{TranslationDetails: library.TranslationDetails{Translator: "Watson"},
		Text: lib.Text("The vizier Xiao He came to Chang'an. The vizier went back.", text.English)})
	librarytest.Check(t, err)
	lib.Wait(1)
	seen := func() (pages int) {
		for _, path := range []string{"/glossary?q=丞相", "/terms/1", "/concordance?q=丞相", "/concordance?q=the", "/compare?work=1", "/api/concordance?q=丞相"} {
			if body := ask(site, "GET", "http://terms.example"+path, nil).Body.String(); strings.Contains(body, "vizier") || strings.Contains(body, "Watson") {
				pages++
			}
		}
		return pages
	}
	if n := seen(); n != 0 {
		t.Errorf("%d of a visitor's pages show what was added", n)
	}
	if page := ask(site, "GET", "http://terms.example"+urls.Work(1), nil, "Cookie", cookies[auth.Editor]); !strings.Contains(page.Body.String(), "Chapter 1 by Watson · Chapter 2") {
		t.Errorf("the work's page does not say what is private: %s", page.Body)
	}
	librarytest.Check(t, lib.Publish(lib.Ctx, 1, true))
	if n := seen(); n != 6 {
		t.Errorf("after publishing again, %d of 6 pages show it", n)
	}
}

func TestDecisionsRecordWhoMadeThem(t *testing.T) {
	lib := librarytest.New(t)
	addPublished(t, lib)
	site, cookies := sharedSite(t, lib)
	send := func(method, path string, form url.Values) string {
		return ask(site, method, "http://terms.example"+path, form, "Cookie", cookies[auth.Editor]).Body.String()
	}
	edit := webtest.Confirmations(send("GET", urls.Chapter(1), nil))[0]
	edit.Set("action", "doubt") // marked links are confirmed already
	send("POST", urls.ChapterEdit(1), edit)
	send("POST", urls.GlossaryAdd, url.Values{"term": {"太尉"}, "type": {"office"}, "rendering": {"grand commandant"}})
	for _, history := range []string{urls.ChapterHistory(1, 0), urls.GlossaryHistory} {
		if _, body, _ := strings.Cut(send("GET", history, nil), "<main"); !strings.Contains(body, "editor Ban") {
			t.Errorf("%s does not name the editor: %s", history, body)
		}
	}
}
