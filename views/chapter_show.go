package views

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"zhengming/data"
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
		{"confirmed", cell.Confirmed}, {"doubtful", cell.Doubtful()}, {"omitted", cell.Omitted},
		{"added", cell.Source.Empty()}, {"current", cell.Current},
	} {
		if state.on {
			class += " " + state.name
		}
	}
	return class
}

func doubtLabel(score float64) string {
	if score < 0.01 {
		return "To check"
	}
	return fmt.Sprintf("To check: %d%% sure", int(score*100))
}

// readerAddresses tell the reader's script where to ask, and whether it may edit.
func readerAddresses(ctx context.Context, chapterID int64) templ.Attributes {
	addresses := templ.Attributes{"data-part": urls.ChapterPart(chapterID)}
	if editing(ctx) {
		addresses["data-edit"] = urls.ChapterEdit(chapterID)
		addresses["data-undo"], addresses["data-redo"] = urls.ChapterUndo(chapterID), urls.ChapterRedo(chapterID)
	}
	return addresses
}

// partState is what the script must know of the chapter as a part shows it.
func partState(r *library.Reading) templ.Attributes {
	state := templ.Attributes{"data-revision": fmt.Sprint(r.Revision), "data-message": r.Message, "data-whole": r.Whole}
	for way, decisions := range map[string][]data.Decision{"undo": r.Undo, "redo": r.Redo} {
		for _, decision := range decisions {
			state["data-"+way], state["data-"+way+"-summary"] = fmt.Sprint(decision.ID), decision.Summary
		}
	}
	if r.Run.State.Active() {
		state["data-events"] = urls.RunEvents(r.Run.ID)
	}
	return state
}

// spellingsOf lists the first few spellings of a rendering, the commonest first.
func spellingsOf(rendering data.Rendering) string {
	spellings := []string{rendering.Wording}
	for _, use := range rendering.Uses {
		if len(spellings) < 3 && !slices.ContainsFunc(spellings, func(s string) bool { return strings.EqualFold(s, use.Wording) }) {
			spellings = append(spellings, use.Wording)
		}
	}
	return strings.Join(spellings, ", ")
}
