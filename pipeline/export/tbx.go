package export

import (
	"iter"
	"strconv"
	"strings"

	"zhengming/problem"
)

// writeTBX writes TBX 2008, the version that most tools read. Entries of one term
// that come together make one term entry, Chinese first. What TBX-Basic has no
// category for goes into labelled notes.
func writeTBX(w *writer, entries iter.Seq2[Entry, error]) error {
	var chinese string
	var group []Entry
	flush := func() {
		if len(group) > 0 {
			w.termEntry(group, chinese)
		}
		group = group[:0]
	}
	err := withSample(entries, func(sample []Entry) {
		var terms strings.Builder
		for _, e := range sample {
			terms.WriteString(e.Term + e.Example)
		}
		if chinese = scriptTag(terms.String()); len(sample) == 0 {
			return
		}
		w.put(xmlDeclaration, `<martif type="TBX" xml:lang="`, chinese, `">`, "\n<martifHeader><fileDesc>")
		w.element("<titleStmt><title>", w.title, "</title></titleStmt>")
		w.put("<sourceDesc><p>Exported from Zhengming</p></sourceDesc></fileDesc></martifHeader>\n<text><body>\n")
	}, func(e Entry) error {
		if len(group) > 0 && (group[0].Term != e.Term || group[0].Type != e.Type || group[0].Reading != e.Reading || e.Rendering == "" || group[0].Rendering == "") {
			flush()
		}
		group = append(group, e)
		return w.err
	})
	flush()
	if err == nil && w.Written == 0 {
		return problem.New(problem.Invalid, "There are no entries to export, and a TBX file cannot be empty. Choose more entries, or another format.")
	}
	w.put("</body></text>\n</martif>\n")
	return err
}

func (w *writer) termEntry(group []Entry, chinese string) {
	first := group[0]
	w.put(`<termEntry id="c`, strconv.Itoa(w.Written+1), "\">\n")
	w.element(`  <descrip type="subjectField">`, string(first.Type), "</descrip>\n")
	w.put(`  <langSet xml:lang="`, chinese, "\"><tig>\n    <term>")
	w.text(first.Term, false)
	w.put("</term>\n")
	w.element(`    <termNote type="pronunciation">`, first.Reading, "</termNote>\n")
	if first.Rendering == "" {
		w.termFacts(first)
	}
	w.put("  </tig></langSet>\n")
	if first.Rendering != "" {
		w.put(`  <langSet xml:lang="en-US">`)
		for _, e := range group {
			w.element("<tig>\n    <term>", e.Rendering, "</term>\n")
			w.termFacts(e)
			w.put("  </tig>")
		}
		w.put("</langSet>\n")
	}
	w.put("</termEntry>\n")
	w.Written += len(group)
}

func (w *writer) termFacts(e Entry) {
	if e.State == Rejected {
		w.put(`    <termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote>`, "\n")
	}
	w.element(`    <descrip type="context">`, strings.TrimSpace(e.Example+" "+e.ExampleTranslation), "</descrip>\n")
	w.element(`    <admin type="source">`, e.Citation, "</admin>\n")
	for _, p := range []property{{"Translator", e.Translator}, {"Count", strconv.Itoa(e.Count)}, {"Score", score(e.Score)}, {"State", e.State}} {
		w.element("    <note>"+p.name+": ", p.value, "</note>\n")
	}
	w.element("    <note>", e.Note, "</note>\n")
}
