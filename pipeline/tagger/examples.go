package tagger

import (
	"math/rand/v2"
	"slices"
	"sort"

	"zhengming/pipeline/crf"
	"zhengming/pipeline/tagger/lstm"
)

// exampleLength is the length of every training window.
const exampleLength = 48

// example is a window to learn from.
type example struct {
	lstm.Window
	chars []rune
	// places are where the characters stand in the library.
	places []int
	// labels is nil where ours are not known.
	labels []uint8
	// guided examples have the library's views as input. Others have them to predict.
	guided bool
}

// sampler draws examples from a library.
type sampler struct {
	*library
	index  *index
	random *rand.Rand
	pools  [passageKinds]pool
	// hiding is, for each bigram, the chance that it is shown as unknown.
	hiding []float32
	// endings has, by their last label, the last characters of the distinct names.
	endings [][]rune
}

// pool is passages, with their lengths summed up to and including each.
type pool struct {
	passages []passage
	sums     []int
}

func newSampler(l *library, x *index) *sampler {
	s := &sampler{library: l, index: x, random: rand.New(rand.NewPCG(1, 2)), hiding: make([]float32, len(x.Bigrams)+1)}
	// A new text has many bigrams that the vocabulary lacks, and the training text
	// none. So a bigram is hidden the more often, the fewer passages it is in.
	spread, last := make([]float32, len(s.hiding)), make([]int, len(s.hiding))
	for i, p := range l.passages {
		for _, row := range x.bigramRows(x.charRows(l.chars[p.start:p.end])) {
			if last[row] != i+1 {
				last[row] = i + 1
				spread[row]++
			}
		}
	}
	for row, passages := range spread {
		s.hiding[row] = 0.1 + 0.8/max(1, passages)
	}
	return s
}

// refresh takes in the library's passages and labels as they now stand.
func (s *sampler) refresh() {
	s.collectEndings()
	for kind := range passageKinds {
		p, sum := pool{passages: s.of(kind)}, 0
		for _, passage := range p.passages {
			sum += passage.end - passage.start
			p.sums = append(p.sums, sum)
		}
		s.pools[kind] = p
	}
}

// draw returns an example from the kinds of passage that a phase mixes.
func (s *sampler) draw(ph phase) example {
	kind := gold
	if x := s.random.Float64(); x < ph.named && len(s.pools[named].sums) > 0 {
		kind = named
	} else if x < ph.named+ph.raw && len(s.pools[raw].sums) > 0 {
		kind = raw
	}
	pool := s.pools[kind]
	at := s.random.IntN(pool.sums[len(pool.sums)-1])
	i := sort.SearchInts(pool.sums, at+1)
	p := pool.passages[i]
	at += p.end - pool.sums[i]

	// A few examples lose their marks, as many editions have none.
	bare := s.random.Float64() < 0.04
	e := example{guided: kind == gold && s.random.Float64() < ph.guided}
	for passed := 0; len(e.chars) < exampleLength; passed++ {
		if !bare || isHan(s.chars[at]) || passed > exampleLength {
			e.chars, e.places, e.labels = append(e.chars, s.chars[at]), append(e.places, at), append(e.labels, s.labels[at])
		}
		if at++; at == p.end {
			at = p.start
		}
	}
	if kind != gold && !s.relabelled {
		e.labels = nil
	}
	s.rename(&e, ph.renaming)
	// A guided example has more hidden, or the model would go by memory and not by the guides.
	more := float32(count(e.guided)) * 0.3
	e.Chars = s.index.charRows(e.chars)
	for t := range e.Chars {
		if isHan(e.chars[t]) && s.random.Float64() < 0.01+float64(more)/5 {
			e.Chars[t] = 0
		}
	}
	e.Bigrams = s.index.bigramRows(e.Chars)
	for t, row := range e.Bigrams {
		if s.random.Float32() < s.hiding[row]+more {
			e.Bigrams[t] = 0
		}
	}
	return e
}

// rename gives some people and places the last character of another such name, so
// that the model learns where a name stands and not only which it is.
func (s *sampler) rename(e *example, share float64) {
	for t, label := range e.labels {
		if others := s.endings[label]; len(others) > 0 && s.random.Float64() < share {
			e.chars[t] = others[s.random.IntN(len(others))]
		}
	}
}

func (s *sampler) collectEndings() {
	seen := map[uint64]bool{}
	s.endings = make([][]rune, s.scheme.Labels())
	for _, p := range s.of(gold, named, raw) {
		for _, span := range s.spans(p) {
			name := s.chars[p.start:][span.Start:span.End]
			if key := hash(name) + uint64(span.Type); !seen[key] && (span.Type == person || span.Type == place) {
				label := s.labels[p.start+span.End-1]
				seen[key], s.endings[label] = true, append(s.endings[label], name[len(name)-1])
			}
		}
	}
}

// loss is the CRF's, over the sentences of an example, but for any span that its edges cut.
// It bars marks in scores, and adds to the gradients.
func (e *example) loss(chain *crf.Chain, scores, dScores, dTrans []float32) {
	labels := chain.Labels()
	barMarks(scores, e.chars)
	first := slices.IndexFunc(e.labels, func(label uint8) bool { return !chain.Continues(int(label)) })
	last := len(e.labels) - 1
	for last > 0 && chain.Continues(int(e.labels[last])) {
		last--
	}
	if first < 0 || last <= first {
		return
	}
	starts := sentenceStarts(e.chars[first:last])
	for i, end := range starts[1:] {
		from, to := first+starts[i], first+end
		chain.Loss(scores[from*labels:to*labels], e.labels[from:to], dScores[from*labels:to*labels], dTrans)
	}
}
