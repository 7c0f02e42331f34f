package concordance

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// token is one word of a text: the number of its written form, then two flags.
type token uint32

const (
	pauseBefore token = 1 << iota
	hyphenAfter
	flagBits = iota
)

func (t token) form() int { return int(t >> flagBits) }

// rank is a key's place in dictionary order. Forms that match each other share one.
type rank int32

// Vocabulary is the words of all the texts read up to some moment. It never changes.
type Vocabulary struct {
	forms []string
	ranks []rank   // by form
	keys  []string // by rank
}

func (v *Vocabulary) rank(t token) rank { return v.ranks[t.form()] }

// find returns the rank of a key, and whether any key begins with it.
func (v *Vocabulary) find(key string) (r rank, found, begun bool) {
	i, found := slices.BinarySearch(v.keys, key)
	return rank(i), found, i < len(v.keys) && strings.HasPrefix(v.keys[i], key)
}

// spell writes tokens as their text has them, less its punctuation.
func (v *Vocabulary) spell(tokens []token) string {
	var out strings.Builder
	for i, t := range tokens {
		form := v.forms[t.form()]
		first, _ := utf8.DecodeRuneInString(form)
		switch {
		case i == 0, isCharacter(first), !isLetter(first):
		case tokens[i-1]&hyphenAfter != 0:
			out.WriteByte('-')
		default:
			out.WriteByte(' ')
		}
		out.WriteString(form)
	}
	return out.String()
}

// grown returns the vocabulary of forms, which begin with those of v.
func (v *Vocabulary) grown(forms []string) *Vocabulary {
	type entry struct {
		key  string
		form int
	}
	var added []entry
	for form := len(v.forms); form < len(forms); form++ {
		added = append(added, entry{keyOf(forms[form]), form})
	}
	slices.SortFunc(added, func(a, b entry) int { return strings.Compare(a.key, b.key) })

	next := &Vocabulary{forms: forms, ranks: make([]rank, len(forms)), keys: make([]string, 0, len(v.keys)+len(added))}
	place := func(key string) rank {
		if n := len(next.keys); n == 0 || next.keys[n-1] != key {
			next.keys = append(next.keys, key)
		}
		return rank(len(next.keys) - 1)
	}
	moved := make([]rank, 0, len(v.keys))
	for len(added) > 0 || len(moved) < len(v.keys) {
		if len(added) == 0 || len(moved) < len(v.keys) && v.keys[len(moved)] < added[0].key {
			moved = append(moved, place(v.keys[len(moved)]))
		} else {
			next.ranks[added[0].form], added = place(added[0].key), added[1:]
		}
	}
	for form, r := range v.ranks {
		next.ranks[form] = moved[r]
	}
	return next
}
