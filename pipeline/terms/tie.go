package terms

// voice says what a token spells, in relation to a candidate.
type voice = key

const (
	silent    voice = iota
	elsewhere       // only characters outside the candidate
	holds           // nothing whole, but it begins or ends with one of the candidate's characters
	crosses         // some of the candidate's characters, and some outside
	faint           // some of the candidate's characters, by a misprint or an unlikely spelling
	inside          // some of the candidate's characters
)

// tie is the evidence that one token belongs to a candidate's rendering.
type tie struct {
	voice voice
	// spelt and meant have a bit for each of the candidate's characters that the token spells or translates.
	spelt, meant uint16
	// likelihood is that of its spelling; rivalled is set if it spells other characters better.
	likelihood float32
	rivalled   bool
	// share is the candidate's part of all the passage's reasons to expect the token.
	share float32
	*affinity
}

// affinity is the part of a tie that is the same wherever the term and the word meet.
type affinity struct {
	// forward sums P(word | character), and backward is the greatest P(character | word).
	forward, backward float32
	// byTerm and byChar are the shares of the term's, or one character's, remembered renderings that have the word.
	byTerm, byChar float32
	held, rendered uint16
	// together counts the passages that have both.
	together int
	last     int
	known    bool
}

// related reports whether anything says that the token translates the candidate.
func (t *tie) related() bool { return t.meant != 0 || t.byTerm > 0.1 }

// affinities holds one term's affinity to each word that it meets.
type affinities struct {
	*bitext
	memory memory
	byWord []affinity
	met    []int
	// passages counts those that have the term, and seen its remembered renderings.
	passages int
	seen     float32
}

// begin turns to a new term, given its occurrences in order.
func (a *affinities) begin(candidates []candidate, occurrences []int) {
	for _, id := range a.met {
		a.byWord[id] = affinity{}
	}
	a.met, a.passages = a.met[:0], 0
	c := candidates[occurrences[0]]
	a.seen = a.memory.count(asRendered, c.term, 0)
	last := -1
	for _, i := range occurrences {
		at := passageAt(a.bitext.passages, candidates[i].from)
		if at == last || at < 0 {
			continue
		}
		last, a.passages = at, a.passages+1
		p := a.bitext.passages[at]
		for j := p.window.from; j < p.window.to; j++ {
			w := a.tokens[j].word
			af := &a.byWord[w.id]
			if !af.known {
				*af, a.met = a.measure(c, w), append(a.met, w.id)
			}
			if p.tokens.has(j) && af.last != at+1 {
				af.last = at + 1
				af.together++
			}
		}
	}
}

// longestMask is how many of a candidate's characters the bit sets follow.
const longestMask = 16

func (a *affinities) measure(c candidate, w *word) affinity {
	af := affinity{known: true}
	if w.shape == mark {
		return af
	}
	if a.seen > 0 {
		af.byTerm = a.memory.count(withStem, c.term, w.stem) / (a.seen + 0.5)
	}
	for i := range min(c.len(), longestMask) {
		if w.shape >= capital && w.roman.Holds(a.spellings[c.from+i]) {
			af.held |= 1 << i
		}
		if w.shape != lower && w.shape != capital && w.shape != number {
			continue
		}
		entry, char, byChar := a.translates(a.ids[c.from+i], w), key(a.source.chars[c.from+i]), float32(0)
		if n := a.memory.count(charStem, char, w.stem); n > 0 {
			byChar = n / (a.memory.count(asChar, char, 0) + 1)
		}
		af.forward, af.backward, af.byChar = af.forward+entry.Forward, max(af.backward, entry.Backward), max(af.byChar, byChar)
		if entry.Forward > 0.03 || entry.Backward > 0.1 || byChar > 0.15 {
			af.rendered |= 1 << i
		}
	}
	return af
}

// likelySpelling is the log probability, for each character, below which a spelling is faint.
const likelySpelling = -3.5

// tie gathers the evidence for a token of the candidate's passage.
func (a *affinities) tie(c candidate, passage, token int) tie {
	af := &a.byWord[a.tokens[token].id]
	t := tie{affinity: af, meant: af.rendered, likelihood: -30}
	t.share = af.forward / (a.links[passage].expected[token-a.bitext.passages[passage].window.from] + 0.01)
	rival := float32(-30)
	for _, s := range a.soundsOf(passage, token) {
		v := inside
		switch {
		case !c.overlaps(s.chars):
			rival = max(rival, s.likelihood)
			continue
		case !c.contains(s.chars):
			v = crosses
		case s.misprinted || s.likelihood < likelySpelling*float32(s.chars.len()):
			v = faint
		}
		if s.likelihood > t.likelihood {
			t.voice, t.likelihood = v, s.likelihood
			t.spelt = uint16(1<<min(s.chars.to-c.from, c.len(), longestMask) - 1<<min(max(0, s.chars.from-c.from), longestMask))
		}
	}
	t.rivalled = rival > t.likelihood+0.5
	switch {
	case t.voice != silent:
	case rival > -9:
		t.voice = elsewhere
	case af.held != 0:
		t.voice, t.spelt = holds, af.held
	}
	return t
}

// role sums a token up for patterns: its shape, and what ties it to the candidate.
func (t *tie) role(w *word) key {
	if t.voice == silent && t.related() && w.shape >= number {
		return w.shape + 48
	}
	return w.shape + 8*t.voice
}

// company grades how closely the word follows the term through the other passages, by Dice's coefficient.
func (a *affinities) company(t *tie, w *word) key {
	if a.passages < 2 {
		return 0
	}
	others := float32(max(0, t.together-1))
	dice := 2 * others / float32(max(1, a.passages+w.passages-2))
	return 1 + grade(dice, 0, 0.1, 0.25, 0.5, 0.8) + 8*grade(float32(a.passages), 2, 5)
}
