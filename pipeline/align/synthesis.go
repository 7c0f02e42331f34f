package align

import (
	"math/rand/v2"
	"slices"
	"strings"
)

// synthesis makes training texts like those that users bring: with the same paragraphs,
// others or none, with passages that only one side has, and now and then unrelated.
type synthesis struct {
	*rand.Rand
	// chapters are those that foreign passages come from.
	chapters []chapter
}

// pieces cuts a chapter into texts, mostly long ones and some of a few sentences.
func (s synthesis) pieces(rows []Row) (pieces [][]Row) {
	for len(rows) > 0 {
		n := 60 + s.IntN(340)
		if s.IntN(2) == 0 {
			n = 1 + s.IntN(1+s.IntN(40))
		}
		n = min(n, len(rows))
		pieces, rows = append(pieces, s.vary(slices.Clone(rows[:n]))), rows[n:]
	}
	return pieces
}

func (s synthesis) vary(rows []Row) []Row {
	switch form := s.Float64(); {
	case form < 0.05 && len(rows) > 3:
		rows = append(only(rows, 0), only(s.foreign(len(rows)), 1)...)
	case form < 0.1 && len(rows) > 10:
		at := s.IntN(2) * s.IntN(len(rows))
		rows = slices.Concat(rows[:at], only(s.foreign(1+s.IntN(40)), 0), only(s.foreign(1+s.IntN(40)), 1), rows[at:])
	case form < 0.14:
		rows = s.withGaps(rows, 0.3*s.Float64())
	case form < 0.58:
		rows = s.withGaps(rows, 0.002+0.05*s.Float64())
	}
	if s.IntN(8) == 0 {
		bare := strings.NewReplacer("「", "", "」", "", "『", "", "』", "")
		for k := range rows {
			rows[k].Source = bare.Replace(rows[k].Source)
		}
	}
	// The chances that each side keeps a paragraph break, and that the target adds one.
	forms := [][3]float64{{1, 1, 0}, {1, 1, 0}, {1, 0, 0}, {1, 0, 0}, {1, 0, 0}, {0, 0, 0}, {0, 1, 0}, {0.8, 0.9, 0.2 * s.Float64()}}
	form := forms[s.IntN(len(forms))]
	for k := range rows {
		row := &rows[k]
		row.SourceOpens = row.SourceOpens && s.Float64() < form[0]
		row.TargetOpens = row.TargetOpens && s.Float64() < form[1] || s.Float64() < form[2]
	}
	return rows
}

// withGaps starts a gap at each row with the given chance, and may add a preface.
func (s synthesis) withGaps(rows []Row, chance float64) (out []Row) {
	if len(rows) > 5 && s.IntN(2) == 0 {
		out = only(s.foreign(1+s.IntN(20)), min(1, s.IntN(4)))
	}
	lengths := []int{1, 1, 1, 1, 1, 2, 2, 3, 3, 4, 5, 6, 8, 16}
	for len(rows) > 0 {
		if s.Float64() < chance {
			n := min(len(rows), lengths[s.IntN(len(lengths))])
			if s.IntN(8) == 0 {
				out = append(out, only(s.foreign(n), s.IntN(2))...)
			} else {
				out, rows = append(out, only(rows[:n], s.IntN(2))...), rows[n:]
			}
		}
		if len(rows) > 0 {
			out, rows = append(out, rows[0]), rows[1:]
		}
	}
	return out
}

// foreign returns up to n rows from anywhere.
func (s synthesis) foreign(n int) []Row {
	rows := s.chapters[s.IntN(len(s.chapters))].rows
	start := s.IntN(max(1, len(rows)-n))
	return rows[start:min(len(rows), start+n)]
}

// only returns a copy of rows with the source alone (side 0) or the target alone.
func only(rows []Row, side int) []Row {
	rows = slices.Clone(rows)
	for k := range rows {
		if side == 0 {
			rows[k].Target = ""
		} else {
			rows[k].Source = ""
		}
	}
	return rows
}
