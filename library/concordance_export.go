package library

import (
	"cmp"
	"context"
	"io"
	"iter"
	"slices"
	"sort"
	"strconv"
	"strings"

	"zhengming/data"
	"zhengming/pipeline/export"
	"zhengming/pipeline/text"
)

// ConcordanceFormats lists what ExportConcordance writes.
func ConcordanceFormats() []export.Format { return append(export.TableFormats(), export.TMX) }

// ExportConcordance writes all of a search's hits in its order. A table has a row for each
// hit and translation, numbered by hit. TMX has each pair of sentences once.
func (l *Library) ExportConcordance(ctx context.Context, w io.Writer, format export.Format, query ConcordanceQuery) (report export.Report, err error) {
	err = l.inConcordance(ctx, func(q *quoter) error {
		result, err := q.Scope(query.WorkID, query.Translator).Search(ctx, query.Query)
		if err != nil {
			return err
		}
		lines := func(yield func(HitLine, error) bool) {
			for _, hit := range result.Hits(0, result.Count) {
				line := q.line(hit, query.Translator, noMarks)
				if format == export.TMX && line.InSource {
					line.keepVersions(func(v HitVersion) bool { return result.Renders(v.indexed, hit.Run) })
				}
				if !yield(line, cmp.Or(q.err, ctx.Err())) {
					return
				}
			}
		}
		if format == export.TMX {
			report, err = export.Sentences(w, format, q.sentenceRows(lines), export.Options{Title: query.Text})
		} else {
			report, err = export.Table(w, format, "Concordance", concordanceColumns(), concordanceRows(lines))
		}
		return err
	})
	return report, err
}

func (l *HitLine) keepVersions(keep func(HitVersion) bool) {
	l.Versions = slices.DeleteFunc(l.Versions, func(v HitVersion) bool { return !keep(v) })
}

func concordanceColumns() []export.Column {
	return []export.Column{{Heading: "number", Width: 8, Numeric: true},
		{Heading: "left", Width: 44}, {Heading: "hit", Width: 12}, {Heading: "right", Width: 44},
		{Heading: "source", Width: 50}, {Heading: "translation", Width: 80}, {Heading: "translator", Width: 14}, {Heading: "citation", Width: 36}}
}

func concordanceRows(lines iter.Seq2[HitLine, error]) iter.Seq2[[]string, error] {
	return func(yield func([]string, error) bool) {
		number := 0
		for line, err := range lines {
			number++
			row := func(translation, translator, citation string) []string {
				return []string{strconv.Itoa(number), strings.TrimSpace(line.Before + line.Left), line.Hit, strings.TrimSpace(line.Right + line.After),
					line.Source.Text, translation, translator, citation}
			}
			if len(line.Versions) == 0 && !yield(row("", "", line.Citation), err) {
				return
			}
			for _, v := range line.Versions {
				if !yield(row(v.Text, v.Translation.By, line.CitationWith(v)), err) {
					return
				}
			}
		}
	}
}

// CitationWith cites the line's source and one of its versions.
func (l HitLine) CitationWith(v HitVersion) string {
	if l.InSource {
		return l.Citation + "; " + v.Citation
	}
	return l.Citation
}

// sentenceRows yields each English version of the lines once, with what is stored of its first link.
func (q *quoter) sentenceRows(lines iter.Seq2[HitLine, error]) iter.Seq2[export.Row, error] {
	return func(yield func(export.Row, error) bool) {
		type passage struct {
			translation int64
			target      text.Span
		}
		seen, links := map[passage]bool{}, map[int64][]data.Link{}
		for line, err := range lines {
			if err != nil {
				yield(export.Row{}, err)
				return
			}
			for _, v := range line.Versions {
				key := passage{v.Translation.ID, v.Link.Target}
				if seen[key] || v.Translation.Lang != text.English || !v.Link.Paired() {
					continue
				}
				if seen[key] = true; links[key.translation] == nil {
					links[key.translation], err = q.tx.Links(key.translation, data.Everywhere())
				}
				if !yield(q.sentenceRow(line, v, links[key.translation]), err) {
					return
				}
			}
		}
	}
}

func (q *quoter) sentenceRow(line HitLine, v HitVersion, links []data.Link) export.Row {
	chapter := v.Translation.Chapter
	source := q.documents[chapter.DocumentID]
	row := export.Row{Source: export.Side{Text: source.Plain(v.Link.Source).Text}, Target: export.Side{Text: v.Text}, Lang: text.English,
		Paragraph: source.ParagraphAt(line.Offset), Citation: line.CitationWith(v),
		Origin: export.Origin{Work: chapter.Work.Title, Chapter: chapter.Name(), Translator: v.Translation.Translator}}
	if i := sort.Search(len(links), func(i int) bool { return links[i].Target.End > v.Link.Target.Start }); i < len(links) {
		row.Score, row.Confirmed = links[i].Score, links[i].Confirmed
	}
	return row
}
