package library

import (
	"context"
	"slices"
	"strings"

	"zhengming/data"
	"zhengming/pipeline/text"
	"zhengming/web/auth"
)

const (
	// A chapter is read in parts of partSentences, each with marginSentences more at
	// both ends, so that any row can be seen with its neighbours.
	partSentences   = 120
	marginSentences = 10
	// stripStretches is how finely the strip divides a chapter.
	stripStretches = 300
)

// Now stands for a chapter's latest revision.
const Now int64 = -1

// Place is a point in a chapter.
type Place struct {
	// Source is an offset of the source, as it was at Revision.
	Source   int
	Revision int64
	// TranslationID, if set, narrows the place to that translation's link at Target.
	TranslationID int64
	Target        int
}

// ReadOptions say what to show of a chapter.
type ReadOptions struct {
	// At is the place to open at, or nil for the start.
	At *Place
	// With are the translations to show. If there are none, all are shown.
	With []int64
	// Whole shows the chapter in one part, however long.
	Whole bool
	// Seek moves on from At to a link to check, and Find to a section or a phrase.
	Seek Seek
	Find string
}

// Reading is a part of a chapter, laid out beside its translations.
type Reading struct {
	ChapterInfo
	ReadOptions
	Revision int64
	// LangTag and Size are the source's, and Span is the part of it that Rows hold.
	LangTag string
	Size    int
	Span    text.Span
	Columns []Column
	Rows    []Row
	// Previous and Next are the neighbouring chapters of the work, if there are any.
	Previous, Next *data.Chapter
	// Undo and Redo are the user's next decisions each way, if there are any.
	Undo, Redo []data.Decision
	// Message says what came of a search or an edit.
	Message string

	editing, tagged bool
}

// Column is a translation that is shown.
type Column struct {
	data.Translation
	LangTag string
	// Strip sums up its links over the whole chapter.
	Strip []data.Stretch
}

// Doubtful counts the column's links to check.
func (c Column) Doubtful() (n int) {
	for _, stretch := range c.Strip {
		n += stretch.Doubtful
	}
	return n
}

// Ready reports whether a run has given the chapter anything to show.
func (r *Reading) Ready() bool {
	return r.Run.State == data.Done || r.tagged || slices.ContainsFunc(r.Translations, func(t data.Translation) bool { return t.Aligned })
}

// Read returns a part of a chapter.
func (l *Library) Read(ctx context.Context, chapterID int64, options ReadOptions) (*Reading, error) {
	return data.Get(ctx, l.db, func(tx *data.Tx) (*Reading, error) {
		r := &Reading{ReadOptions: options, editing: auth.From(ctx).Can(auth.Editor)}
		return r, r.read(tx, chapterID)
	})
}

func (r *Reading) read(tx *data.Tx, chapterID int64) (err error) {
	if r.ChapterInfo, err = chapterInfo(tx, chapterID); err != nil {
		return err
	}
	if r.Revision, err = tx.Revision(chapterID); err != nil {
		return err
	}
	source, err := tx.Document(r.Chapter.DocumentID)
	if err != nil {
		return err
	}
	r.LangTag, r.Size = langTag(source), len(source.Text)
	if r.At != nil {
		at, err := r.update(tx, *r.At)
		if err != nil {
			return err
		}
		at.Source = min(max(at.Source, 0), r.Size)
		r.At = &at
	}
	if r.Find = strings.TrimSpace(r.Find); r.Find != "" {
		err = r.find(tx, source)
	} else if r.Seek != "" {
		err = r.seek(tx)
	}
	if err != nil {
		return err
	}
	shown, core := r.part(source)
	page := &layout{Reading: r, source: source, shown: shown}
	if err := page.read(tx); err != nil {
		return err
	}
	r.Rows = page.rows(core)
	r.Span = text.Span{Start: r.Rows[0].Source.Start, End: r.Rows[len(r.Rows)-1].Source.End}
	if r.Undo, err = tx.ChapterHistory(chapterID).Latest(1); err != nil {
		return err
	}
	if r.Redo, err = tx.ChapterHistory(chapterID).Undone(1); err != nil {
		return err
	}
	return r.findNeighbours(tx)
}

// update carries a place through the corrections made since its revision.
func (info ChapterInfo) update(tx *data.Tx, at Place) (Place, error) {
	if at.Revision == Now {
		return at, nil
	}
	corrections, err := tx.CorrectionsSince(info.Chapter.ID, at.Revision)
	at.Revision = Now
	at.Source, _ = corrections.Move(info.Chapter.DocumentID, at.Source)
	for _, translation := range info.Translations {
		if translation.ID == at.TranslationID {
			at.Target, _ = corrections.Move(translation.DocumentID, at.Target)
		}
	}
	return at, err
}

// part returns the span to show, and the core of it that no other part is sure to show.
func (r *Reading) part(source *text.Document) (shown, core text.Span) {
	n := len(source.Sentences)
	parts := max(1, (n+partSentences/2)/partSentences)
	if r.Whole || parts == 1 {
		return source.Whole(), source.Whole()
	}
	part := 0
	if r.At != nil {
		part = min(source.SentenceAt(r.At.Source)/partSentences, parts-1)
	}
	from, to := part*partSentences, (part+1)*partSentences
	if part == parts-1 {
		to = n
	}
	return source.Run(max(0, from-marginSentences), min(n, to+marginSentences)), source.Run(from, to)
}

// chosen returns the translations to show: those asked for that have links.
func (r *Reading) chosen() []data.Translation {
	return slices.DeleteFunc(slices.Clone(r.Translations), func(t data.Translation) bool {
		return !t.Aligned || len(r.With) > 0 && !slices.Contains(r.With, t.ID)
	})
}

func (r *Reading) findNeighbours(tx *data.Tx) error {
	chapters, err := tx.Chapters(r.Work.ID)
	i := slices.IndexFunc(chapters, func(c data.Chapter) bool { return c.ID == r.Chapter.ID })
	if i > 0 {
		r.Previous = &chapters[i-1]
	}
	if i+1 < len(chapters) {
		r.Next = &chapters[i+1]
	}
	return err
}
