package export

import (
	"iter"
	"strconv"
	"strings"

	"zhengming/pipeline/text"
)

// unit is a translation unit.
type unit struct {
	source, target string
	lang           text.Lang
	properties     []property
}

type property struct{ name, value string }

func sentenceUnit(r Row) unit {
	return unit{r.Source.Text, r.Target.Text, r.Lang, []property{
		{"work", r.Work}, {"chapter", r.Chapter}, {"paragraph", strconv.Itoa(r.Paragraph)}, {"translator", r.Translator},
		{"citation", r.Citation}, {"score", score(r.Score)}, {"state", r.state()},
	}}
}

func entryUnit(e Entry) unit {
	if e.State == Rejected { // a translation memory would offer it
		return unit{}
	}
	return unit{e.Term, e.Rendering, text.English, []property{
		{"reading", e.Reading}, {"type", string(e.Type)}, {"translator", e.Translator}, {"count", strconv.Itoa(e.Count)},
		{"score", score(e.Score)}, {"state", e.State},
		{"example", e.Example}, {"example-translation", e.ExampleTranslation}, {"citation", e.Citation}, {"note", e.Note},
	}}
}

// writeTMX writes TMX 1.4b. A unit with an empty side is of no use to a translation memory, and is left out.
func writeTMX(w *writer, segmentType string, units iter.Seq2[unit, error]) error {
	var tags languageTags
	err := withSample(units, func(sample []unit) {
		tags = tagsFor(sample)
		w.put(xmlDeclaration, `<tmx version="1.4">`, "\n",
			`<header creationtool="Zhengming" creationtoolversion="1" o-tmf="Zhengming" datatype="plaintext" adminlang="en-US" segtype="`,
			segmentType, `" srclang="`, tags.source, "\"/>\n<body>\n")
	}, func(u unit) error {
		source, target := w.clean(u.source), w.clean(u.target)
		if source == "" || target == "" {
			return nil
		}
		w.put("<tu>\n")
		for _, p := range u.properties {
			w.element(`  <prop type="x-`+p.name+`">`, p.value, "</prop>\n")
		}
		w.element(`  <tuv xml:lang="`+tags.source+`"><seg>`, source, "</seg></tuv>\n")
		w.element(`  <tuv xml:lang="`+tags.target(u.lang)+`"><seg>`, target, "</seg></tuv>\n")
		w.put("</tu>\n")
		w.Written++
		return w.err
	})
	w.put("</body>\n</tmx>\n")
	return err
}

// languageTags are a file's codes for Classical and modern Chinese.
// Translation tools know Chinese only as zh-TW and zh-CN.
type languageTags struct{ source, modern string }

func tagsFor(sample []unit) languageTags {
	var source, modern strings.Builder
	for _, u := range sample {
		source.WriteString(u.source)
		if u.lang == text.Modern {
			modern.WriteString(u.target)
		}
	}
	tags := languageTags{scriptTag(source.String()), scriptTag(modern.String())}
	if modern.Len() > 0 && tags.source == tags.modern {
		tags.source = string(text.Classical) // a unit cannot hold one language twice
	}
	return tags
}

func (t languageTags) target(lang text.Lang) string {
	if lang == text.Modern {
		return t.modern
	}
	return "en-US"
}
