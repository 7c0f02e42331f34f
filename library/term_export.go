package library

import (
	"context"
	"io"
	"math"

	"zhengming/data"
	"zhengming/pipeline/export"
)

// ExportOccurrences writes all the occurrences of a term that a filter selects: a row for each in each translation.
func (l *Library) ExportOccurrences(ctx context.Context, w io.Writer, format export.Format, id int64, f data.OccurrenceFilter) (export.Report, error) {
	columns := []export.Column{{Heading: "term", Width: 12}, {Heading: "referent", Width: 16}, {Heading: "source", Width: 50}, {Heading: "translator", Width: 16},
		{Heading: "rendering", Width: 24}, {Heading: "kind", Width: 14}, {Heading: "translation", Width: 70}, {Heading: "citation", Width: 30}}
	return inGlossary(ctx, l, func(tx *data.Tx, g *data.Glossary) (export.Report, error) {
		term, err := wholeTerm(g, id)
		if err != nil {
			return export.Report{}, err
		}
		found, _, err := g.Occurrences(id, f, 0, math.MaxInt32)
		if err != nil {
			return export.Report{}, err
		}
		labels, a := map[int64]string{}, newAttester(tx)
		for _, referent := range g.Referents(id) {
			labels[referent.ID] = referent.Label
		}
		return export.Table(w, format, "Occurrences", columns, func(yield func([]string, error) bool) {
			for _, o := range found {
				attestation, err := a.attest(o)
				for _, row := range occurrenceRows(term.Form, labels[o.ReferentID], attestation) {
					if !yield(row, err) || err != nil {
						return
					}
				}
			}
		})
	})
}

func occurrenceRows(term, referent string, a Attestation) (rows [][]string) {
	for _, v := range a.Versions {
		rows = append(rows, []string{term, referent, a.Source.Text, v.Translation.Translator, v.Pairing.Rendering, string(v.Pairing.Kind), v.Text, a.Citation + "; " + v.Citation})
	}
	if len(rows) == 0 {
		return [][]string{{term, referent, a.Source.Text, "", "", "", "", a.Citation}}
	}
	return rows
}
