package tagger

import (
	"slices"

	"zhengming/pipeline/crf"
)

// library is all the training text, each passage once, in one run of characters.
// The same books come in several sets, whose labels are laid side by side.
type library struct {
	scheme crf.Scheme
	chars  []rune
	// labels are ours: given on gold passages, and elsewhere once relabelled.
	labels   []uint8
	views    []view
	passages []passage
	// shingles finds where some Chinese characters in a row first occur. Only merge needs it.
	shingles   map[uint64]int32
	relabelled bool
}

// view is what a set labelled in other conventions says of each character, 0 if nothing.
type view struct {
	name   string
	size   int
	labels []uint8
}

// passage is what is new in one chapter of one set.
type passage struct {
	start, end int
	kind       passageKind
}

type passageKind int

const (
	gold     passageKind = iota // labelled in our conventions
	heldBack                    // the same, but kept for measuring
	tuning                      // as named, but kept for fitting the second pass
	named                       // labelled in other conventions
	raw
	passageKinds
)

// chapter is a text on its way into the library, with a label for each character.
type chapter struct {
	sequence
	labels []uint8
	// rows are where the corpus's rows end.
	rows []int
}

// addRow reads a row. Its spans count code points, and are written in scheme.
func (c *chapter) addRow(str string, spans []crf.Span, scheme crf.Scheme) {
	first := len(c.chars)
	c.add(str, 0)
	c.close(len(str))
	c.labels, c.rows = append(c.labels, make([]uint8, len(c.chars)-first)...), append(c.rows, len(c.chars))
	if len(spans) == 0 {
		return
	}
	var offsets []int32
	for i := range str {
		offsets = append(offsets, int32(i))
	}
	offsets = append(offsets, int32(len(str)))
	for _, span := range spans {
		start, end := c.between(first, offsets[span.Start], offsets[span.End])
		if start < end && allHan(c.chars[start:end]) && slices.Max(c.labels[start:end]) == crf.Outside {
			scheme.Write(c.labels, crf.Span{Start: start, End: end, Type: span.Type})
		}
	}
}

// add adds a chapter whole, with its labels as ours.
func (l *library) add(c *chapter, kind passageKind) {
	start := len(l.chars)
	l.chars, l.labels = append(l.chars, c.chars...), append(l.labels, c.labels...)
	l.close(start, kind)
}

// merge adds the rows of a chapter that the library lacks. The chapter's labels go to
// a view, both on those and on the text that was already there.
func (l *library) merge(c *chapter, kind passageKind, into *view) {
	twins := l.twins(c.chars)
	start, from := len(l.chars), 0
	for _, to := range c.rows {
		lacking := 0
		for t := from; t < to; t++ {
			if isHan(c.chars[t]) && twins[t] < 0 {
				lacking++
			} else if isHan(c.chars[t]) {
				lacking--
			}
		}
		if lacking > 0 {
			for t := from; t < to; t++ {
				twins[t] = int32(len(l.chars))
				l.chars, l.labels = append(l.chars, c.chars[t]), append(l.labels, crf.Outside)
			}
		}
		from = to
	}
	l.close(start, kind)
	for t, twin := range twins {
		if twin >= 0 && isHan(c.chars[t]) && into.labels[twin] == 0 {
			into.labels[twin] = c.labels[t] + 1
		}
	}
}

// close makes a passage of the text from start on.
func (l *library) close(start int, kind passageKind) {
	if start == len(l.chars) {
		return
	}
	l.passages = append(l.passages, passage{start, len(l.chars), kind})
	for i := range l.views {
		v := &l.views[i]
		v.labels = append(v.labels, make([]uint8, len(l.chars)-len(v.labels))...)
	}
	if l.shingles == nil {
		return
	}
	eachShingle(l.chars[start:], func(key uint64, places []int32) {
		if _, known := l.shingles[key]; !known {
			l.shingles[key] = int32(start) + places[0]
		}
	})
}

// view returns the view of that name, which it adds if need be, with room for size labels.
func (l *library) view(name string, size int) *view {
	i := slices.IndexFunc(l.views, func(v view) bool { return v.name == name })
	if i < 0 {
		i, l.views = len(l.views), append(l.views, view{name: name, labels: make([]uint8, len(l.chars))})
	}
	l.views[i].size = max(l.views[i].size, size)
	return &l.views[i]
}

// twins returns where in the library each character already stands, or -1.
func (l *library) twins(chars []rune) []int32 {
	twins := slices.Repeat([]int32{-1}, len(chars))
	eachShingle(chars, func(key uint64, places []int32) {
		at, known := l.shingles[key]
		if !known {
			return
		}
		for _, t := range places {
			for !isHan(l.chars[at]) {
				at++
			}
			twins[t] = at
			at++
		}
	})
	return twins
}

// eachShingle visits each run of eight Chinese characters, whatever marks lie among them.
func eachShingle(chars []rune, visit func(key uint64, places []int32)) {
	const length = 8
	var han []rune
	var places []int32
	for t, r := range chars {
		if isHan(r) {
			han, places = append(han, r), append(places, int32(t))
		}
	}
	for i := 0; i+length <= len(han); i++ {
		visit(hash(han[i:i+length]), places[i:i+length])
	}
}

// of returns the passages of some kinds.
func (l *library) of(kinds ...passageKind) []passage {
	return slices.DeleteFunc(slices.Clone(l.passages), func(p passage) bool { return !slices.Contains(kinds, p.kind) })
}

// release gives up holding passages back.
func (l *library) release() {
	for i, p := range l.passages {
		switch p.kind {
		case heldBack:
			l.passages[i].kind = gold
		case tuning:
			l.passages[i].kind = named
		}
	}
}

// setAside makes every nth passage of a kind, unless it is very long, one for tuning.
func (l *library) setAside(kind passageKind, n int) {
	for i, p := range l.passages {
		if p.kind == kind && i%n == 1 && p.end-p.start < 25_000 {
			l.passages[i].kind = tuning
		}
	}
}

// keepGold makes gold passages raw, evenly, until about length characters are left.
func (l *library) keepGold(length int) {
	every := totalLength(l.of(gold))/length + 1
	for i := range l.passages {
		if l.passages[i].kind == gold && i%every != every-1 {
			l.passages[i].kind = raw
		}
	}
}

func (l *library) spans(p passage) []crf.Span { return l.scheme.Spans(l.labels[p.start:p.end]) }

func totalLength(passages []passage) (n int) {
	for _, p := range passages {
		n += p.end - p.start
	}
	return n
}
