package webtest

import (
	"os"

	"github.com/go-rod/rod/lib/proto"

	"zhengming/library/librarytest"
	"zhengming/testenv"
)

// Audit fails the test if the page as it stands has a serious axe-core finding in
// light or dark colours, or is wider than a phone's screen.
func (p *Page) Audit() {
	tb := p.site.tb
	tb.Helper()
	axe, err := os.ReadFile(testenv.Installed(tb, "node_modules/axe-core/axe.min.js"))
	librarytest.Check(tb, err)
	_, err = proto.RuntimeEvaluate{Expression: string(axe)}.Call(p)
	librarytest.Check(tb, err)
	for _, dark := range []bool{true, false} {
		p.Dark(dark)
		findings := p.MustEval(`async () => (await axe.run({preload: false, resultTypes: ["violations"]})).violations
			.filter(v => v.impact === "serious" || v.impact === "critical")
			.map(v => v.id + ": " + v.nodes[0].html.slice(0, 200) + " " + v.nodes[0].failureSummary)`)
		for _, finding := range findings.Arr() {
			tb.Errorf("%s: %s", p.MustInfo().URL, finding.Str())
		}
	}
	p.MustSetViewport(360, 740, 1, false)
	if width := p.MustEval(`() => document.documentElement.scrollWidth`).Int(); width > 360 {
		tb.Errorf("%s is %d pixels wide on a screen of 360", p.MustInfo().URL, width)
	}
	p.MustSetViewport(1280, 860, 1, false)
}
