package text

// Link is a run of source sentences and the run of a translation's sentences that
// renders it. Either may be empty, and then marks the place where it would stand.
// In order, the links of a translation tile both documents.
type Link struct {
	Source, Target Span
	// Score is the probability that the link is right.
	Score float64
}

// Paired reports whether the link has text on both sides.
func (l Link) Paired() bool { return !l.Source.Empty() && !l.Target.Empty() }

// Shift returns the link with each side moved by its own number of bytes.
func (l Link) Shift(source, target int) Link {
	return Link{Source: l.Source.Shift(source), Target: l.Target.Shift(target), Score: l.Score}
}

// Translation is a document in English or modern Chinese with its links to the source.
type Translation struct {
	*Document
	Links []Link
}
