package ingest

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"zhengming/pipeline/text"
)

// Chapter is a source text put together from aligned pairs, with its translations.
type Chapter struct {
	// Work and Title are empty where the file does not give them.
	Work, Title  string
	Source       *text.Document
	Translations []Translation
}

// Translation is one translator's part of a chapter. Its links tile both texts, so
// what others translated is linked to nothing.
type Translation struct {
	// Translator is empty where unknown.
	Translator string
	text.Translation
}

// pair is a row's source with each of its translations.
type pair struct {
	source, paragraph string
	targets           []target
}

type target struct {
	voice
	text string
}

// voice is what tells one translation of a chapter from another.
type voice struct {
	translator string
	lang       text.Lang
}

// ReadPairs reads aligned pairs from TMX, CSV, TSV, XLSX or JSON Lines, whole or not
// at all. The encoding may be "". Chapters come in the order of their first rows.
func ReadPairs(ctx context.Context, file File, encoding string) ([]Chapter, error) {
	tables, err := readTables(ctx, file, encoding)
	if err != nil {
		return nil, err
	}
	shelf := shelf{index: map[[2]string]int{}, names: map[string]string{"": ""}}
	lack := "no row has any Chinese"
	for _, t := range tables {
		switch c := findColumns(t); {
		case c == nil:
			lack = cmp.Or(t.lack, lack)
		case c.ofTerms:
			return nil, file.invalid("is a glossary, not aligned sentences. Import it as a glossary.")
		case !c.paired():
			lack = cmp.Or(t.lack, "no row has both Chinese and a translation, with a tab, comma or semicolon between them")
		default:
			if err := shelf.add(t, c); err != nil {
				return nil, err
			}
		}
	}
	if len(shelf.chapters) == 0 {
		return nil, file.invalid("holds no Chinese-English pair: %s. Check that it is the right file.", lack)
	}
	for i := range shelf.chapters {
		if err := assemble(ctx, &shelf.chapters[i], shelf.pairs[i], file.Name); err != nil {
			return nil, err
		}
	}
	return slices.DeleteFunc(shelf.chapters, func(c Chapter) bool { return c.Source.Text == "" }), nil
}

func (c *columns) paired() bool {
	return slices.ContainsFunc(c.rows, func(r row) bool {
		return r.cell(c.source) != "" && slices.ContainsFunc(c.targets, func(t targetColumn) bool { return r.cell(t.index) != "" })
	})
}

// shelf sorts pairs into chapters.
type shelf struct {
	chapters []Chapter
	pairs    [][]pair
	index    map[[2]string]int
	// names has the first spelling of each work, chapter and translator.
	names map[string]string
}

// name makes one name of those that differ only as typing and spreadsheets make them: Watson, WATSON; 48, 48.0.
func (s *shelf) name(spelling string) string {
	key := strings.TrimRight(strings.ToLower(strings.Join(strings.Fields(norm.NFKC.String(spelling)), " ")), ".")
	if whole, ok := strings.CutSuffix(key, ".0"); ok && strings.Trim(whole, "0123456789") == "" {
		key, spelling = whole, whole
	}
	if _, ok := s.names[key]; !ok {
		s.names[key] = spelling
	}
	return s.names[key]
}

func (s *shelf) add(t *table, c *columns) error {
	work, title, paragraph := "", t.sheet, ""
	for _, r := range c.rows {
		if err := c.check(t, r); err != nil {
			return err
		}
		// People write these once, or merge their cells, for the rows below.
		if named := s.name(c.value(r, workRole)); named != "" && named != work {
			work, title = named, t.sheet
		}
		title = cmp.Or(s.name(c.value(r, chapterRole)), title)
		paragraph = cmp.Or(c.value(r, paragraphRole), paragraph)
		p := c.pair(r, s.name(c.value(r, translatorRole)))
		if p.paragraph = paragraph; p.source == "" && !slices.ContainsFunc(p.targets, func(t target) bool { return t.text != "" }) {
			continue
		}
		i, ok := s.index[[2]string{work, title}]
		if !ok {
			i = len(s.chapters)
			s.index[[2]string{work, title}] = i
			s.chapters, s.pairs = append(s.chapters, Chapter{Work: work, Title: title}), append(s.pairs, nil)
		}
		s.pairs[i] = appendPair(s.pairs[i], p)
	}
	return nil
}

func (c *columns) pair(r row, translator string) pair {
	p := pair{source: r.cell(c.source)}
	stated := langOf(c.value(r, langRole))
	for _, column := range c.targets {
		t := target{voice{cmp.Or(column.translator, translator), column.lang}, r.cell(column.index)}
		if len(c.targets) == 1 && (stated == text.English || stated == text.Modern) {
			t.lang = stated
		}
		if t.text != "" || len(c.targets) == 1 {
			p.targets = append(p.targets, t)
		}
	}
	return p
}

// appendPair joins a row to the one above if it gives another translator's words for the same source.
func appendPair(pairs []pair, p pair) []pair {
	if n := len(pairs); n > 0 && p.source != "" && pairs[n-1].source == p.source && len(p.targets) > 0 && len(pairs[n-1].targets) > 0 {
		above := &pairs[n-1]
		if !slices.ContainsFunc(above.targets, func(t target) bool { return t.voice == p.targets[0].voice }) {
			above.targets = append(above.targets, p.targets...)
			return pairs
		}
	}
	return append(pairs, p)
}
