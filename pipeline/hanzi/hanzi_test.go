package hanzi

import (
	"slices"
	"testing"
)

func TestScriptsAndVariantsFoldTogether(t *testing.T) {
	for want, forms := range map[string][]string{
		"蔺相如": {"藺相如"}, "宁昌": {"甯昌", "寧昌"}, "陈余": {"陳餘"}, "卫青": {"衛青", "衞靑"},
		"为": {"為", "爲"}, "晁错": {"鼂錯"}, "子": {"\u2F26"}, "King, 。\uE123": nil,
	} {
		for _, form := range append(forms, want) {
			if got := FoldString(form); got != want {
				t.Errorf("FoldString(%q) = %q, want %q", form, got, want)
			}
		}
	}
}

func TestDifferentWordsStayApart(t *testing.T) {
	for _, pair := range []string{"豫予", "聯連", "辯弁", "韓漢", "己已"} {
		if chars := []rune(pair); Fold(chars[0]) == Fold(chars[1]) {
			t.Errorf("%s fold together", pair)
		}
	}
}

func TestKeysAreStable(t *testing.T) {
	for r := rune(0); r < endRune+10; r++ {
		if Fold(Fold(r)) != Fold(r) || FoldString(TermKey(string(r))) != FoldString(string(r)) {
			t.Fatalf("%c folds to %c, and has the term key %s", r, Fold(r), TermKey(string(r)))
		}
	}
}

func TestSameTermKeepsApartWhatOnlySimplificationMerged(t *testing.T) {
	for _, c := range []struct {
		a, b Written
		want bool
	}{
		{Written{"藺相如", true}, Written{"蔺相如", false}, true},
		{Written{"陳餘", true}, Written{"陈余", false}, true},
		{Written{"衛君", true}, Written{"衞君", true}, true},
		{Written{"范", true}, Written{"範", true}, false},
		{Written{"后", true}, Written{"後", true}, false},
	} {
		if SameTerm(c.a, c.b) != c.want {
			t.Errorf("SameTerm(%v, %v) = %v", c.a, c.b, !c.want)
		}
	}
}

func TestScriptIsTold(t *testing.T) {
	if !Traditional("廉頗者，趙之良將也。") || Traditional("廉颇者，赵之良将也。") {
		t.Error("the scripts were confused")
	}
}

func TestPinyinPrefersTheReadingsOfNames(t *testing.T) {
	for term, want := range map[string]string{
		"單于": "chányú", "冒顿单于": "mòdú chányú", "藺相如": "lìn xiàng rú", "\uE123山": "? shān",
		"樂毅": "yuè yì", "長樂宮": "chánglè gōng", "東阿": "dōng'ē", "公子地": "gōng zǐ dì", "": "",
	} {
		if got := Pinyin(term); got != want {
			t.Errorf("Pinyin(%q) = %q, want %q", term, got, want)
		}
	}
}

func TestReadingsIncludeRareOnes(t *testing.T) {
	for r, want := range map[rune]string{'食': "yi", '其': "ji", '頓': "du", '单': "chan", '呂': "lü", '干': "qian"} {
		if !slices.Contains(Readings(r), want) {
			t.Errorf("Readings(%c) = %v, without %s", r, Readings(r), want)
		}
	}
	if !IsHan('\uE123') || !IsHan('𥳑') || IsHan('。') || len(Readings('\uE123')) != 0 {
		t.Error("a private-use character is Han and has no reading; punctuation is not Han")
	}
}
