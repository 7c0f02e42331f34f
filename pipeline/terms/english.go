package terms

import (
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"zhengming/pipeline/lexicon"
	"zhengming/pipeline/roman"
	"zhengming/pipeline/text"
)

// shape is what a token looks like.
type shape = key

const (
	mark     shape = iota // punctuation, or a possessive ending
	article               // the, a, an
	of                    // of
	function              // another word of grammar
	number
	lower
	// capital is a capitalised word that is English, or that the translation also has in lower case.
	capital
	// foreign is a word that looks romanised.
	foreign
)

// word is what is known of one spelling in a translation.
type word struct {
	id    int
	text  string
	shape shape
	roman roman.Word
	// stem is the hash of the last part's stem. lexical is that of the letters, and ending that
	// of the last three; those two are the same for all foreign words, and for all numbers.
	stem, lexical, ending key
	// These are set by classify. common marks a word of everyday English, and habit says how often
	// the labelled corpus has it in a rendering, and of which type.
	class, habit key
	common       bool
	// parts are the first and last hyphenated parts in the lexicon.
	parts [2]lexicon.ID
	// passages counts the passages that have the word.
	passages int
}

func (w *word) capitalised() bool {
	r, _ := utf8.DecodeRuneInString(w.text)
	return unicode.IsUpper(r)
}

// named reports whether the word may be a romanisation. "He", "To" and "An" may.
func (w *word) named() bool {
	return w.shape == foreign || w.shape >= function && w.capitalised() || w.text == "A"
}

type token struct {
	*word
	// Span lies in the plain text.
	text.Span
	// opens is set on the first word of a sentence or quotation; bracketed, inside brackets.
	opens, bracketed bool
}

// english is an English document as it reads, token by token.
type english struct {
	plain  text.Plain
	tokens []token
	words  []*word
	// edge stands beyond either end.
	edge token
}

// longestBracket is how many tokens a bracket is taken to run for if it is never closed.
const longestBracket = 25

func readEnglish(doc *text.Document, table *lexicon.Table) *english {
	e := &english{plain: doc.Plain(doc.Whole())}
	e.tokens = make([]token, 0, len(e.plain.Text)/4)
	known := map[string]*word{}
	intern := func(spelling string) *word {
		w := known[spelling]
		if w == nil {
			w = newWord(spelling, len(e.words), table)
			known[spelling], e.words = w, append(e.words, w)
		}
		return w
	}
	e.edge.word = intern(".")
	opens, bracket := true, 0
	for span := range tokenise(e.plain.Text) {
		w := intern(span.Of(e.plain.Text))
		e.tokens = append(e.tokens, token{word: w, Span: span, opens: opens, bracketed: bracket > 0})
		switch bracket--; w.text {
		case "(", "[":
			bracket = longestBracket
		case ")", "]":
			bracket = 0
		case ".", "!", "?", ":", "“", "‘", `"`:
			opens = true
		default:
			opens = opens && w.shape == mark
		}
	}
	return e
}

func newWord(spelling string, id int, table *lexicon.Table) *word {
	w := &word{id: id, text: spelling, roman: roman.Parse(spelling)}
	first, _ := utf8.DecodeRuneInString(spelling)
	letters := w.roman.Letters
	switch {
	case !isWordRune(first):
		letters = "'"
		if !roman.IsApostrophe(first) {
			letters = string(first)
		}
		w.roman = roman.Word{}
	case len(letters) <= 2 && unicode.IsDigit(first) || letters == "":
		w.shape, letters = number, spelling
	default:
		w.shape = shapeOf(w, table)
	}
	w.stem, w.lexical, w.ending = hashString(letters), hashString(letters), hashString(letters[max(0, len(letters)-3):])
	if w.shape == foreign || w.shape == number {
		w.lexical, w.ending = w.shape, w.shape
	}
	if w.shape == mark || w.shape == foreign {
		return w
	}
	for part := range lexicon.Words(spelling) {
		stem := lexicon.Stem(part.Of(spelling))
		w.stem, w.parts[bit(part.Start > 0)] = hashString(stem), table.Target.Stem(stem)
	}
	return w
}

func shapeOf(w *word, table *lexicon.Table) shape {
	lowered := strings.ToLower(w.text)
	switch {
	case lowered == "the" || lowered == "a" || w.text == "an":
		return article
	case lowered == "of":
		return of
	case isFunctionWord(lowered):
		return function
	case w.capitalised() && w.roman.Plausible() && !isEnglishTitle(lowered):
		return foreign
	case w.capitalised():
		return capital
	case len(w.roman.Letters) > 5 && table.Target.Stem(lexicon.Stem(w.text)) == lexicon.Unknown && w.roman.Plausible():
		return foreign
	}
	return lower
}

func (e *english) at(i int) *token {
	if i < 0 || i >= len(e.tokens) {
		return &e.edge
	}
	return &e.tokens[i]
}

// runOf returns the tokens that start inside a span of the document.
func (e *english) runOf(stored text.Span) run {
	s := e.plain.Find(stored)
	before := func(offset int) int {
		return sort.Search(len(e.tokens), func(i int) bool { return e.tokens[i].Start >= offset })
	}
	return run{before(s.Start), before(s.End)}
}

// trimmed returns all the tokens but a leading article and the marks at either end.
func (e *english) trimmed() run {
	r := run{0, len(e.tokens)}.trim(func(i int) bool { return e.tokens[i].shape == mark })
	if r.len() > 1 && e.tokens[r.from].shape == article {
		r.from++
	}
	return r
}

func (e *english) pairing(r run, kind text.RenderingKind, score float32) text.Pairing {
	s := text.Span{Start: e.tokens[r.from].Start, End: e.tokens[r.to-1].End}
	return text.Pairing{Span: e.plain.Stored(s), Rendering: s.Of(e.plain.Text), Kind: kind, Score: float64(score)}
}

// letters returns some tokens without their case, marks and spacing.
func (e *english) letters(r run) string {
	if r.len() == 1 {
		return e.tokens[r.from].spelling()
	}
	var letters strings.Builder
	for _, t := range e.tokens[r.from:r.to] {
		letters.WriteString(t.spelling())
	}
	return letters.String()
}

// wording is the key under which spans with the same letters are one rendering.
func (e *english) wording(r run) key { return hashString(e.letters(r)) }

func (w *word) spelling() string {
	if w.shape == number {
		return w.text
	}
	return w.roman.Letters
}
