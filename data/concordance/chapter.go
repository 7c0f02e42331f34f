package concordance

import "zhengming/pipeline/text"

// Chapter is a source with its translations. It never changes.
type Chapter struct {
	ID, WorkID   int64
	Source       *Text
	Translations []*Translation
}

// Translation is a text with its links to a source.
type Translation struct {
	ID         int64
	Lang       text.Lang
	Translator string
	Text       *Text
	// Link i begins at the words source[i] and target[i]. Each has a last entry for the end.
	source, target []int32
}

// Link sets the translation's links from the byte offsets, in source and target, at
// which each begins. It is called once, before any search.
func (t *Translation) Link(source *Text, starts [][2]int) {
	if len(starts) == 0 {
		return
	}
	t.source, t.target = make([]int32, len(starts)+1), make([]int32, len(starts)+1)
	for i, start := range starts[1:] {
		t.source[i+1], t.target[i+1] = source.wordAt(start[0]), t.Text.wordAt(start[1])
	}
	t.source[len(starts)], t.target[len(starts)] = source.whole().End, t.Text.whole().End
}

// Aligned reports whether the translation has links yet.
func (t *Translation) Aligned() bool { return t.source != nil }

// OfSource returns both sides of the links that a run of the source touches.
func (t *Translation) OfSource(r Run) (source, target Run) { return across(t.source, t.target, r) }

// OfTarget returns both sides of the links that a run of the translation touches.
func (t *Translation) OfTarget(r Run) (source, target Run) {
	target, source = across(t.target, t.source, r)
	return source, target
}

func across(from, to []int32, r Run) (own, other Run) {
	if from == nil {
		return r, Run{}
	}
	first := holding(from, r.Start)
	end := first + 1
	for from[end] < r.End {
		end++
	}
	return Run{from[first], from[end]}, Run{to[first], to[end]}
}

// Scope is the part of a library that a search covers.
type Scope struct {
	Vocabulary *Vocabulary
	Chapters   []*Chapter
	// Translator, unless it is empty, keeps to what that translator has rendered.
	Translator string
}

// Has reports whether a translation of one of the scope's chapters is in the scope.
func (s Scope) Has(t *Translation) bool { return s.Translator == "" || t.Translator == s.Translator }

func (s Scope) hasEnglish(t *Translation) bool { return t.Lang == text.English && s.Has(t) }
