package terms

import (
	"context"
	"sort"

	"zhengming/pipeline/lexicon"
	"zhengming/pipeline/parallel"
	"zhengming/pipeline/roman"
	"zhengming/pipeline/text"
)

// passage is a link in characters and tokens, or a piece of a very long one.
type passage struct {
	chars, tokens run
	// window is where a rendering is looked for: the tokens and, where the link's
	// edge is in doubt, those across it.
	window run
	score  float32
}

// The size past which a link is cut into pieces, so that the work stays linear.
const (
	mostChars  = 160
	mostTokens = 300
)

// sureLink is the score from which a link's edges are trusted; reach is how far a doubtful one is crossed.
const (
	sureLink = 0.9
	reach    = 30
)

// cutPassages turns links into passages, which tile the source. Target finds a span's tokens or characters.
func cutPassages(source *chinese, links []text.Link, target func(text.Span) run) []passage {
	all := make([]passage, len(links))
	for i, link := range links {
		all[i] = passage{chars: source.runOf(link.Source), tokens: target(link.Target), score: float32(link.Score)}
	}
	var passages []passage
	for i, p := range all {
		p.window = p.tokens
		if i > 0 && max(p.score, all[i-1].score) < sureLink {
			p.window.from = max(all[i-1].tokens.from, p.tokens.from-reach)
		}
		if i+1 < len(all) && max(p.score, all[i+1].score) < sureLink {
			p.window.to = min(all[i+1].tokens.to, p.tokens.to+reach)
		}
		passages = p.appendPieces(passages)
	}
	return passages
}

func (p passage) appendPieces(passages []passage) []passage {
	n := min(p.chars.len(), max(p.chars.len()/mostChars, p.tokens.len()/mostTokens)*3+1)
	part := func(r run, i int) run { return run{r.from + r.len()*i/n, r.from + r.len()*(i+1)/n} }
	for i := range n {
		piece := p
		if n > 1 {
			piece.chars, piece.tokens, piece.score = part(p.chars, i), part(p.tokens, i), 0.5
			piece.window = run{max(p.window.from, piece.tokens.from-3*reach), min(p.window.to, piece.tokens.to+3*reach)}
		}
		passages = append(passages, piece)
	}
	return passages
}

// passageAt returns the index of the passage that has the character, or -1.
func passageAt(passages []passage, char int) int {
	i := sort.Search(len(passages), func(i int) bool { return passages[i].chars.to > char })
	if i == len(passages) || !passages[i].chars.has(char) {
		return -1
	}
	return i
}

// sound says that a token spells a run of the source's characters.
type sound struct {
	chars      run
	likelihood float32
	misprinted bool
}

// link is what the tokens of a passage's window are to its characters.
type link struct {
	sounds []sound
	// firstSound[i] is where the sounds of the window's token i begin; it has one more entry at the end.
	firstSound []int32
	// expected[i] is the sum over the characters of P(token i | character).
	expected []float32
}

// bitext is a source with one English translation.
type bitext struct {
	source *chinese
	*english
	passages []passage
	links    []link
	table    *lexicon.Table
	speller  *roman.Speller
	// spellings and ids are by character of the source.
	spellings []*roman.Char
	ids       []lexicon.ID
	// modernSpellings are by character of the modern translation, if there is one.
	modernSpellings []*roman.Char
}

// newBitext divides a translation into passages and tokens. Call listen before pairing.
func newBitext(source *chinese, translation text.Translation, table *lexicon.Table) *bitext {
	b := &bitext{source: source, english: readEnglish(translation.Document, table), table: table}
	b.passages = cutPassages(source, translation.Links, b.runOf)
	last := make([]int, len(b.words))
	for i, p := range b.passages {
		for _, t := range b.tokens[p.tokens.from:p.tokens.to] {
			if last[t.id] != i+1 {
				last[t.id] = i + 1
				t.passages++
			}
		}
	}
	return b
}

// names returns each passage with its words that look romanised.
func (b *bitext) names() []roman.Passage {
	passages := make([]roman.Passage, len(b.passages))
	for i, p := range b.passages {
		passages[i].Chinese = b.source.of(p.chars)
		for _, t := range b.tokens[p.tokens.from:p.tokens.to] {
			if t.shape == foreign || t.shape == capital && !t.opens && t.parts[0] == lexicon.Unknown {
				passages[i].Names = append(passages[i].Names, t.roman)
			}
		}
	}
	return passages
}

// listen works out the translation's spelling, and relates each passage's words to its characters.
func (b *bitext) listen(ctx context.Context) error {
	b.spell(roman.Adapt(b.names()))
	return parallel.For(ctx, len(b.passages), func(_, i int) error {
		b.links[i] = b.relate(b.passages[i])
		return nil
	})
}

func (b *bitext) spell(speller *roman.Speller) {
	b.speller, b.spellings = speller, speller.Chars(b.source.chars)
	b.ids, b.links = make([]lexicon.ID, len(b.source.chars)), make([]link, len(b.passages))
	for i, r := range b.source.chars {
		b.ids[i] = b.table.Source.Char(r)
	}
}

func (b *bitext) relate(p passage) link {
	l := link{firstSound: make([]int32, p.window.len()+1), expected: make([]float32, p.window.len())}
	spellings := b.spellings[p.chars.from:min(p.chars.to+3, len(b.spellings))] // a piece may end inside a name
	var matches []roman.Match
	for i, t := range b.tokens[p.window.from:p.window.to] {
		if t.named() {
			matches = t.roman.Matches(matches[:0], spellings)
			for _, m := range matches {
				if m.From < p.chars.len() && (!m.Misprinted || t.shape >= capital) {
					l.sounds = append(l.sounds, sound{run{p.chars.from + m.From, p.chars.from + m.To}, m.Likelihood, m.Misprinted})
				}
			}
		}
		l.firstSound[i+1] = int32(len(l.sounds))
		if t.shape == lower || t.shape == capital {
			for _, id := range b.ids[p.chars.from:p.chars.to] {
				l.expected[i] += b.translates(id, t.word).Forward
			}
		}
	}
	return l
}

// soundsOf returns what a token of a passage's window may spell.
func (b *bitext) soundsOf(passage, token int) []sound {
	window, l := b.passages[passage].window, &b.links[passage]
	if !window.has(token) {
		return nil
	}
	return l.sounds[l.firstSound[token-window.from]:l.firstSound[token-window.from+1]]
}

// translates looks a word up under a character; for a compound, the likelier of its parts.
func (b *bitext) translates(char lexicon.ID, w *word) lexicon.Entry {
	entry := b.table.Lookup(char, w.parts[0])
	if w.parts[1] != lexicon.Unknown {
		if last := b.table.Lookup(char, w.parts[1]); last.Forward > entry.Forward {
			return last
		}
	}
	return entry
}
