package ingest

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"zhengming/pipeline/hanzi"
	"zhengming/pipeline/text"
)

// variant is a unit's text in one language.
type variant struct{ code, text string }

// readTMX makes a row of each unit. Its properties become columns.
func readTMX(ctx context.Context, o *opened, t *table) error {
	codes, sourceCode := languageCodes{}, ""
	t.headings = []string{"source", "english"}
	err := o.walkText(ctx, func(x *xmlReader, _ element) {
		x.find(func(e element) {
			if e.name() == "header" {
				if sourceCode = e.attr("srclang"); e.attr("segtype") == "phrase" && e.attr("creationtool") == "Zhengming" {
					t.headings[0] = "term"
				}
				return
			}
			line := x.line()
			var cells []string
			var variants []variant
			x.content(func(e element) {
				switch e.name() {
				case "prop":
					name := strings.TrimPrefix(e.attr("type"), "x-")
					if r := roleOf(name); modernRole < r && r < ignoredRole {
						cells = t.set(cells, name, x.text())
					}
				case "tuv":
					x.find(func(element) {
						// These hold the original's markup, not its words.
						variants = append(variants, variant{e.attr("lang"), x.text("bpt", "ept", "ph", "it", "ut")})
					}, "seg")
					codes[e.attr("lang")] = true
				}
			}, nil)
			t.add(line, t.setVariants(cells, variants, sourceCode))
		}, "header", "tu")
	})
	t.lack = codes.lack("units")
	return err
}

func (t *table) setVariants(cells []string, variants []variant, sourceCode string) []string {
	source, best := variant{}, 0
	for _, v := range variants {
		rank := 0
		switch lang := langOf(v.code); {
		case lang == text.Classical:
			rank = 3
		case lang == text.Modern && strings.EqualFold(v.code, sourceCode):
			rank = 2
		case lang == text.Modern:
			rank = 1
		}
		if rank > best {
			source, best = v, rank
		}
	}
	cells = t.set(cells, t.headings[0], source.text)
	var english []string
	for _, v := range variants {
		switch lang := langOf(v.code); {
		case lang == text.English && !slices.Contains(english, v.text):
			heading := "english"
			if english = append(english, v.text); len(english) > 1 {
				heading = fmt.Sprintf("english (variant %d)", len(english))
			}
			cells = t.set(cells, heading, v.text)
		case lang == text.Modern && hanzi.FoldString(v.text) != hanzi.FoldString(source.text):
			cells = t.set(cells, "modern", v.text)
		}
	}
	return cells
}

// langOf reads a language code. Any Chinese but lzh is text.Modern, which is also
// what translation tools tag the classics with. Other languages are "".
func langOf(code string) text.Lang {
	code = strings.ReplaceAll(strings.ToLower(strings.TrimSpace(code)), "_", "-")
	primary, rest, _ := strings.Cut(code, "-")
	switch {
	case primary == "en", primary == "eng":
		return text.English
	case strings.Contains(rest, "latn"):
		return ""
	case primary == "lzh", primary == "och", primary == "ltc", code == "zh-classical", code == "zh-lzh":
		return text.Classical
	case primary == "zh", primary == "zho", primary == "chi", primary == "cmn":
		return text.Modern
	}
	return ""
}

// languageCodes is the set of codes met in a file.
type languageCodes map[string]bool

// lack says why a file in these languages has no pair.
func (c languageCodes) lack(things string) string {
	codes := slices.Sorted(maps.Keys(c))
	if len(codes) == 0 {
		return "it has no " + things
	}
	chinese := slices.ContainsFunc(codes, func(code string) bool { return langOf(code).Chinese() })
	english := slices.ContainsFunc(codes, func(code string) bool { return langOf(code) == text.English })
	have := fmt.Sprintf("its %s are in %s, and ", things, strings.Join(codes[:min(len(codes), 12)], ", "))
	switch {
	case chinese && english:
		return have + "none has both Chinese and English text"
	case chinese:
		return have + "none is in English"
	case english:
		return have + "none is in Chinese"
	default:
		return have + "none is in Chinese or English"
	}
}
