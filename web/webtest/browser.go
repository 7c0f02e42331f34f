package webtest

import (
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/launcher"
	"github.com/go-rod/rod/lib/proto"

	"zhengming/library/librarytest"
	"zhengming/testenv"
)

// patience is how long a browser test may take, on a busy machine.
const patience = 150 * time.Second

// chromium is the one browser that all of a package's tests share.
var chromium struct {
	once     sync.Once
	launcher *launcher.Launcher
	browser  *rod.Browser
}

// Main runs a package's tests, then closes the browser. Call it from TestMain.
func Main(m *testing.M) {
	m.Run()
	if chromium.browser != nil {
		chromium.launcher.Kill()
		chromium.launcher.Cleanup()
	}
}

// Page is a browser tab. Its Must methods end the test when they fail, and so does
// an error in one of the page's scripts, or a breach of its content policy.
type Page struct {
	*rod.Page
	site *Site
}

// Open opens a path in a new tab, with cookies and storage of its own.
func (s *Site) Open(path string) *Page {
	s.tb.Helper()
	program := testenv.Program(s.tb, "chromium", "chromium-browser", "google-chrome")
	chromium.once.Do(func() {
		chromium.launcher = launcher.New().Bin(program).Leakless(false).NoSandbox(os.Geteuid() == 0).
			Set("disable-gpu").Set("disable-quic").Set("disable-component-update").
			Set("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
		chromium.browser = rod.New().ControlURL(chromium.launcher.MustLaunch()).NoDefaultDevice().MustConnect()
	})
	session := chromium.browser.MustIncognito()
	tab := session.WithPanic(func(cause any) { s.tb.Helper(); s.tb.Fatal(cause) }).MustPage().Context(s.tb.Context()).Timeout(patience)
	var listening sync.WaitGroup
	listening.Go(tab.EachEvent(func(e *proto.RuntimeExceptionThrown) {
		s.tb.Errorf("a script failed: %s", e.ExceptionDetails.Exception.Description)
	}, func(e *proto.LogEntryAdded) {
		if e.Entry.Source == proto.LogLogEntrySourceSecurity {
			s.tb.Errorf("the browser refused something: %s", e.Entry.Text)
		}
	}))
	s.tb.Cleanup(func() {
		listening.Wait()
		librarytest.Check(s.tb, session.Close())
	})
	page := &Page{Page: tab.MustSetViewport(1280, 860, 1, false), site: s}
	page.Go(path)
	return page
}

// Go loads another path.
func (p *Page) Go(path string) {
	p.site.tb.Helper()
	p.MustNavigate(p.site.URL + path).MustWaitLoad()
}

// Follow clicks the link or button whose text matches, and waits for the next page.
func (p *Page) Follow(label string) {
	p.site.tb.Helper()
	control := p.MustElementR("a, button", label)
	loaded := p.WaitNavigation(proto.PageLifecycleEventNameLoad)
	control.MustClick()
	loaded()
}

// Download clicks a control, and returns the file that comes.
func (p *Page) Download(control *rod.Element) []byte {
	p.site.tb.Helper()
	dir := p.site.tb.TempDir()
	done := p.Browser().Context(p.GetContext()).WaitDownload(dir)
	control.MustClick()
	content, err := os.ReadFile(filepath.Join(dir, done().GUID))
	librarytest.Check(p.site.tb, err)
	return content
}

// Dark has the page shown in its dark colours, or its light ones.
func (p *Page) Dark(dark bool) {
	p.site.tb.Helper()
	scheme := &proto.EmulationMediaFeature{Name: "prefers-color-scheme", Value: "light"}
	if dark {
		scheme.Value = "dark"
	}
	librarytest.Check(p.site.tb, proto.EmulationSetEmulatedMedia{Features: []*proto.EmulationMediaFeature{scheme}}.Call(p))
}

// Shot saves a screenshot as name.png, if ZHENGMING_SHOTS names a folder for them.
func (p *Page) Shot(name string) {
	p.site.tb.Helper()
	if dir := os.Getenv("ZHENGMING_SHOTS"); dir != "" {
		p.MustScreenshot(filepath.Join(dir, name+".png"))
	}
}
