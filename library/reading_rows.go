package library

import (
	"slices"
	"strings"

	"zhengming/data"
	"zhengming/pipeline/text"
)

// Row is the shortest passage that starts and ends with a link in every column.
type Row struct {
	Source text.Span
	// Section is the number that the row is cited by, and Opens is set if it begins one.
	Section  string
	Opens    bool
	Citation string
	// Current is set on the row that holds the place asked for.
	Current bool
	Lines   []Line
}

// Line is the source between two places where any column's links meet. Where a
// translation adds something, the line has no source.
type Line struct {
	Source    text.Span
	Sentences []Sentence
	// Cells are those that start on this line, in order of column.
	Cells []*Cell
}

// Cell is one link of one column, beside all the lines of its source.
type Cell struct {
	Column int
	Lines  int
	// Blank is set where another column adds something and this one has nothing.
	Blank bool
	data.Link
	Sentences []Sentence
	Citation  string
	// Omitted is set if the source has words, not only a heading or a note, and they are not translated.
	Omitted bool
	// Seen is the link's digest.
	Seen string
	// Current is set on the link that holds the place asked for.
	Current bool
}

// layout is a Reading in the making.
type layout struct {
	*Reading
	source  *text.Document
	shown   text.Span
	marks   []Mark
	terms   []data.Mention
	columns []columnLayout
}

type columnLayout struct {
	doc   *text.Document
	marks []Mark
	// links are those not yet laid out, and open is the cell that the next line continues.
	links []data.Link
	open  *Cell
}

func (l *layout) read(tx *data.Tx) (err error) {
	if l.terms, err = tx.Mentions(l.Chapter.ID, l.shown); err != nil {
		return err
	}
	l.tagged = len(l.terms) > 0
	if l.editing {
		if l.marks, err = l.suggestions(tx); err != nil {
			return err
		}
	}
	l.marks = append(l.marks, sourceMarks(l.terms)...)
	for _, translation := range l.chosen() {
		column := columnLayout{marks: renderingMarks(l.terms, translation.ID)}
		if column.doc, err = tx.Document(translation.DocumentID); err != nil {
			return err
		}
		if column.links, err = tx.Links(translation.ID, l.shown); err != nil {
			return err
		}
		strip, err := tx.Stretches(translation.ID, l.Size/stripStretches+1)
		if err != nil {
			return err
		}
		l.columns = append(l.columns, column)
		l.Columns = append(l.Columns, Column{translation, langTag(column.doc), strip})
	}
	return nil
}

// rows lays out all that is shown. A row that the part's edge cuts through is left
// to the neighbouring part, unless it reaches into the core.
func (l *layout) rows(core text.Span) []Row {
	var rows []Row
	section := ""
	for at := l.shown.Start; at < l.shown.End || l.adds(at); {
		row := l.row(at)
		at = row.Source.End
		if row.cut() && !row.Source.Overlaps(core) {
			continue
		}
		l.describe(&row)
		if !row.Source.Empty() {
			row.Opens, section = row.Section != section, row.Section
		}
		rows = append(rows, row)
	}
	l.markCurrent(rows)
	return rows
}

// adds reports whether a column's next link stands at this offset with no source.
func (l *layout) adds(at int) bool {
	return slices.ContainsFunc(l.columns, func(c columnLayout) bool { return c.adds(at) })
}

func (c *columnLayout) adds(at int) bool {
	return len(c.links) > 0 && c.links[0].Source == text.Span{Start: at, End: at}
}

func (l *layout) row(at int) Row {
	row := Row{Source: text.Span{Start: at, End: at}}
	for {
		line := l.line(row.Source.End)
		row.Lines, row.Source.End = append(row.Lines, line), line.Source.End
		if !slices.ContainsFunc(l.columns, func(c columnLayout) bool { return c.open != nil }) {
			return row
		}
	}
}

func (l *layout) line(at int) Line {
	line := Line{Source: text.Span{Start: at, End: l.shown.End}}
	added := l.adds(at)
	if len(l.columns) == 0 {
		line.Source = l.source.Sentences[l.source.SentenceAt(at)].Span
	}
	for i := range l.columns {
		column := &l.columns[i]
		if column.open == nil {
			column.open = &Cell{Column: i, Blank: true, Link: data.Link{Link: text.Link{Source: text.Span{Start: at, End: at}}}}
			if !added || column.adds(at) {
				column.open.Blank, column.open.Link, column.links = false, column.links[0], column.links[1:]
			}
			line.Cells = append(line.Cells, column.open)
		}
		column.open.Lines++
		line.Source.End = min(line.Source.End, column.open.Source.End)
	}
	for i := range l.columns {
		if min(l.columns[i].open.Source.End, l.shown.End) == line.Source.End {
			l.columns[i].open = nil
		}
	}
	return line
}

// cells yields the row's links.
func (r Row) cells(yield func(*Cell) bool) {
	for _, line := range r.Lines {
		for _, cell := range line.Cells {
			if !cell.Blank && !yield(cell) {
				return
			}
		}
	}
}

func (r Row) cut() bool {
	for cell := range r.cells {
		if !r.Source.Contains(cell.Source) {
			return true
		}
	}
	return false
}

// describe gives a row its text and its citations.
func (l *layout) describe(row *Row) {
	for i := range row.Lines {
		row.Lines[i].Sentences = sentencesOf(l.source, row.Lines[i].Source, l.marks, l.terms)
	}
	row.Section = sectionAt(l.source, row.Source.Start)
	citations := make([]string, 1+len(l.columns))
	citations[0] = citeSection(l.Work, l.Chapter, row.Section)
	for cell := range row.cells {
		column := l.columns[cell.Column]
		cell.Sentences = sentencesOf(column.doc, cell.Target, column.marks, nil)
		cell.Seen = linkDigest(l.source, column.doc, cell.Link)
		cell.Citation = citations[0]
		if cell.Source.Start != row.Source.Start {
			cell.Citation = citeSource(l.Work, l.Chapter, l.source, cell.Source.Start)
		}
		if cell.Target.Empty() {
			cell.Omitted = l.source.Plain(cell.Source).Text != ""
			continue
		}
		translated := citeTranslation(l.Columns[cell.Column].Translation, column.doc, cell.Target.Start)
		cell.Citation += "; " + translated
		if citations[1+cell.Column] == "" {
			citations[1+cell.Column] = translated
		}
	}
	row.Citation = strings.Join(slices.DeleteFunc(citations, func(c string) bool { return c == "" }), "; ")
}

// markCurrent marks the last link, or else the last row, that starts at or before the place.
func (l *layout) markCurrent(rows []Row) {
	if l.At == nil {
		return
	}
	current := 0
	var link *Cell
	for i, row := range rows {
		if row.Source.Start > l.At.Source {
			break
		}
		if link == nil {
			current = i
		}
		for cell := range row.cells {
			if l.Columns[cell.Column].ID == l.At.TranslationID && l.At.follows(cell.Link.Link) {
				current, link = i, cell
			}
		}
	}
	if rows[current].Current = true; link != nil {
		link.Current = true
	}
}

// follows reports whether the place lies in a link or after it.
func (p Place) follows(link text.Link) bool {
	return link.Source.Start < p.Source || link.Source.Start == p.Source && link.Target.Start <= p.Target
}
