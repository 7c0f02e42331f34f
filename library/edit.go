package library

import (
	"context"
	"slices"
	"sync"
	"unicode/utf8"

	"zhengming/data"
	"zhengming/pipeline/text"
	"zhengming/problem"
)

// Action is a kind of edit. It is stored as its decision's kind.
type Action string

// The actions on the link at Source and Target.
const (
	ConfirmLink   Action = "confirm"
	DoubtLink     Action = "doubt"
	MergeNext     Action = "merge-next"
	MergePrevious Action = "merge-previous"
	SplitLink     Action = "split"
	// ShapeLink gives the link Shape's numbers of sentences, counted from its start.
	ShapeLink  Action = "shape"
	SourceUp   Action = "source-up"
	SourceDown Action = "source-down"
	TargetUp   Action = "target-up"
	TargetDown Action = "target-down"
	// MarkOmitted says that the link's source is not translated, and MarkAdded that its translation has no source.
	MarkOmitted Action = "omitted"
	MarkAdded   Action = "added"
	// JoinLink links Source and Target, which belong to two links until then.
	JoinLink Action = "join"
)

// The actions on text: at Target if it is not empty, and else at Source.
const (
	AddBreak    Action = "add-break"
	RemoveBreak Action = "remove-break"
	// CorrectText replaces a sentence by Text.
	CorrectText Action = "correct"
)

// The actions on the term at Source.
const (
	// MakeTerm makes it a term of Type, in place of any that it overlaps.
	MakeTerm Action = "term"
	// ConfirmMention confirms it with its rendering in the translation.
	ConfirmMention Action = "confirm-term"
	RejectMention  Action = "reject-term"
	// SetRendering makes Target its rendering or, if that is empty, says that it has none.
	SetRendering Action = "rendering"
)

// Edit is one correction, as a page sends it.
type Edit struct {
	Action Action
	// Revision is the page's, which Source and Target are counted in.
	Revision int64
	// Seen holds the page's digests of the links and sentences around the edit.
	Seen           []string
	TranslationID  int64
	Source, Target text.Span
	Shape          [2]int
	Type           text.TermType
	Text           string
	// Everywhere has a decision on a term hold in the whole library.
	Everywhere bool
}

// Outcome says what an edit, an undo or a redo did, and where.
type Outcome struct {
	Summary string
	At      Place
}

// Edit makes a correction, and records it in the user's history of the chapter.
func (l *Library) Edit(ctx context.Context, chapterID int64, edit Edit) (outcome Outcome, err error) {
	err = l.editChapter(ctx, chapterID, func(e *editor) error {
		if edit, err = e.admit(edit); err != nil {
			return err
		}
		if e.at, err = e.placeOf(edit); err != nil {
			return err
		}
		e.before.At = e.at
		if outcome.Summary, err = e.apply(edit); err != nil {
			return err
		}
		outcome.At = e.at
		return e.record(edit.Action, outcome.Summary)
	})
	return outcome, err
}

// editor changes one chapter in one transaction, and notes what it changes.
type editor struct {
	ChapterInfo
	ctx context.Context
	tx  *data.Tx
	// docs are the source, under 0, and the translations that are not in the bin, by their IDs.
	docs map[int64]*text.Document
	// documentIDs are keyed likewise, and include the bin's.
	documentIDs   map[int64]int64
	seen          []string
	at            Place
	before, after passage
	// remembered are pairings to put back, where an undo would otherwise seek them afresh.
	remembered []remembered
	known      func() ([]text.KnownTerm, error)
}

// theSource stands for the source where a translation's ID is expected.
const theSource int64 = 0

func (l *Library) editChapter(ctx context.Context, chapterID int64, change func(*editor) error) error {
	defer l.queue.announce()
	return l.db.Update(ctx, func(tx *data.Tx) (err error) {
		e := &editor{ctx: ctx, tx: tx, docs: map[int64]*text.Document{}}
		if e.ChapterInfo, err = chapterInfo(tx, chapterID); err != nil {
			return err
		}
		if e.documentIDs, err = tx.TranslationDocuments(chapterID); err != nil {
			return err
		}
		e.known = sync.OnceValues(func() ([]text.KnownTerm, error) { return tx.KnownTerms(e.Chapter) })
		e.documentIDs[theSource] = e.Chapter.DocumentID
		if e.docs[theSource], err = tx.Document(e.Chapter.DocumentID); err != nil {
			return err
		}
		e.Translations = slices.DeleteFunc(e.Translations, func(t data.Translation) bool { return !t.Aligned })
		for _, translation := range e.Translations {
			if e.docs[translation.ID], err = tx.Document(translation.DocumentID); err != nil {
				return err
			}
		}
		if err := change(e); err != nil {
			return err
		}
		return tx.TouchChapter(chapterID)
	})
}

func (e *editor) source() *text.Document { return e.docs[theSource] }

func (e *editor) apply(edit Edit) (summary string, err error) {
	switch edit.Action {
	case AddBreak:
		return e.addBreak(edit)
	case RemoveBreak:
		return e.removeBreak(edit)
	case CorrectText:
		return e.correctText(edit)
	case MakeTerm, ConfirmMention, RejectMention, SetRendering:
		return e.editTerm(edit)
	default:
		return e.editLink(edit)
	}
}

// admit carries an edit's offsets up to date, and checks that they are places in the texts.
func (e *editor) admit(edit Edit) (Edit, error) {
	if e.docs[edit.TranslationID] == nil {
		return edit, problem.New(problem.Conflict, "That translation has been deleted, so nothing was changed.")
	}
	corrections, err := e.tx.CorrectionsSince(e.Chapter.ID, edit.Revision)
	if err != nil {
		return edit, err
	}
	if edit.TranslationID == theSource {
		edit.Target = text.Span{}
	}
	move := mover{corrections: corrections, documentIDs: e.documentIDs}
	edit.Source, edit.Target = move.span(theSource, edit.Source), move.span(edit.TranslationID, edit.Target)
	if move.lost || !inDocument(e.source(), edit.Source) || !inDocument(e.docs[edit.TranslationID], edit.Target) {
		return edit, stale()
	}
	e.seen = edit.Seen
	return edit, nil
}

// placeOf returns the link that an edit is made in.
func (e *editor) placeOf(edit Edit) (Place, error) {
	at := Place{Source: edit.Source.Start, Revision: Now, TranslationID: edit.TranslationID, Target: data.Everywhere().End}
	if !edit.Source.Empty() || edit.Target.Empty() {
		return at, nil
	}
	links, err := e.tx.LinksAcross(edit.TranslationID, false, edit.Target.Start+1)
	if len(links) > 0 {
		at.Source, at.Target = links[0].Source.Start, links[0].Target.Start
	}
	return at, err
}

func inDocument(doc *text.Document, span text.Span) bool {
	between := func(at int) bool { return at == len(doc.Text) || utf8.RuneStart(doc.Text[at]) }
	return span.Start <= span.End && doc.Whole().Contains(span) && between(span.Start) && between(span.End)
}

func stale() error {
	return problem.New(problem.Conflict, "This passage was changed after your page showed it, so your edit was not made. Look at it again as it is now.")
}

func cannot(format string, args ...any) error { return problem.New(problem.Invalid, format, args...) }

// sawLinks refuses the edit unless its page showed the links as they are.
func (e *editor) sawLinks(translationID int64, links ...data.Link) error {
	for _, link := range links {
		if !slices.Contains(e.seen, linkDigest(e.source(), e.docs[translationID], link)) {
			return stale()
		}
	}
	return nil
}

// sawText refuses the edit unless its page showed a span's sentences, and the
// decisions on their terms, as they are.
func (e *editor) sawText(side int64, span text.Span) (err error) {
	for _, sentence := range sentencesIn(e.docs[side], span) {
		var mentions []data.Mention
		if side == theSource {
			if mentions, err = e.mentions(sentence.Span); err != nil {
				return err
			}
		}
		if !slices.Contains(e.seen, sentenceDigest(e.docs[side], sentence.Span, mentions)) {
			return stale()
		}
	}
	return nil
}
