package tagger

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// vocabulary gives characters and bigrams their rows in the tables. Row 0 is for the unknown.
type vocabulary struct {
	// Chars[i] has row i+1.
	Chars []rune
	// Bigrams[i] has row i+1. Each is its characters' rows, 16 bits apiece, and they are sorted.
	Bigrams []uint32
}

const maxChars = math.MaxUint16 - 1

// index is a vocabulary made ready for look-up.
type index struct {
	vocabulary
	common [1 << 16]uint16
	rare   map[rune]int32
	// The bigrams that begin with character row c are Bigrams[firsts[c]:firsts[c+1]].
	firsts []int32
}

func (v vocabulary) index() *index {
	x := &index{vocabulary: v, rare: map[rune]int32{}, firsts: make([]int32, len(v.Chars)+2)}
	for i, r := range v.Chars {
		if uint32(r) < uint32(len(x.common)) {
			x.common[r] = uint16(i + 1)
		} else {
			x.rare[r] = int32(i + 1)
		}
	}
	for _, bigram := range v.Bigrams {
		x.firsts[bigram>>16+1]++
	}
	for c := 1; c < len(x.firsts); c++ {
		x.firsts[c] += x.firsts[c-1]
	}
	return x
}

func (x *index) charRows(chars []rune) []int32 {
	rows := make([]int32, len(chars))
	for i, r := range chars {
		if int(r) < len(x.common) {
			rows[i] = int32(x.common[r])
		} else {
			rows[i] = x.rare[r]
		}
	}
	return rows
}

// bigramRows returns the bigram that ends with each character, and one more after the last.
func (x *index) bigramRows(chars []int32) []int32 {
	rows := make([]int32, len(chars)+1)
	for i := 1; i < len(chars); i++ {
		from, to := x.firsts[chars[i-1]], x.firsts[chars[i-1]+1]
		if at, found := slices.BinarySearch(x.Bigrams[from:to], bigramKey(chars[i-1], chars[i])); found {
			rows[i] = from + int32(at) + 1
		}
	}
	return rows
}

func bigramKey(first, second int32) uint32 { return uint32(first)<<16 | uint32(second) }

// newVocabulary takes the characters that occur twice, the commonest first, and at
// most bigrams of the bigrams that do.
func newVocabulary(chars []rune, bigrams int) vocabulary {
	v := vocabulary{Chars: commonest(chars, maxChars)}
	if bigrams == 0 {
		return v
	}
	rows := v.index().charRows(chars)
	keys := make([]uint32, 0, len(rows))
	for i := 1; i < len(rows); i++ {
		if rows[i-1] != 0 && rows[i] != 0 {
			keys = append(keys, bigramKey(rows[i-1], rows[i]))
		}
	}
	v.Bigrams = commonest(keys, bigrams)
	slices.Sort(v.Bigrams)
	return v
}

// commonest returns at most limit of the items that occur more than once. Of equally
// common ones it prefers the larger: among bigrams, those of rarer characters.
func commonest[T cmp.Ordered](items []T, limit int) []T {
	counts := map[T]int32{}
	for _, item := range items {
		counts[item]++
	}
	maps.DeleteFunc(counts, func(_ T, count int32) bool { return count < 2 })
	kept := slices.SortedFunc(maps.Keys(counts), func(a, b T) int { return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(b, a)) })
	return kept[:min(limit, len(kept))]
}
