package ingest

import (
	"cmp"
	"context"
	"strings"
	"unicode/utf8"

	"zhengming/pipeline/export"
	"zhengming/pipeline/text"
)

// Entry is a term of a user's glossary, with one rendering or none.
type Entry struct {
	text.KnownTerm
	Reading, Translator, Note string
}

// ReadGlossary reads CSV, TSV, XLSX, TBX, TMX or JSON Lines, whole or not at all.
// The encoding may be "". Entries that an export marked unchecked are hints.
func ReadGlossary(ctx context.Context, file File, encoding string) ([]Entry, error) {
	tables, err := readTables(ctx, file, encoding)
	if err != nil {
		return nil, err
	}
	var entries []Entry
	lack := "no row has a Chinese term"
	for _, t := range tables {
		lack = cmp.Or(t.lack, lack)
		c := findColumns(t)
		if c == nil {
			continue
		}
		for _, r := range c.rows {
			found, err := c.entries(t, r)
			if err != nil {
				return nil, err
			}
			entries = append(entries, found...)
		}
	}
	if len(entries) == 0 {
		return nil, file.invalid("holds no glossary: %s. Check that it is the right file.", lack)
	}
	return entries, nil
}

// Known returns what the entries say, for the pipeline.
func Known(entries []Entry) []text.KnownTerm {
	known := make([]text.KnownTerm, len(entries))
	for i, e := range entries {
		known[i] = e.KnownTerm
	}
	return known
}

const longestTerm = 40 // characters

func (c *columns) entries(t *table, r row) (entries []Entry, err error) {
	if err := c.check(t, r); err != nil {
		return nil, err
	}
	term := strings.Join(strings.FieldsFunc(r.cell(c.source), blank), "")
	switch letters := count(term); {
	case strings.ContainsAny(term, "。！？") || utf8.RuneCountInString(term) > longestTerm:
		return nil, t.badRow(r.number, "has a sentence, %s, where a term should be. If the file holds sentences, import it as aligned pairs.", excerpt(term))
	case letters.latin > 0 && len(r.cells) == 1:
		return nil, t.badRow(r.number, "has Chinese and English in one cell, %s. Put a tab or a comma between them.", excerpt(r.cell(c.source)))
	}
	state := headingKey(c.value(r, stateRole))
	entry := Entry{
		KnownTerm: text.KnownTerm{
			Term: term, Type: termType(c.value(r, typeRole)),
			Rejected: among(state, "rejected deprecated forbidden"), Hint: state == export.Unchecked,
		},
		Reading: c.value(r, readingRole), Translator: c.value(r, translatorRole), Note: c.value(r, noteRole),
	}
	for _, target := range c.targets {
		if rendering := r.cell(target.index); target.lang == text.English && rendering != "" {
			rendered := entry
			rendered.Rendering = strings.Join(strings.Fields(rendering), " ")
			rendered.Translator = cmp.Or(entry.Translator, target.translator)
			entries = append(entries, rendered)
		}
	}
	switch {
	case term == "" && len(entries) > 0 && t.lack == "":
		return nil, t.badRow(r.number, "has the rendering %s but no Chinese term. Fill in the term, or remove that %s.", excerpt(entries[0].Rendering), t.unit)
	case count(term).han == 0:
		return nil, nil
	case len(entries) == 0:
		return []Entry{entry}, nil
	}
	return entries, nil
}
