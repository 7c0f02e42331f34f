package align

import "slices"

// barrenSteps marks the steps of a path that lie deep in a stretch without counterparts.
// All ways through such a stretch score alike, so to weigh them, or to widen the band
// for them, would cost the product of its lengths and change nothing.
func (w sweep) barrenSteps(path []scoredStep) []bool {
	const depth = 16
	barren := slices.Repeat([]bool{true}, len(path))
	for k, s := range path {
		// A link on its own may be chance, unless it is very good.
		links := 0
		for _, near := range path[max(0, k-3):min(len(path), k+4)] {
			links += int(flag(!near.skip()))
		}
		if k == 0 || k == len(path)-1 || !s.skip() && (links >= 3 || s.score > 1.5*w.beam) {
			clear(barren[max(0, k-depth):min(len(path), k+depth+1)])
		}
	}
	return barren
}

// fertile returns the steps of a path that are not barren, and for each side whether the
// boundary before a unit is passed only by steps that are.
func (w sweep) fertile(path []scoredStep) (steps []scoredStep, barren [2][]bool) {
	barren = [2][]bool{slices.Repeat([]bool{true}, w.source.len()+1), slices.Repeat([]bool{true}, w.target.len()+1)}
	for k, isBarren := range w.barrenSteps(path) {
		if s := path[k]; !isBarren {
			steps = append(steps, s)
			clear(barren[0][s.i : s.end().i+1])
			clear(barren[1][s.j : s.end().j+1])
		}
	}
	return steps, barren
}

// weeded returns the path with skips in place of its barren links.
func (w sweep) weeded(path []scoredStep) (weeded []scoredStep) {
	for k, isBarren := range w.barrenSteps(path) {
		if !isBarren {
			weeded = append(weeded, path[k])
			continue
		}
		for _, s := range skipsBetween(path[k].point, path[k].end()) {
			weeded = append(weeded, scoredStep{s, w.scorer.skip(s)})
		}
	}
	return weeded
}
