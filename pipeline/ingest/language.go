package ingest

import (
	"regexp"
	"strings"
	"sync"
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

func count(str string) (c census) {
	c.add(str)
	return c
}

func (c *census) add(str string) {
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
}

// lang is the language that the counts suggest, or "" for neither Chinese nor English.
// One character says about as much as four letters.
func (c census) lang() text.Lang {
	switch {
	case c.han+c.latin == 0, 4*c.other > c.han+c.latin, 3*c.accented > c.han+c.latin:
		return ""
	case 4*c.han < c.latin:
		return text.English
	case c.modern():
		return text.Modern
	default:
		return text.Classical
	}
}

// bilingual reports whether each language has so much that neither can be glosses on the other.
func (c census) bilingual() bool {
	return c.han >= 100 && 2*c.han < c.latin && c.latin < 10*c.han
}

func (c census) modern() bool { return c.particles >= 4 && 50*c.particles > c.han }

// checkDecoding refuses text that a guessed encoding has made into neither language.
func (o *opened) checkDecoding(c census) error {
	if o.chosen || o.encoding == "" || o.encoding == "UTF-8" || c == (census{}) {
		return nil
	}
	if c.lang() == "" || garbled().MatchString(o.text) && !strings.HasPrefix(o.encoding, "UTF") && 10*c.han < c.latin {
		return o.invalid("does not read as Chinese or English in %s. %s", o.encoding, chooseEncoding)
	}
	return nil
}

// garbled matches what the quotation marks and accents of English become in the wrong encoding.
var garbled = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[¡¨£Ã][\x{A1}-\x{FF}]|â€|[A-Za-z]\p{Han}[a-z]`)
})

// checkLanguage refuses a text that is empty or not in the language wanted.
func checkLanguage(file File, c census, want text.Lang) error {
	switch found := c.lang(); {
	case c == census{}:
		return file.invalid("holds no text, only blank lines or signs. Check that it is the right file.")
	case found == "":
		return file.invalid("is neither Chinese nor English, where %s is wanted. Check that it is the right file, in the right encoding.", want.Name())
	case c.bilingual():
		return file.invalid("mixes Chinese and English in its lines, where %s alone is wanted. Put each language in a file of its own, or import it as aligned pairs.", want.Name())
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
