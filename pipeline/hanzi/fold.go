package hanzi

import (
	"strings"
	"unicode"
)

// IsHan reports whether r is a Chinese character. Private-use code points count,
// because editions store rare characters there.
func IsHan(r rune) bool {
	switch {
	case r < firstRune:
		return false
	case 0x4E00 <= r && r <= 0x9FFF, 0x20000 <= r && r <= 0x3FFFD:
		return true
	}
	return unicode.In(r, unicode.Han, unicode.Co)
}

// Fold returns the key under which r matches: one character, usually the simplified one,
// for all its traditional, simplified and variant forms. Anything else is returned as it is.
func Fold(r rune) rune { return lookUp(r).runeAt(0, r) }

// FoldString folds each character of s. The result has as many characters, but
// not always as many bytes.
func FoldString(s string) string { return strings.Map(Fold, s) }

// Traditional reports whether s is in traditional characters. A text that could be either is.
func Traditional(s string) bool {
	balance := 0
	for _, r := range s {
		balance += lookUp(r).script()
	}
	return balance >= 0
}

// TermKey is like FoldString, but keeps apart the characters that only
// simplification merged, such as 范 and 範, or 后 and 後.
func TermKey(term string) string {
	return strings.Map(func(r rune) rune { return lookUp(r).runeAt(3, r) }, term)
}

// Written is a term with the script of the text that it stands in.
type Written struct {
	Term        string
	Traditional bool
}

// SameTerm reports whether two spellings are one term. 范 and 範 are two in
// traditional texts, but a simplified text's 范 may be either.
func SameTerm(a, b Written) bool {
	if a.Traditional && b.Traditional {
		return TermKey(a.Term) == TermKey(b.Term)
	}
	return FoldString(a.Term) == FoldString(b.Term)
}
