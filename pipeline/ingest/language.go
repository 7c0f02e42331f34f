package ingest

import (
	"unicode"

	"zhengming/pipeline/text"
)

// census counts a text's letters by script.
type census struct {
	han, latin, other int
	// accented counts the Latin letters and signs of Windows-1252 beyond ASCII,
	// which is what Chinese turns into when it is read in that encoding.
	accented int
	// particles counts 的 and 了, which are common in modern Chinese and all but absent from Classical.
	particles int
}

func count(str string) census {
	var c census
	for _, r := range str {
		switch {
		case r < 0x80:
			if lower := r | 0x20; 'a' <= lower && lower <= 'z' {
				c.latin++
			}
		case r == '的' || r == '了':
			c.particles++
			c.han++
		case 0x4E00 <= r && r <= 0x9FFF, unicode.In(r, unicode.Han, unicode.Co):
			c.han++
		case 0xA0 < r && r <= 0xFF:
			c.accented++
		case unicode.Is(unicode.Latin, r):
			c.latin++
		case unicode.IsLetter(r):
			c.other++
		}
	}
	return c
}

// lang is the language that the counts suggest, or "" for neither Chinese nor English.
// One character says about as much as four letters.
func (c census) lang() text.Lang {
	switch {
	case c.han+c.latin == 0, 4*c.other > c.han+c.latin, 3*c.accented > c.han+c.latin:
		return ""
	case 4*c.han < c.latin:
		return text.English
	case c.particles >= 4 && 50*c.particles > c.han:
		return text.Modern
	default:
		return text.Classical
	}
}

// bilingual reports whether each language has so much that neither can be glosses on the other.
func (c census) bilingual() bool {
	return c.han >= 100 && 2*c.han < c.latin && c.latin < 10*c.han
}

// checkLanguage refuses a text that is empty or not in the language wanted.
func checkLanguage(file File, str, encoding string, want text.Lang) error {
	c := count(str)
	found := c.lang()
	switch {
	case len(file.Bytes) == 0:
		return file.invalid("is empty: it holds no text. Check that it is the right file, and that it was saved.")
	case c == census{}:
		return file.invalid("holds no text, only blank lines or signs. Check that it is the right file.")
	case found == "" && encoding != "" && encoding != "UTF-8":
		return file.invalid("does not read as %s in %s. %s", want.Name(), encoding, chooseEncoding)
	case found == "":
		return file.invalid("is neither Chinese nor English, where %s is wanted. Check that it is the right file.", want.Name())
	case c.bilingual():
		return file.invalid("holds both Chinese and English, where %s alone is wanted. Put each language in a file of its own, or import aligned pairs from a table.", want.Name())
	case found.Chinese() != want.Chinese(), found == text.Modern && want == text.Classical:
		return file.invalid("is in %s, where %s is wanted. Are the files swapped? The Classical Chinese text comes first, then its translation.", languageName(found), want.Name())
	}
	return nil
}

// languageName does not call a text Classical: a short modern one looks the same.
func languageName(lang text.Lang) string {
	if lang == text.Classical {
		return "Chinese"
	}
	return lang.Name()
}
