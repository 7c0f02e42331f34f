package views

import (
	"fmt"

	"zhengming/library"
	"zhengming/pipeline/text"
	"zhengming/web/urls"
)

func termTypes() []string {
	var names []string
	for _, t := range text.TermTypes() {
		names = append(names, string(t))
	}
	return names
}

// placeOf is the offset that a reading was opened at.
func placeOf(r *library.Reading) int {
	if r.At == nil {
		return 0
	}
	return r.At.Source
}

// partAt is the address of an offset, with the same columns.
func partAt(r *library.Reading, offset int) string {
	return urls.ChapterView(r.Chapter.ID, urls.View{At: offset, With: r.With, Whole: r.Whole})
}

func spanValue(s text.Span) string { return fmt.Sprint(s.Start, s.End) }

func linkClass(cell *library.Cell) string {
	class := "reader-link"
	for _, state := range []struct {
		name string
		on   bool
	}{
		{"confirmed", cell.Confirmed}, {"doubtful", cell.Doubtful()}, {"omitted", cell.Target.Empty()},
		{"added", cell.Source.Empty()}, {"current", cell.Current},
	} {
		if state.on {
			class += " " + state.name
		}
	}
	return class
}

func doubtLabel(score float64) string { return fmt.Sprintf("To check: %d%% sure", int(score*100)) }
