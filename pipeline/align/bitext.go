package align

import (
	"cmp"
	"context"
	"slices"

	"zhengming/pipeline/lexicon"
	"zhengming/pipeline/parallel"
	"zhengming/pipeline/text"
	"zhengming/problem"
)

// bitext is the two texts of one alignment.
type bitext struct {
	source, target *side
	// fixed links are aligned inside like the rest, since they show the translator's habits;
	// only the result is thrown away.
	fixed    []text.Link
	table    *lexicon.Table
	progress text.Progress
}

// point is a place between sentences: after i units of the source and j of the target.
type point struct{ i, j int32 }

// step goes from a point over m source and n target units. If either is 0 it is a skip,
// and the other is 1.
type step struct {
	point
	m, n int32
}

func (s step) end() point { return point{s.i + s.m, s.j + s.n} }

func (s step) skip() bool { return s.m == 0 || s.n == 0 }

// ranges returns the step's units: [i, iEnd) of the source and [j, jEnd) of the target.
func (s step) ranges() (i, iEnd, j, jEnd int) {
	return int(s.i), int(s.i + s.m), int(s.j), int(s.j + s.n)
}

func (s step) compare(o step) int {
	return cmp.Or(cmp.Compare(s.i, o.i), cmp.Compare(s.j, o.j), cmp.Compare(s.m, o.m), cmp.Compare(s.n, o.n))
}

type scoredStep struct {
	step
	score float32
}

func readBitext(ctx context.Context, source, target *text.Document, fixed []text.Link, table *lexicon.Table) (*bitext, error) {
	b := &bitext{table: table, fixed: slices.Clone(fixed)}
	slices.SortStableFunc(b.fixed, func(x, y text.Link) int {
		return cmp.Or(x.Source.Start+x.Target.Start-y.Source.Start-y.Target.Start, x.Source.End+x.Target.End-y.Source.End-y.Target.End)
	})
	var parts [2][]text.Span
	for side, doc := range [2]*text.Document{source, target} {
		at := 0
		for _, link := range b.fixed {
			span := [2]text.Span{link.Source, link.Target}[side]
			if span.Start < at || span.End < span.Start || span.End > len(doc.Text) {
				return nil, problem.New(problem.Conflict, "Two fixed links overlap or cross, or one lies outside the text. Undo one of them.")
			}
			parts[side], at = append(parts[side], text.Span{Start: at, End: span.Start}, span), span.End
		}
		parts[side] = append(parts[side], text.Span{Start: at, End: len(doc.Text)})
	}
	err := parallel.Do(ctx,
		func() (err error) { b.source, err = readSide(ctx, source, parts[0], table.Source); return err },
		func() (err error) { b.target, err = readSide(ctx, target, parts[1], table.Target); return err })
	if err != nil {
		return nil, err
	}
	b.target.markOddSpacing()
	if target.Lang.Chinese() { // only that corpus has sources with such spaces to learn from
		b.source.markOddSpacing()
	}
	return b, nil
}

func (b *bitext) sides() [2]*side { return [2]*side{b.source, b.target} }

func (b *bitext) corner() point { return point{int32(b.source.len()), int32(b.target.len())} }

// allows reports whether a link's units lie in one part.
func (b *bitext) allows(s step) bool {
	if len(b.fixed) == 0 {
		return true
	}
	// Parts rise along both sides, so the two crosswise comparisons are enough.
	return b.source.units[s.i].part == b.target.units[s.j+s.n-1].part && b.target.units[s.j].part == b.source.units[s.i+s.m-1].part
}

// walls returns the points that every path passes: the two corners and the fixed links.
func (b *bitext) walls() []point {
	walls := []point{{}}
	for part := range int32(2*len(b.fixed) + 1) {
		p := walls[len(walls)-1]
		for int(p.i) < b.source.len() && b.source.units[p.i].part == part {
			p.i++
		}
		for int(p.j) < b.target.len() && b.target.units[p.j].part == part {
			p.j++
		}
		if p != walls[len(walls)-1] {
			walls = append(walls, p)
		}
	}
	return walls
}

// skipsBetween returns the way between two points that links nothing.
func skipsBetween(from, to point) (steps []step) {
	for ; from.i < to.i; from.i++ {
		steps = append(steps, step{from, 1, 0})
	}
	for ; from.j < to.j; from.j++ {
		steps = append(steps, step{from, 0, 1})
	}
	return steps
}

// report tells what share of the work is done.
func (b *bitext) report(share float64) {
	b.progress.Report("Aligning sentences", int(1000*share), 1000)
}

// inBlocks shares the range [0, n) among the cores in blocks of the given size. Each core
// calls newWorker once, so that it can keep its own scratch space.
func inBlocks(ctx context.Context, n, size int, newWorker func() func(from, to int)) error {
	workers := make([]func(from, to int), parallel.Workers())
	return parallel.For(ctx, (n+size-1)/size, func(worker, block int) error {
		if workers[worker] == nil {
			workers[worker] = newWorker()
		}
		workers[worker](block*size, min(n, (block+1)*size))
		return nil
	})
}
