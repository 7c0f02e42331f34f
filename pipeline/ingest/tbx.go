package ingest

import (
	"context"
	"maps"
	"slices"
	"strings"

	"zhengming/pipeline/text"
)

// tbxTerm is a term with what its entry says of it, by heading.
type tbxTerm struct {
	text  string
	facts map[string]string
}

// readTBX reads TBX 2008 and version 3. It makes a row for each Chinese term of an
// entry with each of its English terms, or alone if there is none.
func readTBX(ctx context.Context, o *opened, t *table) error {
	codes := languageCodes{}
	t.headings = []string{"term", "english"}
	err := o.walkText(ctx, func(x *xmlReader, _ element) {
		x.find(func(element) {
			line, facts := x.line(), map[string]string{}
			terms := map[text.Lang][]tbxTerm{}
			tbxLevel(x, facts, func(section element) {
				code := section.attr("lang")
				codes[code] = true
				tbxLevel(x, map[string]string{}, func(element) {
					term := tbxTerm{facts: map[string]string{}}
					tbxLevel(x, term.facts, func(element) { term.text = x.text() }, "term")
					terms[langOf(code)] = append(terms[langOf(code)], term)
				}, "tig", "ntig", "termSec")
			}, "langSet", "langSec")
			if !t.addEntry(line, facts, terms) {
				x.err = o.tooMuchText()
			}
		}, "termEntry", "conceptEntry")
	})
	t.lack = codes.lack("entries")
	return err
}

// tbxLevel gathers the facts of one level of an entry, and visits the levels below it.
func tbxLevel(x *xmlReader, facts map[string]string, below func(element), names ...string) {
	x.content(func(e element) {
		switch kind := e.attr("type"); {
		case slices.Contains(names, e.name()):
			below(e)
		case strings.HasSuffix(e.name(), "Grp") && e.name() != "transacGrp":
			tbxLevel(x, facts, below, names...)
		case e.name() == "note", kind == "definition":
			note := strings.TrimSpace(x.text())
			if label, value, ok := strings.Cut(note, ": "); ok && roleOf(label) != unknown && !roleOf(label).text() {
				facts[strings.ToLower(label)] = value
			} else {
				facts["note"] = strings.TrimSpace(facts["note"] + "\n" + note)
			}
		case kind == "subjectField":
			facts["type"] = x.text()
		case kind == "pronunciation":
			facts["reading"] = x.text()
		case kind == "administrativeStatus", kind == "normativeAuthorization", e.name() == "administrativeStatus":
			if status := x.text(); strings.Contains(status, "deprecated") || strings.Contains(status, "superseded") {
				facts["state"] = "rejected"
			}
		}
	}, nil)
}

// addEntry reports false for an entry that would make more rows than any glossary has.
func (t *table) addEntry(line int, facts map[string]string, terms map[text.Lang][]tbxTerm) bool {
	chinese, english := terms[text.Classical], terms[text.English]
	if len(chinese) == 0 {
		chinese = terms[text.Modern]
	}
	if len(english) == 0 {
		english = []tbxTerm{{}}
	}
	if len(t.rows)+len(chinese)*len(english) > 1<<20 {
		return false
	}
	for _, term := range chinese {
		for _, rendering := range english {
			cells := []string{term.text, rendering.text}
			for _, level := range []map[string]string{facts, term.facts, rendering.facts} {
				for _, heading := range slices.Sorted(maps.Keys(level)) {
					cells = t.set(cells, heading, level[heading])
				}
			}
			t.add(line, cells)
		}
	}
	return true
}
