package align

import "context"

// The most source and target sentences in a link of the rough pass.
const (
	mostSource = 4
	mostTarget = 6
)

func roughSweep(r *rough) sweep {
	var patterns []pattern
	for m, most := range [...]int32{1: mostTarget, 2: 5, 3: 4, mostSource: 3} {
		for n := range most {
			patterns = append(patterns, pattern{int32(m), n + 1})
		}
	}
	return sweep{bitext: r.bitext, scorer: r, patterns: patterns, gapCost: 3, beam: 11, mostSteps: 24}
}

// rough scores a link by its words, in whatever order, and by its lengths. Its weights
// are set by hand: it has only to keep the right links within the beam.
type rough struct {
	*bitext
	// ratio is the target's letters for each character of the source.
	ratio float32
	// forward explains target sentences by runs of source sentences; backward the reverse.
	forward, backward explanations
}

// explanations holds, for each run of up to longest units of one side, the evidence of
// the other side's units within the band, as running sums.
type explanations struct {
	lender, taker *side
	longest       int
	rows          []explanationRow // by the run's first unit
}

type explanationRow struct {
	first, width int32
	sums         []float32 // sums[(length-1)*width+j-first] covers the units [first, j)
}

func (e *explanations) of(from, length, j, n int32) float32 {
	row := &e.rows[from]
	at := (length-1)*row.width + j - row.first
	return row.sums[at+n] - row.sums[at]
}

// fill computes the rows that the band has outgrown. A link takes at most reach units.
func (e *explanations) fill(ctx context.Context, b *band, reach int32) error {
	if e.rows == nil {
		e.rows = make([]explanationRow, e.lender.len())
	}
	return inBlocks(ctx, len(e.rows), 64, func() func(int, int) {
		lifts := make([]float32, len(e.taker.kinds))
		return func(from, to int) {
			for i := from; i < to; i++ {
				last := min(b.hi[i]+reach, b.hi[min(i+e.longest, len(e.rows))])
				if row := &e.rows[i]; row.first != b.lo[i] || row.width != last-b.lo[i]+1 {
					*row = explanationRow{first: b.lo[i], width: last - b.lo[i] + 1}
					e.fillRow(i, row, lifts)
				}
			}
		}
	})
}

func (e *explanations) fillRow(i int, row *explanationRow, lifts []float32) {
	clear(lifts)
	width := int(row.width)
	row.sums = make([]float32, e.longest*width)
	for length := 1; length <= min(e.longest, len(e.rows)-i); length++ {
		e.lender.lend(i+length-1, lifts)
		lenders := len(e.lender.run(i, i+length))
		sums := row.sums[(length-1)*width : length*width]
		for k := 1; k < width; k++ {
			sums[k] = sums[k-1] + e.taker.evidence(int(row.first)+k-1, lifts, lenders)
		}
	}
}

func newRough(b *bitext, ratio float32) *rough {
	return &rough{
		bitext: b, ratio: ratio,
		forward:  explanations{lender: b.source, taker: b.target, longest: mostSource},
		backward: explanations{lender: b.target, taker: b.source, longest: mostTarget},
	}
}

func (r *rough) prepare(ctx context.Context, b *band) error {
	if err := r.forward.fill(ctx, b, mostTarget); err != nil {
		return err
	}
	return r.backward.fill(ctx, b.transposed(), mostSource)
}

// words is the evidence of a link's tokens, the two directions averaged.
func (r *rough) words(s step) float32 {
	return (r.forward.of(s.i, s.m, s.j, s.n) + r.backward.of(s.j, s.n, s.i, s.m)) / 2
}

func (r *rough) link(s step) float32 {
	i, iEnd, j, jEnd := s.ranges()
	source, target := r.source.size(i, iEnd), r.target.size(j, jEnd)/r.ratio
	misfit := (source - target) * (source - target) / (source + target + 0.03*(source+target)*(source+target))
	score := 0.7*r.words(s) - 1.6*misfit - 1.8*float32(s.m+s.n-2)
	if r.source.units[i].opens && r.target.units[j].opens {
		score += 2
	}
	return score
}

func (r *rough) skip(s step) float32 {
	i, iEnd, j, jEnd := s.ranges()
	return -0.5 - 0.05*float32(len(r.source.run(i, iEnd))+len(r.target.run(j, jEnd)))
}

// usualRatio is the letters of English, or characters of modern Chinese, that most
// translators spend on a character.
func (b *bitext) usualRatio() float32 {
	if b.target.doc.Lang.Chinese() {
		return 1.6
	}
	return 6.5
}

// ratioAlong estimates the length ratio from the stretches between anchors that lie
// close together, which prefaces and omissions do not spoil.
func (b *bitext) ratioAlong(anchors []point) float32 {
	const weight = 50 // of the usual ratio, in characters
	source, target := float32(weight), weight*b.usualRatio()
	for k := 1; k < len(anchors); k++ {
		if from, to := anchors[k-1], anchors[k]; from.i < to.i && from.j < to.j && drift(from, to) < 2 {
			source += b.source.size(int(from.i), int(to.i))
			target += b.target.size(int(from.j), int(to.j))
		}
	}
	return target / source
}
