package align

import "slices"

// band is the points that a path may visit: (i, j) for lo[i] ≤ j ≤ hi[i]. Both bounds
// rise with i, and each row overlaps the next, so a path always gets through.
type band struct {
	lo, hi []int32
	// offsets[i] counts the points in the rows before i.
	offsets []int
}

// bandThrough returns the rectangles between the points of a rising route, grown by margin.
// The route starts at the origin and ends at the far corner.
func bandThrough(route []point, margin int32) *band {
	corner := route[len(route)-1]
	b := &band{lo: slices.Repeat([]int32{corner.j}, int(corner.i)+1), hi: make([]int32, corner.i+1)}
	for k, to := range route[1:] {
		b.cover(route[k], to, margin, corner)
	}
	b.settle()
	return b
}

func (b *band) cover(from, to point, margin int32, corner point) {
	for i := max(0, from.i-margin); i <= min(corner.i, to.i+margin); i++ {
		b.lo[i], b.hi[i] = min(b.lo[i], max(0, from.j-margin)), max(b.hi[i], min(corner.j, to.j+margin))
	}
}

// settle makes the bounds rise, and numbers the points.
func (b *band) settle() {
	for i := len(b.lo) - 2; i >= 0; i-- {
		b.lo[i] = min(b.lo[i], b.lo[i+1])
	}
	b.offsets = make([]int, len(b.lo)+1)
	for i := range b.hi {
		b.hi[i] = max(b.hi[i], b.hi[max(0, i-1)])
		b.offsets[i+1] = b.offsets[i] + int(b.hi[i]-b.lo[i]) + 1
	}
}

func (b *band) corner() point { return point{int32(len(b.lo) - 1), b.hi[len(b.hi)-1]} }

func (b *band) size() int { return b.offsets[len(b.lo)] }

func (b *band) holds(p point) bool {
	return int(p.i) < len(b.lo) && b.lo[p.i] <= p.j && p.j <= b.hi[p.i]
}

func (b *band) index(p point) int { return b.offsets[p.i] + int(p.j-b.lo[p.i]) }

// transposed returns the same points with the two sides exchanged.
func (b *band) transposed() *band {
	corner := b.corner()
	t := &band{lo: make([]int32, corner.j+1), hi: make([]int32, corner.j+1)}
	var first, last int32
	for j := range corner.j + 1 {
		for b.hi[first] < j {
			first++
		}
		for last < corner.i && b.lo[last+1] <= j {
			last++
		}
		t.lo[j], t.hi[j] = first, last
	}
	t.settle()
	return t
}

// widen grows the band by margin wherever the path touches its edge, and reports whether it did.
func (b *band) widen(path []scoredStep, margin int32) bool {
	corner := b.corner()
	var touching []point
	for _, s := range path {
		if !b.holds(point{max(0, s.i-1), min(corner.j, s.j+1)}) || !b.holds(point{min(corner.i, s.i+1), max(0, s.j-1)}) {
			touching = append(touching, s.point)
		}
	}
	for _, p := range touching {
		b.cover(p, p, margin, corner)
	}
	b.settle()
	return len(touching) > 0
}

// diagonal returns the points after from, up to and including to, at which the two sides
// have gone the same share of their letters.
func (b *bitext) diagonal(from, to point) (route []point) {
	sourceSize, targetSize := b.source.size(int(from.i), int(to.i)), b.target.size(int(from.j), int(to.j))
	for p := from; p != to; route = append(route, p) {
		sourceAhead := b.source.size(int(from.i), int(p.i))*targetSize > b.target.size(int(from.j), int(p.j))*sourceSize
		if p.i == to.i || sourceAhead && p.j < to.j {
			p.j++
		} else {
			p.i++
		}
	}
	return route
}
