package data

import "zhengming/pipeline/text"

// TermSummary is a term with its counts in a filter's places.
type TermSummary struct {
	ID int64
	// Form is the first of Forms: the commonest in a traditional text, if it is in any.
	Form    string
	LangTag string
	Forms   []Form
	Reading string
	// Corrected is set if the reading is a user's.
	Corrected bool
	// Type is empty only for a term that a user added without one.
	Type  text.TermType
	State State
	Note  string
	// Count is of mentions or, under a filter on translations, of the places that those translate.
	Count int
	Score float64
	// Renderings are the English ones: the preferred one, then the commonest first.
	Renderings []Rendering
	// Omitted are the places where a translator used a pronoun or left the term out.
	Omitted []Use
	// Modern are its wordings in modern Chinese, the commonest first.
	Modern []Spelling
}

// Form is one way in which a term is written.
type Form struct {
	Written, LangTag string
	Count            int
}

// Rendering is one English wording of a term, in all its spellings.
type Rendering struct {
	ID int64
	// Wording is the user's spelling, or else a common one, in pinyin if it can be.
	Wording    string
	SpellingID int64
	// Spellings are the commonest first.
	Spellings []Spelling
	// Kind is that of most of its uses, and empty if it has none.
	Kind      text.RenderingKind
	State     State
	Preferred bool
	// Credits are what users have entered of it, whether or not a text has it.
	Credits []Credit
	Count   int
	Score   float64
	// Uses are in the library's order. A translation may have several.
	Uses []Use
}

// Spelling is a wording exactly as it stands, with how often.
type Spelling struct {
	ID      int64
	Wording string
	Count   int
}

// Use is a number of places where one translation has one spelling.
type Use struct {
	Translation *Shelved
	SpellingID  int64
	Wording     string
	Count       int
	// Score is the mean of the places' scores.
	Score float64
}

// Rendering returns the term's rendering with that ID, if it has it.
func (t TermSummary) Rendering(id int64) (Rendering, bool) {
	for _, r := range t.Renderings {
		if r.ID == id {
			return r, true
		}
	}
	return Rendering{}, false
}

// UsesByTranslator groups the rendering's uses by Shelved.By.
func (r Rendering) UsesByTranslator() map[string][]Use {
	groups := map[string][]Use{}
	for _, use := range r.Uses {
		groups[use.Translation.By] = append(groups[use.Translation.By], use)
	}
	return groups
}

// CountOf adds up the places of uses.
func CountOf(uses []Use) (count int) {
	for _, use := range uses {
		count += use.Count
	}
	return count
}

// SpellingsOf adds up uses by their spelling, the commonest first.
func SpellingsOf(uses []Use) (spellings []Spelling) {
	for _, use := range uses {
		spellings = addCount(spellings, use.SpellingID, use.Wording, use.Count)
	}
	return commonestFirst(spellings)
}
