package terms

import (
	"slices"
	"strings"
	"unicode/utf8"

	"zhengming/pipeline/hanzi"
	"zhengming/pipeline/tagger"
	"zhengming/pipeline/text"
)

// knowledge is what the user has said about the terms that could be in one source.
type knowledge struct {
	source      *chinese
	traditional bool
	entries     map[key][]text.KnownTerm
	// longest gives, for a first character, the length of the longest term.
	longest map[rune]int
}

func newKnowledge(source *chinese, known []text.KnownTerm) *knowledge {
	k := &knowledge{source: source, entries: map[key][]text.KnownTerm{}, longest: map[rune]int{}}
	if len(known) == 0 {
		return k
	}
	k.traditional = hanzi.Traditional(source.doc.Text)
	for _, r := range source.chars {
		k.longest[r] = 0
	}
	for _, entry := range known {
		first, _ := utf8.DecodeRuneInString(entry.Term)
		if longest, present := k.longest[fold(first)]; present && entry.Term != "" {
			chars := []rune(strings.Map(fold, entry.Term))
			k.longest[chars[0]] = max(longest, len(chars))
			k.entries[hashChars(chars)] = append(k.entries[hashChars(chars)], entry)
		}
	}
	return k
}

// about returns the entries for a run of the source.
func (k *knowledge) about(r run) []text.KnownTerm {
	entries := k.entries[hashChars(k.source.of(r))]
	if entries == nil {
		return nil
	}
	here := hanzi.Written{Term: k.source.written(r), Traditional: k.traditional}
	return slices.DeleteFunc(slices.Clone(entries), func(e text.KnownTerm) bool {
		return e.Term != here.Term && !hanzi.SameTerm(here, hanzi.Written{Term: e.Term, Traditional: hanzi.Traditional(e.Term)})
	})
}

// verdict is what the entries say of a term itself.
type verdict struct {
	holds, barred bool
	// lean is the hints' log odds.
	lean float64
	kind text.TermType
}

// hintOdds is the weight of a hint, in log odds. It is halved for one character, which is often a common word.
const hintOdds = 3.0

func judge(entries []text.KnownTerm, length int) verdict {
	var v verdict
	var favoured, doubted bool
	for _, e := range entries {
		switch {
		case e.Rejected && e.Rendering != "":
		case e.Rejected:
			v.barred, doubted = v.barred || !e.Hint, true
		default:
			if e.Type.Valid() && (v.kind == "" || !e.Hint) {
				v.kind = e.Type
			}
			v.holds, favoured = v.holds || !e.Hint, true
		}
	}
	v.lean = hintOdds * (float64(bit(favoured))*min(1, float64(length)/2) - float64(bit(doubted)))
	return v
}

// decisions are the user's, as they bear on the source.
type decisions struct {
	// fixed are in order and do not overlap.
	fixed    []candidate
	barred   map[run]bool
	evidence []tagger.Evidence
}

// decide applies the user's decisions to a reading. Spans that they fixed come first, then their terms,
// the longest first; but a term gives way to a longer name that is sure (信 to 韓信).
func (k *knowledge) decide(reading *tagger.Reading, fixed []text.Mention, barred []text.Span) decisions {
	d := decisions{barred: map[run]bool{}}
	bar := func(r run) {
		d.barred[r], d.evidence = true, append(d.evidence, tagger.Bar(k.source.spanOf(r)))
	}
	for _, span := range barred {
		if r := k.source.runOf(span); r.len() > 0 {
			bar(r)
		}
	}
	var held []candidate
	for from, first := range k.source.chars {
		for to := from + 1; to <= min(len(k.source.chars), from+k.longest[first]); to++ {
			r := run{from, to}
			switch v := judge(k.about(r), r.len()); {
			case d.barred[r]:
			case v.barred:
				bar(r)
			case v.holds && v.kind == "":
				held = append(held, given(k.source, r, reading.Candidate(k.source.spanOf(r)).Type()))
			case v.holds:
				held = append(held, given(k.source, r, v.kind))
			case v.lean != 0:
				raised := tagger.Raise(k.source.spanOf(r), v.lean)
				if v.kind != "" {
					raised.Scores[typeKey(v.kind)] += hintOdds / 2
				}
				d.evidence = append(d.evidence, raised)
			}
		}
	}
	held = k.outsideLongerNames(held, reading, d.barred)
	slices.SortStableFunc(held, func(a, b candidate) int { return b.len() - a.len() })
	d.fix(k.source, slices.Concat(givenAll(k.source, fixed), held))
	return d
}

func givenAll(source *chinese, mentions []text.Mention) []candidate {
	candidates := make([]candidate, len(mentions))
	for i, m := range mentions {
		candidates[i] = given(source, source.runOf(m.Span), m.Type)
	}
	return candidates
}

func (k *knowledge) outsideLongerNames(held []candidate, reading *tagger.Reading, barred map[run]bool) []candidate {
	if len(held) == 0 {
		return nil
	}
	names := make([]run, len(k.source.chars))
	for _, name := range reading.Candidates(0.8) {
		r := k.source.runOf(name.Span)
		for i := r.from; i < r.to && !barred[r]; i++ {
			names[i] = r
		}
	}
	return slices.DeleteFunc(held, func(c candidate) bool { return names[c.from].contains(c.run) && names[c.from] != c.run })
}

// fix takes each candidate that overlaps no earlier one.
func (d *decisions) fix(source *chinese, candidates []candidate) {
	taken := make([]bool, len(source.chars))
	for _, c := range candidates {
		if c.len() == 0 || slices.Contains(taken[c.from:c.to], true) {
			continue
		}
		for i := c.from; i < c.to; i++ {
			taken[i] = true
		}
		d.fixed = append(d.fixed, c)
		d.evidence = append(d.evidence, tagger.Fix(source.spanOf(c.run), text.TermTypes()[c.kind]))
	}
	slices.SortFunc(d.fixed, byPlace)
}

// impose removes the candidates that the decisions rule out, and adds those that they fix.
func (d decisions) impose(candidates []candidate) []candidate {
	next := 0
	candidates = slices.DeleteFunc(candidates, func(c candidate) bool {
		for next < len(d.fixed) && d.fixed[next].to <= c.from {
			next++
		}
		return d.barred[c.run] || next < len(d.fixed) && d.fixed[next].overlaps(c.run)
	})
	candidates = append(candidates, d.fixed...)
	slices.SortFunc(candidates, byPlace)
	return candidates
}
