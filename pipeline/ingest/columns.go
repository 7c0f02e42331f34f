package ingest

import (
	"cmp"
	"slices"
	"strings"

	"zhengming/pipeline/text"
)

// columns says where a table keeps each thing.
type columns struct {
	source  int
	targets []targetColumn
	// others has the first column of each role that is not text.
	others map[role]int
	// ofTerms says that the source is headed as a glossary's is.
	ofTerms bool
	// width is how many cells a row should have at most.
	width int
	// rows leaves out titles and headings.
	rows []row
}

type targetColumn struct {
	index      int
	lang       text.Lang
	translator string
}

// value returns a row's cell in the column of a role, or "".
func (c *columns) value(r row, of role) string {
	if i, ok := c.others[of]; ok {
		return r.cell(i)
	}
	return ""
}

// findColumns returns nil for a table that has no Chinese column.
func findColumns(t *table) *columns {
	headings, rows := t.headings, t.rows
	if headings == nil {
		headings, rows = splitHeader(rows)
	}
	profiles := profile(headings, rows)
	source := sourceColumn(profiles)
	if source == nil {
		return nil
	}
	c := &columns{source: source.index, ofTerms: source.role == termRole, others: map[role]int{}, width: len(headings), rows: rows}
	for _, p := range slices.Backward(profiles) {
		if p.role != unknown && !p.role.text() {
			c.others[p.role] = p.index
		}
	}
	c.findTargets(profiles, source, headings != nil)
	if headings == nil {
		c.dropTitles()
		c.width = usualWidth(c.rows)
	}
	return c
}

// splitHeader finds the row of headings, below any titles.
func splitHeader(rows []row) (headings []string, body []row) {
	bilingual := 0
	for i, r := range rows[:min(len(rows), 20)] {
		known, chinese := 0, 0
		for _, cell := range r.cells {
			if roleOf(cell) != unknown {
				known++
			} else if count(cell).han > 0 {
				chinese++
			}
		}
		named := slices.ContainsFunc(r.cells, func(cell string) bool { return roleOf(cell).text() })
		if named && known > chinese && (r.filled() > 1 || usualWidth(rows) == 1) {
			repeat := func(other row) bool { return slices.Equal(other.cells, r.cells) }
			return r.cells, slices.DeleteFunc(slices.Clone(rows[i+1:]), repeat)
		}
		if chinese > 0 && r.filled() > 1 {
			if bilingual++; bilingual > 1 { // one such row may be a title; two are data
				break
			}
		}
	}
	return nil, rows
}

// sourceColumn prefers a heading, then a language that is not modern, then the column that repeats itself least.
func sourceColumn(profiles []*column) *column {
	var best *column
	rank := func(p *column) []int {
		return []int{bit(p.role == sourceRole || p.role == termRole), bit(p.lang() == text.Classical), 4 * len(p.distinct) / (p.rows + 1)}
	}
	for _, p := range profiles {
		if p.lang().Chinese() && p.role < modernRole && (best == nil || slices.Compare(rank(p), rank(best)) > 0) {
			best = p
		}
	}
	return best
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

// findTargets takes the columns headed as translations or, failing those, the ones that read as such.
func (c *columns) findTargets(profiles []*column, source *column, headed bool) {
	var unnamed []*column
	for _, p := range profiles {
		lang := p.lang()
		switch {
		case p == source, lang == "":
		case p.role.text() && lang == text.English:
			_, qualifier := splitHeading(p.heading)
			if langOf(qualifier) != "" || among(headingKey(qualifier), "english us uk unitedstates unitedkingdom") {
				qualifier = ""
			}
			c.targets = append(c.targets, targetColumn{p.index, lang, qualifier})
		case p.role == modernRole, p.role == targetRole, p.role == unknown && lang == text.Modern:
			c.targets = append(c.targets, targetColumn{p.index, text.Modern, ""})
		case p.role == unknown && p.namesTypes():
			c.claim(typeRole, p)
		case p.role == unknown && lang == text.English:
			unnamed = append(unnamed, p)
		}
	}
	if len(unnamed) == 0 || slices.ContainsFunc(c.targets, func(t targetColumn) bool { return t.lang == text.English }) {
		return
	}
	if i := slices.IndexFunc(unnamed, func(p *column) bool { return p.spells(c.rows, source.index) }); i >= 0 && len(unnamed) > 1 {
		c.claim(readingRole, unnamed[i])
		unnamed = slices.Delete(unnamed, i, i+1)
	}
	// A translation has a length and a variety to match its source, where a label has not.
	best := slices.MaxFunc(unnamed, func(a, b *column) int { return cmp.Compare(a.likeness(source), b.likeness(source)) }).likeness(source)
	unnamed = slices.DeleteFunc(unnamed, func(p *column) bool { return p.likeness(source) < 0.4*best })
	if !headed { // the others may be comments, as in OmegaT's glossaries
		distance := func(p *column) int { return max(p.index-source.index, source.index-p.index) }
		unnamed = []*column{slices.MinFunc(unnamed, func(a, b *column) int { return distance(a) - distance(b) })}
	}
	for _, p := range unnamed {
		c.targets = append(c.targets, targetColumn{p.index, text.English, p.heading})
	}
}

func (c *columns) claim(as role, p *column) {
	if _, taken := c.others[as]; !taken {
		c.others[as] = p.index
	}
}

// dropTitles drops the rows above the data of a table whose headings, if it has any, are not known.
func (c *columns) dropTitles() {
	for len(c.rows) > 1 {
		r := c.rows[0]
		source := r.cell(c.source)
		alone := r.filled() == 1 && !strings.ContainsAny(source, "。！？") && len(c.targets) > 0 && (len(r.cells) == 1 || c.rows[1].number > r.number+1)
		misfit := slices.ContainsFunc(c.targets, func(t targetColumn) bool {
			cell := count(r.cell(t.index))
			return t.lang == text.English && cell.han > 0 && cell.latin == 0
		})
		// Chinese in the English column alone is a swapped row, which must be reported.
		if chinese := count(source).han > 0; !alone && chinese != misfit {
			return
		}
		c.rows = c.rows[1:]
	}
}

func usualWidth(rows []row) int {
	seen, usual := map[int]int{}, 0
	for _, r := range rows {
		n := len(r.cells)
		if seen[n]++; seen[n] > seen[usual] {
			usual = n
		}
	}
	return usual
}

// check refuses a row that cannot be what its columns are.
func (c *columns) check(t *table, r row) error {
	if t.delimiter != 0 && t.delimiter != '\t' && len(r.cells) > c.width && (row{cells: r.cells[c.width:]}).filled() > 0 {
		return t.badRow(r.number, "has %d cells where %d are expected. Put quotation marks round a cell that holds “%c”.", len(r.cells), c.width, t.delimiter)
	}
	if source := count(r.cell(c.source)); source.han == 0 && source.latin+source.other > 0 {
		return t.badRow(r.number, "has %s where the Chinese should be. Mend or remove that %s.", excerpt(r.cell(c.source)), t.unit)
	}
	return nil
}
