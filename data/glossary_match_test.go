package data

import "testing"

func FuzzAWordingFindsItself(f *testing.F) {
	for _, wording := range []string{"Lin Hsiang-ju", "king Hûi of Liang", "the", "The 3rd Ch’ing", "丞相 minister", "*", "\xff"} {
		f.Add(wording)
	}
	f.Fuzz(func(t *testing.T, wording string) {
		if q := parseTermQuery(wording); q.letters != "" && q.fitsWording(searchWords(wording)) == noFit {
			t.Errorf("%q is not found by itself", wording)
		}
	})
}
