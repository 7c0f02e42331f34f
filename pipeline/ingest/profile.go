package ingest

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"zhengming/pipeline/hanzi"
	"zhengming/pipeline/text"
)

// column is what a sample of its cells shows of a column.
type column struct {
	index   int
	heading string
	role    role
	census
	// rows counts the rows sampled, and the next two those with a cell in each language.
	rows, chinese, english int
	distinct               map[string]bool
}

// profile reads each column until it has met a thousand different cells.
func profile(headings []string, rows []row) []*column {
	width := len(headings)
	for _, r := range rows {
		width = max(width, len(r.cells))
	}
	profiles := make([]*column, width)
	for i := range profiles {
		heading := row{cells: headings}.cell(i)
		p := &column{index: i, heading: heading, role: roleOf(heading), distinct: map[string]bool{}}
		for _, r := range rows {
			if len(p.distinct) == 1000 {
				break
			}
			p.rows++
			p.sample(r.cell(i))
		}
		profiles[i] = p
	}
	return profiles
}

func (p *column) sample(cell string) {
	if cell == "" || p.role > modernRole {
		return
	}
	p.distinct[cell] = true
	c := count(cell)
	p.han, p.latin, p.particles = p.han+c.han, p.latin+c.latin, p.particles+c.particles
	switch {
	case c.han > 0 && 4*c.han >= c.latin:
		p.chinese++
	case c.latin > c.other:
		p.english++
	}
}

// lang goes by cells, so that a few long ones cannot outvote the rest.
func (p *column) lang() text.Lang {
	switch {
	case p.chinese+p.english == 0:
		return ""
	case p.english > p.chinese:
		return text.English
	case p.modern():
		return text.Modern
	default:
		return text.Classical
	}
}

func (p *column) namesTypes() bool {
	for cell := range p.distinct {
		if termType(cell) == "" {
			return false
		}
	}
	return len(p.distinct) > 0
}

// likeness is near 1 for a column as varied as the source and about as long as its translation would be.
func (p *column) likeness(source *column) float64 {
	variety := min(1, float64(len(p.distinct)*source.chinese)/float64(len(source.distinct)*p.english))
	perCharacter := float64(p.latin*source.chinese) / float64(max(1, source.han*p.english))
	return variety * min(1, perCharacter/2.5, 9/perCharacter)
}

// spells reports whether nearly every cell is the pinyin of the Chinese beside it.
func (p *column) spells(rows []row, source int) bool {
	cells, spelled := 0, 0
	for _, r := range rows[:min(len(rows), 200)] {
		if r.cell(p.index) != "" {
			cells++
			spelled += bit(isPinyin(toneless(r.cell(p.index)), []rune(r.cell(source))))
		}
	}
	return 10*spelled >= 8*cells
}

func isPinyin(letters string, term []rune) bool {
	for _, r := range term {
		readings := slices.Clone(hanzi.Readings(r))
		slices.SortFunc(readings, func(a, b string) int { return len(b) - len(a) })
		i := slices.IndexFunc(readings, func(reading string) bool { return strings.HasPrefix(letters, toneless(reading)) })
		if i < 0 {
			return false
		}
		letters = letters[len(toneless(readings[i])):]
	}
	return letters == ""
}

func toneless(str string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == 'v':
			return 'u'
		case 'a' <= r && r <= 'z':
			return r
		}
		return -1
	}, strings.ToLower(norm.NFD.String(str)))
}
