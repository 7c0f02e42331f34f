package library

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"zhengming/data"
	"zhengming/pipeline/text"
)

// maxGrowth is the most bytes that one correction may add.
const maxGrowth = 10_000

// wording is a stretch of the source or a translation, inside one sentence.
type wording struct {
	Side   int64
	Start  int
	Text   string
	Asides []text.Aside
}

func (w wording) span() text.Span { return text.Span{Start: w.Start, End: w.Start + len(w.Text)} }

func (e *editor) wordingOf(side int64, span text.Span) wording {
	doc := e.docs[side]
	w := wording{Side: side, Start: span.Start, Text: span.Of(doc.Text)}
	for _, aside := range doc.Asides {
		if within(span, aside.Span) {
			w.Asides = append(w.Asides, aside)
		}
	}
	return w
}

// within is Contains, except that an empty span at either end is outside.
func within(outer, inner text.Span) bool {
	return outer.Contains(inner) && inner.End > outer.Start && inner.Start < outer.End
}

// correctText rewords a sentence. Its links stay, with the terms whose words are still there.
func (e *editor) correctText(edit Edit) (string, error) {
	side, span := edit.side()
	if len(sentencesIn(e.docs[side], span)) != 1 {
		return "", cannot("Correct one sentence at a time.")
	}
	if err := e.sawText(side, span); err != nil {
		return "", err
	}
	old := e.wordingOf(side, span)
	typed, err := reworded(old.Text, edit.Text)
	if err != nil {
		return "", err
	}
	change := rewording{old, typed, difference(e.documentIDs[side], old, typed)}
	next := wording{Side: side, Start: old.Start, Text: typed}
	for _, aside := range old.Asides {
		if moved, kept := change.follow(aside.Span); kept {
			if opening, closing, printed := strings.Cut(aside.Of(e.docs[side].Text), aside.Label); printed && aside.Label != "" {
				aside.Label = strings.TrimSuffix(strings.TrimPrefix(moved.Shift(-old.Start).Of(typed), opening), closing)
			}
			aside.Span = moved
			next.Asides = append(next.Asides, aside)
		}
	}
	next.Asides = apart(next.Asides, func(a text.Aside) text.Span { return a.Span })
	if side == theSource {
		return "Corrected the text", e.correctSource(change, next)
	}
	return "Corrected the translation", e.correctTranslation(change, next)
}

// reworded returns what was typed, with the white space that stood around the old sentence.
func reworded(old, typed string) (string, error) {
	typed = strings.TrimSpace(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(typed))
	switch words := strings.TrimSpace(old); {
	case typed == "":
		return "", cannot("A sentence cannot be emptied. Join it to its neighbour, then delete its words there.")
	case typed == words:
		return "", cannot("The sentence is as it was.")
	case !utf8.ValidString(typed) || strings.ContainsRune(typed, 0):
		return "", cannot("That holds something which is not text.")
	case len(typed) > len(words)+maxGrowth:
		return "", cannot("That is too long for a correction. Upload the text again with the passage in it.")
	default:
		lead := len(old) - len(strings.TrimLeftFunc(old, unicode.IsSpace))
		return old[:lead] + typed + old[lead+len(words):], nil
	}
}

// difference returns the shortest correction that turns old into typed, widened by a
// character if either side would be empty.
func difference(documentID int64, old wording, typed string) data.Correction {
	a, b := []rune(old.Text), []rune(typed)
	same, sameAtEnd := 0, 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	for same+sameAtEnd < min(len(a), len(b)) && a[len(a)-1-sameAtEnd] == b[len(b)-1-sameAtEnd] {
		sameAtEnd++
	}
	if same+sameAtEnd == min(len(a), len(b)) && same > 0 {
		same--
	} else if same+sameAtEnd == min(len(a), len(b)) {
		sameAtEnd--
	}
	return data.Correction{DocumentID: documentID, Start: old.Start + len(string(a[:same])),
		Removed: len(string(a[same : len(a)-sameAtEnd])), Inserted: len(string(b[same : len(b)-sameAtEnd]))}
}

// rewording is a correction with the sentence before and after it.
type rewording struct {
	old   wording
	typed string
	data.Correction
}

// follow finds a span again after the correction: by its words if they are still
// there, and else by its ends, if the correction lay inside it.
func (r rewording) follow(span text.Span) (moved text.Span, kept bool) {
	start, startKept := r.Move(span.Start)
	end, endKept := r.Move(span.End)
	if !span.Overlaps(r.Before()) || !r.old.span().Contains(span) {
		return text.Span{Start: start, End: end}, startKept && endKept
	}
	near := text.Span{Start: min(span.Start, r.Start), End: max(end, r.After().End)}.Shift(-r.old.Start)
	words, within := span.Shift(-r.old.Start).Of(r.old.Text), near.Of(r.typed)
	// Of several occurrences, take the one with as many before it as this had.
	at := 0
	for range strings.Count(r.old.Text[near.Start:span.Start-r.old.Start], words) + 1 {
		i := strings.Index(within[at:], words)
		if i < 0 {
			return text.Span{Start: start, End: end}, span.Contains(r.Before())
		}
		at += i + len(words)
	}
	return text.Span{Start: at - len(words), End: at}.Shift(r.old.Start + near.Start), true
}

// apart puts things in order, and drops any that overlaps the one before.
func apart[T any](things []T, span func(T) text.Span) []T {
	slices.SortStableFunc(things, func(a, b T) int { return span(a).Start - span(b).Start })
	end := 0
	return slices.DeleteFunc(things, func(thing T) bool {
		if span(thing).Start < end {
			return true
		}
		end = span(thing).End
		return false
	})
}

// reword writes next in place of old, and moves all that follows.
func (e *editor) reword(old, next wording) error {
	c := difference(e.documentIDs[old.Side], old, next.Text)
	if crossed, err := e.tx.LinksEndInside(e.Chapter, c); err != nil {
		return err
	} else if crossed {
		return cannot("A link ends in the middle of this change. Correct the words on each side of it separately.")
	}
	move := func(span text.Span) text.Span {
		span.Start, _ = c.Move(span.Start)
		span.End, _ = c.Move(span.End)
		return span
	}
	doc := *e.docs[old.Side]
	doc.Text = doc.Text[:old.Start] + next.Text + doc.Text[old.span().End:]
	doc.Sentences = slices.Clone(doc.Sentences)
	for i := range doc.Sentences {
		doc.Sentences[i].Span = move(doc.Sentences[i].Span)
	}
	asides := slices.Clone(next.Asides)
	for _, aside := range doc.Asides {
		if !within(old.span(), aside.Span) {
			aside.Span = move(aside.Span)
			asides = append(asides, aside)
		}
	}
	slices.SortStableFunc(asides, func(a, b text.Aside) int { return a.Start + a.End - b.Start - b.End })
	doc.Asides = apart(asides, func(a text.Aside) text.Span { return a.Span })
	e.docs[old.Side], e.before.Wording, e.after.Wording = &doc, &old, &next
	if err := e.tx.ReviseDocument(c.DocumentID, &doc); err != nil {
		return err
	}
	return e.tx.AddCorrection(e.Chapter, c)
}
