package align

import (
	"cmp"
	"context"
	"slices"
)

// anchor is a pair of sentences that look like translations of each other.
type anchor struct {
	point
	weight float32
}

// router finds a route from corner to corner through anchors, in time that grows with
// the texts and not with their product.
type router struct {
	*bitext
	// holders lists, for each side and kind, the units that hold it.
	holders [2][][]int32
	// anchors are those on the route, in order.
	anchors []point
	route   []point
}

// thin is the most sentences that a rectangle may have on its shorter side and be
// searched whole.
const thin = 16

func findRoute(ctx context.Context, b *bitext) (*router, error) {
	r := &router{bitext: b, route: []point{{}}}
	for n, s := range b.sides() {
		r.holders[n] = make([][]int32, len(s.kinds))
		for i := range s.units {
			for _, t := range s.run(i, i+1) {
				if list := r.holders[n][t.kind]; len(list) == 0 || list[len(list)-1] != int32(i) {
					r.holders[n][t.kind] = append(list, int32(i))
				}
			}
		}
	}
	for _, wall := range b.walls()[1:] {
		if err := r.goTo(ctx, wall, 0); err != nil {
			return nil, err
		}
		if len(b.fixed) > 0 {
			r.anchors = append(r.anchors, wall)
		}
	}
	return r, nil
}

// goTo extends the route. Between two anchors far apart it searches again, since words
// that are common in a book are rare in a page of it.
func (r *router) goTo(ctx context.Context, to point, depth int) error {
	from := r.route[len(r.route)-1]
	shorter := min(to.i-from.i, to.j-from.j)
	if shorter == 0 || shorter <= thin && (depth > 0 || len(r.fixed) > 0) {
		r.route = append(r.route, to)
		return nil
	}
	var chain []point
	if depth < 3 {
		anchors, err := r.search(ctx, from, to)
		if err != nil {
			return err
		}
		chain = bestChain(anchors)
	}
	if shorter <= thin || len(chain) == 0 {
		r.anchors = append(r.anchors, chain...)
		if shorter > 3*thin {
			r.route = append(r.route, r.diagonal(from, to)...)
		}
		r.route = append(r.route, to)
		return nil
	}
	for _, p := range chain {
		if err := r.goTo(ctx, p, depth+1); err != nil {
			return err
		}
		r.anchors = append(r.anchors, p)
	}
	return r.goTo(ctx, to, depth+1)
}

// search returns the likeliest counterparts of each sentence on a rectangle's shorter side.
func (r *router) search(ctx context.Context, from, to point) ([]anchor, error) {
	turn := func(p point) point { return p }
	base := seeker{asking: r.source, asked: r.target, holders: r.holders[1]}
	if to.j-from.j < to.i-from.i {
		turn = func(p point) point { return point{p.j, p.i} }
		base = seeker{asking: r.target, asked: r.source, holders: r.holders[0]}
	}
	base.from, base.to = turn(from), turn(to)
	found := make([][]anchor, base.to.i-base.from.i)
	stride := 1
	if len(found) > 200 && int(base.to.j-base.from.j) < 2*len(found) {
		stride = 2 // enough where most of both texts is translated
	}
	err := inBlocks(ctx, len(found), 128, func() func(int, int) {
		s := base
		s.lifts, s.votes = make([]float32, len(s.asked.kinds)), make([]float32, s.to.j-s.from.j)
		return func(first, last int) {
			for k := first; k < last; k += stride {
				found[k] = s.seek(s.from.i + int32(k))
			}
		}
	})
	anchors := slices.Concat(found...)
	for k := range anchors {
		anchors[k].point = turn(anchors[k].point)
	}
	return anchors, err
}

// seeker looks up sentences of one side among those of the other.
type seeker struct {
	asking, asked *side
	holders       [][]int32
	from, to      point // i counts the asking side

	lifts, votes []float32
	voted        []int32
	keys         []key
}

// key is a kind that a sentence leads one to expect, with the units that hold it.
type key struct {
	holders []int32
	weight  float32
}

func (s *seeker) seek(i int32) (found []anchor) {
	tokens := s.asking.run(int(i), int(i)+1)
	if len(tokens) < 4 {
		return nil
	}
	clear(s.lifts)
	s.asking.lend(int(i), s.lifts)
	s.vote(tokens)
	// Of equally good places, as in a text that repeats itself, the nearest to the diagonal wins.
	expected := float32(s.from.j) + float32(i-s.from.i)*float32(len(s.votes))/float32(s.to.i-s.from.i)
	astray := func(j int32) float32 { return 0.1 * abs(float32(j)-expected) / float32(len(s.votes)) }
	var room [7]anchor
	leaders := room[:0]
	for _, j := range s.voted {
		leaders = keepBest(leaders, anchor{point{i, j}, s.votes[j-s.from.j] - astray(j)}, 6)
		s.votes[j-s.from.j] = 0
	}
	for _, a := range leaders {
		if evidence := s.asked.evidence(int(a.j), s.lifts, len(tokens)); evidence > 2 {
			found = keepBest(found, anchor{a.point, min(6, evidence/2) - astray(a.j)}, 3)
		}
	}
	return found
}

// vote has the rarest keys vote for their holders, up to a fixed budget.
func (s *seeker) vote(tokens []token) {
	s.keys, s.voted = s.keys[:0], s.voted[:0]
	for _, t := range tokens {
		for _, p := range s.asking.kinds[t.kind].partners {
			if p.gives < 3*float32(len(tokens)) {
				continue
			}
			holders := s.holders[p.kind]
			if len(s.votes) < s.asked.len() {
				first, _ := slices.BinarySearch(holders, s.from.j)
				last, _ := slices.BinarySearch(holders, s.to.j)
				holders = holders[first:last]
			}
			if len(holders) > 0 {
				s.keys = append(s.keys, key{holders, log(p.gives / float32(len(tokens)))})
			}
		}
	}
	slices.SortFunc(s.keys, func(x, y key) int { return cmp.Compare(y.weight, x.weight) })
	budget := 1000
	for _, key := range s.keys {
		if len(key.holders) > budget {
			continue
		}
		budget -= len(key.holders)
		for _, j := range key.holders {
			if s.votes[j-s.from.j] == 0 {
				s.voted = append(s.voted, j)
			}
			s.votes[j-s.from.j] += key.weight
		}
	}
}

// keepBest puts a into a list of at most n anchors, the heaviest first.
func keepBest(list []anchor, a anchor, n int) []anchor {
	k := len(list)
	for k > 0 && list[k-1].weight < a.weight {
		k--
	}
	if k == n {
		return list
	}
	list = slices.Insert(list, k, a)
	return list[:min(n, len(list))]
}
