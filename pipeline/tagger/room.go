package tagger

import "math"

// room is where a document's echoes sound. Strings are known in it by number.
type room struct {
	// chars is the string of each character alone, and plain the probability that it is in no term.
	chars []int32
	plain []float32
	// whole is the string of each candidate. For a likely one of more than two
	// characters, tail and head are its last two and its first two.
	whole, tail, head []int32
	states            []state
	fading            [2][]float32
}

type state struct {
	echoes
	at int
}

// audible is the probability under which a candidate's parts leave no echo.
const audible = 0.05

func newRoom(chars []rune, all []heard) *room {
	r := &room{
		chars: make([]int32, len(chars)), plain: make([]float32, len(chars)),
		whole: make([]int32, len(all)), tail: make([]int32, len(all)), head: make([]int32, len(all)),
	}
	numbers := map[uint64]int32{}
	number := func(str []rune) int32 {
		key := hash(str)
		n, known := numbers[key]
		if !known {
			n = int32(len(numbers))
			numbers[key] = n
		}
		return n
	}
	var recent [1 << 12]struct { // spares the map most look-ups
		char   rune
		number int32
	}
	for i, c := range chars {
		slot := &recent[int(c)%len(recent)]
		if slot.char != c {
			slot.char, slot.number = c, number(chars[i:i+1])
		}
		r.chars[i], r.plain[i] = slot.number, 1
	}
	for i := range all {
		h := &all[i]
		prob := h.prob()
		for t := h.start; t < h.end; t++ {
			r.plain[t] = max(0, r.plain[t]-float32(prob))
		}
		if r.whole[i] = r.chars[h.start]; h.end-h.start > 1 {
			r.whole[i] = number(chars[h.start:h.end])
		}
		if h.end-h.start > 2 && prob >= audible {
			r.tail[i], r.head[i] = number(chars[h.end-2:h.end]), number(chars[h.start:h.start+2])
		}
	}
	r.states = make([]state, len(numbers))
	for scale, reach := range [...]float64{near, far} {
		r.fading[scale] = make([]float32, min(len(chars), 8*int(reach)))
		for distance := range r.fading[scale] {
			r.fading[scale][distance] = float32(math.Exp(-float64(distance) / reach))
		}
	}
	return r
}

// at returns a string's echoes, faded as far as step of the sweep.
func (r *room) at(str int32, step int) *echoes {
	s := &r.states[str]
	if distance := step - s.at; distance > 0 {
		for scale, fading := range r.fading {
			var factor float32
			if distance < len(fading) {
				factor = fading[distance]
			}
			for i, x := range s.echoes[scale] {
				if x < 1e-9 { // before it is denormal, and slow
					x = 0
				}
				s.echoes[scale][i] = x * factor
			}
		}
		s.at = step
	}
	return &s.echoes
}

func (e *echoes) sound(as int, strength float64) {
	e[0][as] += float32(strength)
	e[1][as] += float32(strength)
}

// sweep adds to each candidate the echoes from one side of it. A candidate sounds
// only once the sweep is a few characters past it, so that none hears itself or a rival.
func (r *room) sweep(all []heard, backward bool) {
	clear(r.states)
	n := len(r.chars)
	nth := func(i, of int) int {
		if backward {
			return of - 1 - i
		}
		return i
	}
	const delay = 4
	sounded, passed := 0, 0
	for k := range all {
		i := nth(k, len(all))
		h := &all[i]
		step := nth(h.start, n)
		for ; passed < step; passed++ {
			t := nth(passed, n)
			r.at(r.chars[t], passed).sound(asPlain, float64(r.plain[t]))
		}
		for ; nth(all[nth(sounded, len(all))].start, n)+delay <= step; sounded++ {
			r.soundCandidate(all, nth(sounded, len(all)), step)
		}
		own := r.at(r.whole[i], step)
		for scale := range own {
			for as, x := range own[scale] {
				h.own[scale][as] += x
			}
		}
		if h.end-h.start > 1 {
			last := r.at(r.chars[h.end-1], step)
			h.last[0] += last[0][person]
			h.last[1] += last[1][person]
		}
	}
}

func (r *room) soundCandidate(all []heard, i, step int) {
	h := &all[i]
	prob, length := h.prob(), h.end-h.start
	own := r.at(r.whole[i], step)
	for typ, p := range h.types {
		own.sound(typ, p)
	}
	if length == 1 {
		return
	}
	own.sound(asPlain, 1-prob)
	if prob < audible {
		return
	}
	part := func(tail, head int32) {
		end := r.at(tail, step)
		end.sound(asGivenName, h.types[person])
		end.sound(asEnd, max(0, prob-h.types[person]))
		r.at(head, step).sound(asStart, prob)
	}
	part(r.chars[h.end-1], r.chars[h.start])
	if length > 2 {
		part(r.tail[i], r.head[i])
	}
}
