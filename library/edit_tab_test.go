package library_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"zhengming/data"
	"zhengming/library"
	"zhengming/library/librarytest"
	"zhengming/pipeline/text"
	"zhengming/web/auth"
)

const (
	jadeSource = "廉頗者，趙之良將也。趙惠文王十六年，廉頗為趙將伐齊，大破之。藺相如者，趙人也。\n\n" +
		"𠮷人見趙王，得楚和氏璧。秦昭王聞之，使人遺趙王書。趙王與大將軍廉頗謀。計未定。王召見藺相如。\n"
	jadePinyin = "Lian Po was an able general of Zhao. In the sixteenth year of King Huiwen of Zhao, Lian Po led the army of Zhao against Qi. " +
		"He routed it. Lin Xiangru was a man of Zhao.\n\nA lucky man saw the king of Zhao, who got the jade of He from Chu. " +
		"King Zhao of Qin heard of it and sent a man with a letter to the king of Zhao. The king of Zhao took counsel with the grand general Lian Po. " +
		"No plan was settled. The king summoned Lin Xiangru.\n"
	jadeWadeGiles = "Lien P'o was a fine general of Chao, and in the sixteenth year of King Hui-wen of Chao he attacked Ch'i and crushed it. " +
		"Lin Hsiang-ju was a native of Chao.\n\nA fortunate man met the King of Chao. He obtained the jade of Ho from Ch'u. " +
		"King Chao of Ch'in heard this, and sent a letter to the King of Chao. " +
		"The King of Chao consulted the commander Lien P'o, but the plan was not decided. The king called for Lin Hsiang-ju.\n"
)

// tab is a user's page of a whole chapter. It knows only what it last loaded.
type tab struct {
	*library.Reading
	t   *testing.T
	lib *librarytest.Library
	ctx context.Context
	db  *data.DB
	// column is the translation that edits are made in.
	column int
}

func openJade(t *testing.T) *tab {
	t.Helper()
	lib := librarytest.New(t)
	return openTab(t, lib, lib.Add("Shiji", jadeSource, jadePinyin, jadeWadeGiles).Chapter.ID, "")
}

func openTab(t *testing.T, lib *librarytest.Library, chapterID int64, user string) *tab {
	t.Helper()
	b := &tab{t: t, lib: lib, ctx: auth.With(lib.Ctx, auth.User{Name: user, Role: auth.Editor})}
	b.Reading = &library.Reading{ChapterInfo: library.ChapterInfo{Chapter: data.Chapter{ID: chapterID}}}
	return b.reload()
}

func (b *tab) another(user string) *tab { return openTab(b.t, b.lib, b.Chapter.ID, user) }

func (b *tab) reload() *tab {
	b.t.Helper()
	reading, err := b.lib.Read(b.ctx, b.Chapter.ID, library.ReadOptions{Whole: true})
	librarytest.Check(b.t, err)
	b.Reading = reading
	return b
}

func (b *tab) rerun() {
	b.t.Helper()
	_, err := b.lib.Rerun(b.ctx, b.Chapter.ID)
	librarytest.Check(b.t, err)
	b.lib.Wait(b.Chapter.ID)
	b.reload()
}

func (b *tab) cells(column int) (cells []*library.Cell) {
	for _, row := range b.Rows {
		for _, line := range row.Lines {
			for _, cell := range line.Cells {
				if cell.Column == column && !cell.Blank {
					cells = append(cells, cell)
				}
			}
		}
	}
	return cells
}

// inSource stands for the source where a column is expected.
const inSource = -1

func (b *tab) sentences(column int) (sentences []library.Sentence) {
	for _, cell := range b.cells(column) {
		sentences = append(sentences, cell.Sentences...)
	}
	for _, row := range b.Rows {
		for _, line := range row.Lines {
			if column == inSource {
				sentences = append(sentences, line.Sentences...)
			}
		}
	}
	return sentences
}

func (b *tab) text(column int) string {
	var whole strings.Builder
	for _, sentence := range b.sentences(column) {
		for _, phrase := range sentence.Phrases {
			for _, piece := range phrase.Pieces {
				whole.WriteString(piece.Text)
			}
		}
	}
	return whole.String()
}

// links returns a column's links as "source = translation", with a tick before the confirmed.
func (b *tab) links(column int) (links []string) {
	source, target := b.text(inSource), b.text(column)
	for _, cell := range b.cells(column) {
		link := strings.TrimSpace(cell.Source.Of(source)) + " = " + strings.TrimSpace(cell.Target.Of(target))
		if cell.Confirmed {
			link = "✓" + link
		}
		links = append(links, link)
	}
	return links
}

// find returns the span of the part of a phrase in brackets, or of all of it.
func (b *tab) find(column int, phrase string) text.Span {
	b.t.Helper()
	at := strings.Index(b.text(column), strings.NewReplacer("[", "", "]", "").Replace(phrase))
	if at < 0 {
		b.t.Fatalf("the text has no %q", phrase)
	}
	if open := strings.Index(phrase, "["); open >= 0 {
		return text.Span{Start: at + open, End: at + strings.Index(phrase, "]") - 1}
	}
	return text.Span{Start: at, End: at + len(phrase)}
}

// mark returns the mark on exactly that phrase, if there is one.
func (b *tab) mark(column int, phrase string) (library.Mark, bool) {
	b.t.Helper()
	span := b.find(column, phrase)
	for _, sentence := range b.sentences(column) {
		for _, p := range sentence.Phrases {
			if i := slices.IndexFunc(p.Marks, func(m library.Mark) bool { return m.Span == span }); i >= 0 {
				return p.Marks[i], true
			}
		}
	}
	return library.Mark{}, false
}

// try sends an edit as the page would, and reloads if it is made.
func (b *tab) try(edit library.Edit) error {
	edit.Revision, edit.TranslationID = b.Revision, b.Columns[b.column].ID
	for _, sentence := range append(b.sentences(inSource), b.sentences(b.column)...) {
		edit.Seen = append(edit.Seen, sentence.Seen)
	}
	for _, cell := range b.cells(b.column) {
		edit.Seen = append(edit.Seen, cell.Seen)
	}
	_, err := b.lib.Edit(b.ctx, b.Chapter.ID, edit)
	if err == nil {
		b.reload()
	}
	return err
}

func (b *tab) do(edit library.Edit) {
	b.t.Helper()
	librarytest.Check(b.t, b.try(edit))
}

// onLink is an edit of the link that holds a phrase of the source.
func (b *tab) onLink(action library.Action, phrase string) library.Edit {
	b.t.Helper()
	span, cells := b.find(inSource, phrase), b.cells(b.column)
	cell := cells[slices.IndexFunc(cells, func(c *library.Cell) bool { return c.Source.Overlaps(span) })]
	return library.Edit{Action: action, Source: cell.Source, Target: cell.Target}
}

// link confirms the link of the sentences from one phrase to another, whatever the aligner made of them.
func (b *tab) link(source, target string) {
	b.t.Helper()
	b.do(library.Edit{Action: library.JoinLink, Source: b.sentencesOver(inSource, source), Target: b.sentencesOver(b.column, target)})
}

func (b *tab) sentencesOver(column int, phrase string) text.Span {
	b.t.Helper()
	span := b.find(column, phrase)
	over := slices.DeleteFunc(b.sentences(column), func(s library.Sentence) bool { return !s.Overlaps(span) })
	return text.Span{Start: over[0].Start, End: over[len(over)-1].End}
}

func (b *tab) onText(action library.Action, column int, span text.Span) library.Edit {
	if column == inSource {
		return library.Edit{Action: action, Source: span}
	}
	return library.Edit{Action: action, Target: span}
}

func (b *tab) correct(column int, wrong, right string) {
	b.t.Helper()
	sentence := b.sentencesOver(column, wrong)
	edit := b.onText(library.CorrectText, column, sentence)
	edit.Text = strings.Replace(sentence.Of(b.text(column)), wrong, right, 1)
	b.do(edit)
}

func (b *tab) term(phrase string, termType text.TermType) {
	b.t.Helper()
	b.do(library.Edit{Action: library.MakeTerm, Source: b.find(inSource, phrase), Type: termType})
}

func (b *tab) undo() error {
	defer b.reload()
	_, err := b.lib.Undo(b.ctx, b.Chapter.ID, b.Undo[0].ID)
	return err
}

func (b *tab) redo() error {
	defer b.reload()
	_, err := b.lib.Redo(b.ctx, b.Chapter.ID, b.Redo[0].ID)
	return err
}

func (b *tab) wantLinks(links ...string) {
	b.t.Helper()
	for _, link := range links {
		if !slices.Contains(b.links(b.column), link) {
			b.t.Errorf("no link %q among\n%s", link, strings.Join(b.links(b.column), "\n"))
		}
	}
}

// stored is all that the database holds of a chapter's texts, links and terms.
type stored struct {
	Documents  []text.Document
	Links      [][]data.Link
	Mentions   []data.Mention
	Rejections []text.Span
}

func (b *tab) stored() (s stored) {
	b.t.Helper()
	if b.db == nil {
		db, err := data.Open(b.ctx, b.lib.Path())
		librarytest.Check(b.t, err)
		b.t.Cleanup(func() { librarytest.Check(b.t, db.Close()) })
		b.db = db
	}
	librarytest.Check(b.t, b.db.View(b.ctx, func(tx *data.Tx) (err error) {
		documentIDs := []int64{b.Chapter.DocumentID}
		for _, translation := range b.Translations {
			links, err := tx.Links(translation.ID, data.Everywhere())
			librarytest.Check(b.t, err)
			s.Links, documentIDs = append(s.Links, links), append(documentIDs, translation.DocumentID)
		}
		for _, id := range documentIDs {
			doc, err := tx.Document(id)
			librarytest.Check(b.t, err)
			s.Documents = append(s.Documents, *doc)
		}
		s.Mentions, err = tx.Mentions(b.Chapter.ID, data.Everywhere())
		librarytest.Check(b.t, err)
		s.Rejections, err = tx.Rejections(b.Chapter.ID, data.Everywhere())
		return err
	}))
	for _, m := range s.Mentions {
		for i, p := range m.Pairings {
			if p.Empty() {
				m.Pairings[i].Span = text.Span{} // where nothing stands does not matter
			}
		}
	}
	return s
}
