package library

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strconv"
	"strings"

	"zhengming/data"
	"zhengming/pipeline/export"
	"zhengming/pipeline/text"
)

// comparedByDefault is how many translators a comparison has unless the user chooses.
const comparedByDefault = 5

// Comparison is a page of a table of terms against translators.
type Comparison struct {
	Filter data.Filter
	Paging
	FilterChoices
	// Available are the translators in the filter's places, those with most chapters first.
	// Columns are those who are compared.
	Available, Columns []string
	// Totals counts all the rows by their data.Agreement.
	Totals [3]int
	Rows   []ComparedTerm
}

// ComparedTerm is a row of a comparison.
type ComparedTerm struct {
	data.TermSummary
	Agreement data.Agreement
	// Cells run parallel to the columns.
	Cells []TranslatorUsage
}

// Compare returns a page of the filter's terms, disagreements first, as the chosen translators render them.
func (l *Library) Compare(ctx context.Context, f data.Filter, chosen []string, paging Paging) (Comparison, error) {
	return inGlossary(ctx, l, func(_ *data.Tx, g *data.Glossary) (Comparison, error) {
		c, rows, err := compare(g, f, chosen)
		c.Paging, c.Total = paging, len(rows)
		c.Rows = c.fill(g, pageOf(rows, paging))
		return c, err
	})
}

func pageOf[T any](rows []T, paging Paging) []T {
	return rows[min(paging.Offset(), len(rows)):min(paging.Offset()+paging.Size, len(rows))]
}

func compare(g *data.Glossary, f data.Filter, chosen []string) (Comparison, []data.Compared, error) {
	f = data.Filter{Query: f.Query, Type: f.Type, WorkID: f.WorkID, ChapterID: f.ChapterID}
	c := Comparison{Filter: f, FilterChoices: filterChoices(g, f), Available: translatorsIn(g, f)}
	c.Columns = slices.DeleteFunc(slices.Clone(c.Available), func(name string) bool { return !slices.Contains(chosen, name) })
	if len(c.Columns) == 0 {
		c.Columns = c.Available[:min(len(c.Available), comparedByDefault)]
	}
	rows, err := g.Compare(f, c.Columns)
	for _, row := range rows {
		c.Totals[row.Agreement]++
	}
	return c, rows, err
}

// translatorsIn puts the nameless last, since they may be many people.
func translatorsIn(g *data.Glossary, f data.Filter) []string {
	chapters := map[string]int{}
	for _, chapter := range g.Chapters() {
		for _, t := range chapter.Translations {
			if t.Lang != text.English || f.WorkID != 0 && f.WorkID != t.WorkID || f.ChapterID != 0 && f.ChapterID != t.ChapterID {
				continue
			}
			if chapters[t.By]++; t.Translator == "" {
				chapters[t.By] = -1
			}
		}
	}
	names := slices.DeleteFunc(slices.Clone(g.Translators()), func(name string) bool { return chapters[name] == 0 })
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(chapters[b], chapters[a]) })
	return names
}

func (c Comparison) fill(g *data.Glossary, rows []data.Compared) (filled []ComparedTerm) {
	ids, agreements := make([]int64, len(rows)), map[int64]data.Agreement{}
	for i, row := range rows {
		ids[i], agreements[row.TermID] = row.TermID, row.Agreement
	}
	for _, term := range g.Terms(ids, c.Filter) {
		cells := make([]TranslatorUsage, len(c.Columns))
		for _, usage := range usageByTranslator(term) {
			if column := slices.Index(c.Columns, usage.Translator); column >= 0 {
				cells[column] = holdersLast(usage)
			}
		}
		filled = append(filled, ComparedTerm{term, agreements[term.ID], cells})
	}
	return filled
}

func holdersLast(usage TranslatorUsage) TranslatorUsage {
	holders := slices.DeleteFunc(slices.Clone(usage.Renderings), func(r data.Rendering) bool { return r.Kind != text.Holder })
	usage.Renderings = append(slices.DeleteFunc(usage.Renderings, func(r data.Rendering) bool { return r.Kind == text.Holder }), holders...)
	return usage
}

// ExportComparison writes the whole of a comparison in one of export.TableFormats, with a column for each translator.
func (l *Library) ExportComparison(ctx context.Context, w io.Writer, format export.Format, f data.Filter, chosen []string) (export.Report, error) {
	return inGlossary(ctx, l, func(_ *data.Tx, g *data.Glossary) (export.Report, error) {
		c, rows, err := compare(g, f, chosen)
		if err != nil {
			return export.Report{}, err
		}
		columns := append(termColumns(), export.Column{Heading: "translators", Width: 14})
		for _, name := range c.Columns {
			columns = append(columns, export.Column{Heading: name, Width: 40})
		}
		return export.Table(w, format, "Comparison", columns, func(yield func([]string, error) bool) {
			for batch := range slices.Chunk(rows, entriesAtOnce) {
				for _, row := range c.fill(g, batch) {
					cells := append(termCells(row.TermSummary), row.Agreement.String())
					for _, usage := range row.Cells {
						cells = append(cells, renderingsCell(usage.Renderings))
					}
					if !yield(cells, ctx.Err()) {
						return
					}
				}
			}
		})
	})
}

func termColumns() []export.Column {
	return []export.Column{{Heading: "term", Width: 14}, {Heading: "reading", Width: 18}, {Heading: "type", Width: 8}}
}

func termCells(term data.TermSummary) []string {
	return []string{term.Form, term.Reading, string(term.Type)}
}

// renderingsCell writes "chancellor (12); Xiao He (holder, 2)".
func renderingsCell(renderings []data.Rendering) string {
	parts := make([]string, len(renderings))
	for i, r := range renderings {
		if parts[i] = r.Wording + " ("; r.Kind == text.Holder {
			parts[i] += "holder, "
		}
		parts[i] += strconv.Itoa(r.Count) + ")"
	}
	return strings.Join(parts, "; ")
}
