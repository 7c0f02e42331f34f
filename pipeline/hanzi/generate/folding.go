package main

import (
	_ "embed"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

//go:embed variants.txt
var ownVariants string

// distinct lists characters whose regional "variant" is another word in the classics (豫 and 予).
const distinct = "瓣缺罐絲聯藝辨辯豐豫睾幺濾醋"

// classes is a partition of the characters. Each class is sorted.
type classes map[rune][]rune

func (c classes) members(r rune) []rune {
	if class, ok := c[r]; ok {
		return class
	}
	return []rune{r}
}

func (c classes) join(a rune, others ...rune) {
	for _, b := range others {
		if slices.Contains(c.members(a), b) {
			continue
		}
		class := slices.Concat(c.members(a), c.members(b))
		slices.Sort(class)
		for _, r := range class {
			c[r] = class
		}
	}
}

type folding struct {
	src *sources
	// variants joins the ways of writing one character; all also joins what simplification merged.
	variants, all classes
	// rare holds the forms that are never chosen to stand for their class.
	rare map[rune]bool
}

func newFolding(src *sources) *folding {
	f := &folding{src: src, variants: classes{}, all: classes{}, rare: map[rune]bool{}}
	f.joinVariants()
	for _, name := range []string{"TSCharacters", "STCharacters"} {
		for r, forms := range src.opencc[name] {
			f.all.join(r, forms...)
		}
	}
	for r, forms := range src.unihan["kSimplifiedVariant"] {
		if _, listed := src.opencc["TSCharacters"][r]; !listed && len(forms) == 1 {
			if simple := codePoint(forms[0]); simple < 0x4E00 || simple > 0x9FFF {
				f.joinVariant(r, simple)
			}
		}
	}
	return f
}

func (f *folding) joinVariant(r rune, forms ...rune) {
	f.variants.join(r, forms...)
	f.all.join(r, forms...)
}

func (f *folding) joinVariants() {
	for _, name := range []string{"TWVariants", "HKVariants", "JPVariants"} {
		for r, forms := range f.src.opencc[name] {
			if !strings.ContainsRune(distinct, r) {
				f.joinVariant(r, forms...)
			}
		}
	}
	for r, forms := range f.src.unihan["kZVariant"] {
		for _, form := range forms {
			f.joinVariant(r, codePoint(form))
		}
	}
	_, groups, _ := strings.Cut(ownVariants, "\n")
	for group := range strings.FieldsSeq(groups) {
		chars := []rune(group)
		f.joinVariant(chars[0], chars[1:]...)
		for _, r := range chars[1:] {
			f.rare[r] = true
		}
	}
	// Compatibility ideographs, and the Kangxi radicals that PDFs put for characters.
	for r := rune(firstRune); r < endRune; r++ {
		radical, compatible := r < 0x2FE0, 0xF900 <= r && r < 0xFB00 || 0x2F800 <= r && r < 0x2FA20
		if usual := []rune(norm.NFKC.String(string(r)))[0]; usual != r && (radical || compatible) {
			f.joinVariant(usual, r)
			f.rare[r] = true
		}
	}
}

// fold picks from r's class the form that a simplified text would have.
func (f *folding) fold(r rune) rune { return f.best(f.all.members(r)) }

func (f *folding) best(class []rune) rune {
	rank := func(r rune) int {
		n := 0
		for _, good := range []bool{
			f.src.unihan["kTGHZ2013"][r] != nil, 0x4E00 <= r && r <= 0x9FFF,
			f.src.opencc["STCharacters"][r] != nil, f.src.script(r) < 1, !f.rare[r],
		} {
			if n *= 2; good {
				n++
			}
		}
		return n
	}
	return slices.MaxFunc(class, func(a, b rune) int { return rank(a) - rank(b) })
}

// termKey is the fold for the character that the simplified form chiefly stands for,
// and otherwise the best of r's own variants.
func (f *folding) termKey(r rune) rune {
	fold := f.fold(r)
	chief := fold
	if f.src.script(fold) < 0 {
		chief = f.src.opencc["STCharacters"][fold][0]
	}
	own := f.variants.members(r)
	if f.src.script(r) < 0 || slices.Contains(own, chief) || slices.Contains(own, fold) {
		return fold
	}
	return f.best(own)
}
