package terms

import (
	"context"
	"slices"

	"zhengming/pipeline/hanzi"
	"zhengming/pipeline/parallel"
	"zhengming/pipeline/tagger"
	"zhengming/pipeline/text"
)

// modern is a source with a modern Chinese translation, which keeps most names as they are.
type modern struct {
	source *chinese
	*chinese
	passages []passage
	reading  *tagger.Reading
	// mentions are the modern text's own, and mentionAt says which has each character, or -1.
	mentions  []candidate
	mentionAt []int32
	// keptAs maps each character of the source to the same one in the modern text, or -1; keptFrom is the inverse.
	keptAs, keptFrom []int32
}

func readModern(ctx context.Context, source *chinese, translation text.Translation, t *tagger.Tagger) (*modern, error) {
	reading, err := t.Read(ctx, translation.Document, tagger.Options{})
	if err != nil {
		return nil, err
	}
	m := &modern{source: source, chinese: readChinese(translation.Document), reading: reading}
	m.passages = cutPassages(source, translation.Links, m.runOf)
	none := func(n int) []int32 { return slices.Repeat([]int32{-1}, n) }
	m.mentionAt, m.keptFrom, m.keptAs = none(len(m.chars)), none(len(m.chars)), none(len(source.chars))
	m.mentions = recognised(m.chinese, reading)
	for i, c := range m.mentions {
		for at := c.from; at < c.to; at++ {
			m.mentionAt[at] = int32(i)
		}
	}
	err = parallel.For(ctx, len(m.passages), func(_, i int) error {
		m.match(m.passages[i])
		return nil
	})
	for at, kept := range m.keptAs {
		if kept >= 0 {
			m.keptFrom[kept] = int32(at)
		}
	}
	return m, err
}

// match finds the characters that a passage keeps, in order, favouring those kept together:
//
//	best[i][j] = max(best[i+1][j], best[i][j+1], best[i+1][j+1] + 2 if the characters agree, + 1 if the next do too)
func (m *modern) match(p passage) {
	a, b := m.source.of(p.chars), m.of(p.window)
	width := len(b) + 1
	best := make([]uint16, (len(a)+1)*width)
	gain := func(i, j int) uint16 {
		if a[i] != b[j] || !hanzi.IsHan(a[i]) {
			return 0
		}
		return 2 + uint16(bit(i+1 < len(a) && j+1 < len(b) && a[i+1] == b[j+1]))
	}
	for i := len(a) - 1; i >= 0; i-- {
		for j := len(b) - 1; j >= 0; j-- {
			best[i*width+j] = max(best[(i+1)*width+j], best[i*width+j+1], best[(i+1)*width+j+1]+gain(i, j))
		}
	}
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch g := gain(i, j); {
		case g > 0 && best[i*width+j] == best[(i+1)*width+j+1]+g:
			m.keptAs[p.chars.from+i] = int32(p.window.from + j)
			i, j = i+1, j+1
		case best[i*width+j] == best[(i+1)*width+j]:
			i++
		default:
			j++
		}
	}
}

// How a modern text has a candidate.
const (
	unheard  key = iota // the passage has no modern translation
	dropped             // not at all
	replaced            // a term stands in its place with none of its characters (沛公, 刘邦)
	altered             // a term has some of its characters (孝惠帝, 惠帝)
	kept                // whole, perhaps inside a longer term (羽, 项羽)
)

// modernForm is what stands for a candidate in a modern text.
type modernForm struct {
	*modern
	fate key
	// core is the candidate's own characters, if kept, and whole the modern term.
	core, whole run
}

func (m *modern) forms(candidates []candidate) []modernForm {
	forms := make([]modernForm, len(candidates))
	for i, c := range candidates {
		forms[i] = m.form(c.run)
	}
	return forms
}

func (m *modern) form(c run) modernForm {
	f := modernForm{modern: m}
	at := passageAt(m.passages, c.from)
	if at < 0 || m.passages[at].window.len() == 0 {
		return f
	}
	p := m.passages[at]
	gap := m.gap(p, c)
	if f.core = m.nearest(m.source.of(c), p.window, gap); f.core.len() > 0 {
		f.fate, f.whole = kept, f.core
		if mention := m.mentionAt[f.core.from]; mention >= 0 && m.mentions[mention].contains(f.core) {
			f.whole = m.mentions[mention].run
		}
		return f
	}
	f.fate = dropped
	for j := gap.from; j < gap.to; j++ {
		if m.mentionAt[j] < 0 {
			continue
		}
		mention := m.mentions[m.mentionAt[j]].run
		switch {
		case m.keptFrom[j] >= 0 && c.has(int(m.keptFrom[j])):
			f.fate, f.whole = altered, mention
			return f
		case f.fate == dropped && slices.Max(m.keptFrom[mention.from:mention.to]) < 0 && gap.len() <= mention.len()+6:
			f.fate, f.whole = replaced, mention
		}
	}
	return f
}

// gap returns the modern characters between those kept from before c and from after it.
func (m *modern) gap(p passage, c run) run {
	gap := p.window
	for i := p.chars.from; i < p.chars.to; i++ {
		if at := int(m.keptAs[i]); at >= 0 && i < c.from {
			gap.from = at + 1
		} else if at >= 0 && i >= c.to {
			gap.to = at
			break
		}
	}
	return gap
}

// nearest finds the occurrence of a term in the window that is nearest to the gap, of those that are not another's.
func (m *modern) nearest(term []rune, window, gap run) run {
	var found run
	least := 0
	for j := window.from; j+len(term) <= window.to; j++ {
		r := run{j, j + len(term)}
		if !slices.Equal(m.of(r), term) || m.keptFrom[j] >= 0 && !gap.has(j) {
			continue
		}
		distance := 2*max(0, gap.from-r.from, r.to-gap.to) + int(bit(m.keptFrom[j] < 0))
		if found.len() == 0 || distance < least {
			found, least = r, distance
		}
	}
	return found
}

// pairing gives the form as what stands for a mention. The scores are fixed, as no labels exist to fit them to.
func (f modernForm) pairing() text.Pairing {
	score := [...]float64{unheard: 1, dropped: 0.7, replaced: 0.6, altered: 0.9, kept: 0.98}[f.fate]
	if f.whole.len() == 0 {
		return text.Pairing{Score: score}
	}
	return text.Pairing{Span: f.spanOf(f.whole), Rendering: f.written(f.whole), Kind: text.Translated, Score: score}
}

// classical returns the source's form of one of the modern text's own mentions: the characters that it keeps.
func (m *modern) classical(mention run) run {
	var r run
	for j := mention.from; j < mention.to; j++ {
		switch at := int(m.keptFrom[j]); {
		case at < 0:
		case r.len() == 0:
			r = run{at, at + 1}
		case at >= r.to && at-r.from < mention.len():
			r.to = at + 1
		}
	}
	if r.len() == 0 || r.len() == mention.len() {
		return r
	}
	// A character that the modern text wrote otherwise goes unmatched, but sounds alike.
	for _, side := range [][2]int{{r.from - 1, int(m.keptAs[r.from]) - 1}, {r.to, int(m.keptAs[r.to-1]) + 1}} {
		if mention.has(side[1]) && soundAlike(m.source.at(side[0]), m.at(side[1])) {
			r = run{min(r.from, side[0]), max(r.to, side[0]+1)}
		}
	}
	return r
}

func soundAlike(a, b rune) bool {
	readings := hanzi.Readings(b)
	return slices.ContainsFunc(hanzi.Readings(a), func(reading string) bool { return slices.Contains(readings, reading) })
}
