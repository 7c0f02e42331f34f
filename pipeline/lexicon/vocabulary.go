package lexicon

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"zhengming/pipeline/hanzi"
	"zhengming/pipeline/text"
)

// ID numbers a token of one vocabulary.
type ID uint16

// Unknown is the ID of every token that training did not see. It has no entries.
const Unknown ID = 0

// Vocabulary is the tokens of one side of a table: folded characters, or English stems.
type Vocabulary struct {
	chinese bool
	tokens  []string
	counts  []float32
	total   float32
	alone   []float32
	ids     map[string]ID
}

func newVocabulary(chinese bool, tokens []string, counts []float32) *Vocabulary {
	v := &Vocabulary{chinese: chinese, tokens: tokens, counts: counts, ids: make(map[string]ID, len(tokens))}
	for id, token := range tokens {
		v.ids[token] = ID(id)
		v.total += counts[id]
	}
	return v
}

// Len is one more than the highest ID.
func (v *Vocabulary) Len() int { return len(v.tokens) }

// Char returns the ID of a character in either script.
func (v *Vocabulary) Char(r rune) ID { return v.ids[string(hanzi.Fold(r))] }

// Stem returns the ID of a stem as Stem gives it.
func (v *Vocabulary) Stem(stem string) ID { return v.ids[stem] }

// Token returns the folded character or the stem.
func (v *Vocabulary) Token(id ID) string { return v.tokens[id] }

// Count is how often training saw the token.
func (v *Vocabulary) Count(id ID) float32 { return v.counts[id] }

// Frequency is the token's share of the training text, and never zero.
func (v *Vocabulary) Frequency(id ID) float32 { return (v.counts[id] + 1) / (v.total + 1) }

// Alone is the probability that the token has no counterpart, or one that the table lacks.
func (v *Vocabulary) Alone(id ID) float32 { return max(0, v.alone[id]) }

// Tokens yields each character or word of s with its ID. A pinyin name written as one
// word (Xiangru) gives a token for each syllable, all with the word's span.
func (v *Vocabulary) Tokens(s string) iter.Seq2[text.Span, ID] {
	return func(yield func(text.Span, ID) bool) {
		for span, token := range tokens(s, v.chinese) {
			id := v.ids[token]
			var parts []string
			if id == Unknown && !v.chinese && capitalised(span.Of(s)) {
				parts = syllables(key(span.Of(s)))
			}
			for _, part := range parts {
				if !yield(span, v.ids[Stem(part)]) {
					return
				}
			}
			if parts == nil && !yield(span, id) {
				return
			}
		}
	}
}

// tokens yields the folded characters or the stems of s.
func tokens(s string, chinese bool) iter.Seq2[text.Span, string] {
	return func(yield func(text.Span, string) bool) {
		if !chinese {
			for span := range Words(s) {
				if !yield(span, Stem(span.Of(s))) {
					return
				}
			}
			return
		}
		for at, r := range s {
			if !hanzi.IsHan(r) {
				continue
			}
			span := text.Span{Start: at, End: at + utf8.RuneLen(r)}
			token := span.Of(s)
			if folded := hanzi.Fold(r); folded != r {
				token = string(folded)
			}
			if !yield(span, token) {
				return
			}
		}
	}
}

func capitalised(word string) bool {
	r, _ := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(r)
}

// collectVocabulary numbers the tokens of texts, the commonest first, and leaves their
// counts at zero. A word that is only ever a pinyin name gives way to its syllables.
func collectVocabulary(texts []string, chinese bool) *Vocabulary {
	seen, names := map[string]int{}, map[string]int{}
	for _, s := range texts {
		for span, token := range tokens(s, chinese) {
			seen[token]++
			if word := span.Of(s); !chinese && capitalised(word) {
				if parts := syllables(key(word)); len(parts) > 1 {
					names[token]++
					for _, part := range parts {
						seen[Stem(part)]++
					}
				}
			}
		}
	}
	maps.DeleteFunc(seen, func(token string, n int) bool { return 10*names[token] > 9*n })
	sorted := slices.SortedFunc(maps.Keys(seen), func(a, b string) int { return cmp.Or(seen[b]-seen[a], strings.Compare(a, b)) })
	sorted = append([]string{Unknown: ""}, sorted[:min(len(sorted), maxTokens)]...)
	return newVocabulary(chinese, sorted, make([]float32, len(sorted)))
}

const maxTokens = 1<<16 - 2
