package web_test

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"zhengming/library/librarytest"
	"zhengming/web"
	"zhengming/web/auth"
	"zhengming/web/urls"
)

const testPassword = "correct the names"

// ask hands one request straight to the site. Headers come as name, value.
func ask(site http.Handler, method, address string, form url.Values, headers ...string) *httptest.ResponseRecorder {
	request := httptest.NewRequest(method, address, strings.NewReader(form.Encode()))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	recorder := httptest.NewRecorder()
	site.ServeHTTP(recorder, request)
	return recorder
}

func TestNoOtherPageCanReadOrChangeALocalLibrary(t *testing.T) {
	site := web.New(librarytest.New(t).Library, web.Options{})
	for _, c := range []struct {
		name, method, address string
		headers               []string
		want                  int
	}{
		{"our own page", "GET", "http://127.0.0.1:8481/", nil, 200},
		{"localhost", "GET", "http://localhost:8481/", nil, 200},
		{"IPv6", "GET", "http://[::1]:8481/", nil, 200},
		{"a link from elsewhere", "GET", "http://localhost/", []string{"Sec-Fetch-Site", "cross-site", "Sec-Fetch-Mode", "navigate"}, 200},
		{"our own form", "POST", "http://localhost/sign-out", []string{"Origin", "http://localhost"}, 303},
		{"another name for our address", "GET", "http://other.example:8481/", nil, 403},
		{"a name that only starts like ours", "GET", "http://localhost.other.example/", nil, 403},
		{"a proxy", "GET", "http://127.0.0.1/", []string{"X-Forwarded-For", "192.0.2.7"}, 403},
		{"another page's script", "GET", "http://localhost/", []string{"Sec-Fetch-Site", "cross-site", "Sec-Fetch-Mode", "no-cors"}, 403},
		{"another page's form", "POST", "http://localhost/backup", []string{"Sec-Fetch-Site", "cross-site", "Sec-Fetch-Mode", "navigate"}, 403},
		{"another port's form, in an old browser", "POST", "http://localhost:8481/backup", []string{"Origin", "http://localhost:3000"}, 403},
	} {
		got := ask(site, c.method, c.address, nil, c.headers...)
		if got.Code != c.want {
			t.Errorf("%s: status %d, want %d", c.name, got.Code, c.want)
		}
		if policy := got.Header().Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
			t.Errorf("%s: the content policy is %q", c.name, policy)
		}
	}
}

func TestLocalLibraryRefusesAProxyThatAddsNoHeader(t *testing.T) {
	request, got := httptest.NewRequest("GET", "http://127.0.0.1:8481/", nil), httptest.NewRecorder()
	request.ProtoMinor = 0
	web.New(librarytest.New(t).Library, web.Options{}).ServeHTTP(got, request)
	if got.Code != http.StatusForbidden || !strings.Contains(got.Body.String(), "--public-url") {
		t.Errorf("status %d: %s", got.Code, got.Body)
	}
}

func TestOversizedFormIsRefusedWithItsLimit(t *testing.T) {
	site := web.New(librarytest.New(t).Library, web.Options{})
	got := ask(site, "POST", "http://localhost"+urls.Work(1), url.Values{"work": {strings.Repeat("x", 2<<20)}})
	if got.Code != http.StatusRequestEntityTooLarge || !strings.Contains(got.Body.String(), "1 MB") {
		t.Errorf("status %d: %s", got.Code, got.Body)
	}
}

func TestSigningInAndOutBehindAProxy(t *testing.T) {
	const home = "https://terms.example"
	lib := librarytest.New(t)
	librarytest.Check(t, lib.AddUser(lib.Ctx, "Ban Zhao", auth.Editor, testPassword))
	public, _ := url.Parse(home)
	site := web.New(lib.Library, web.Options{Shared: true, Public: public})
	signIn := func(password, next string) *httptest.ResponseRecorder {
		return ask(site, "POST", home+urls.SignIn, url.Values{"name": {"ban zhao"}, "password": {password}, "next": {next}})
	}

	if got := ask(site, "GET", "https://other.example/", nil); got.Code != http.StatusForbidden {
		t.Errorf("another host got status %d", got.Code)
	}
	if got := ask(site, "GET", home+urls.Add, nil, "Accept", "text/html"); got.Header().Get("Location") != urls.SignInFor(urls.Add) {
		t.Errorf("a visitor was sent to %q", got.Header().Get("Location"))
	}
	for next, want := range map[string]string{urls.Add: urls.Add, "//other.example": "/", "/\\other.example": "/", "/\t/other.example": "/"} {
		if got := signIn(testPassword, next).Header().Get("Location"); got != want {
			t.Errorf("signing in for %q led to %q", next, got)
		}
	}

	cookie, err := http.ParseSetCookie(signIn(testPassword, "").Header().Get("Set-Cookie"))
	librarytest.Check(t, err)
	if !cookie.Secure || !cookie.HttpOnly || cookie.SameSite != http.SameSiteLaxMode {
		t.Errorf("the cookie is %s", cookie)
	}
	session := []string{"Cookie", cookie.Name + "=" + cookie.Value}
	before := ask(site, "GET", home+urls.Add, nil, session...).Code
	ask(site, "POST", home+urls.SignOut, nil, session...)
	if after := ask(site, "GET", home+urls.Add, nil, session...).Code; before != http.StatusOK || after != http.StatusForbidden {
		t.Errorf("status %d when signed in, and %d after signing out", before, after)
	}

	for range 5 {
		if got := signIn("a wrong guess", ""); got.Code != http.StatusUnprocessableEntity || strings.Contains(got.Body.String(), "wrong guess") {
			t.Errorf("a wrong password got status %d: %s", got.Code, got.Body)
		}
	}
	if got := signIn(testPassword, ""); got.Code != http.StatusTooManyRequests {
		t.Errorf("a sixth attempt got status %d", got.Code)
	}
}
