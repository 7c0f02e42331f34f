package concordance

import (
	"cmp"
	"context"
	"math"
	"slices"

	"zhengming/pipeline/parallel"
)

const (
	// shortlist is how many sentences, of those that share the rarest pairs of characters, are compared in full.
	shortlist = 24
	// leastLikeness is the likeness under which a sentence is no help to a translator.
	leastLikeness = 0.4
	// longestCompared, in characters, bounds the cost of comparing text that has no full stops.
	longestCompared = 400
)

// Likeness is a translated sentence that resembles another.
type Likeness struct {
	// Hit is the whole sentence.
	Hit
	// Score is the share of the two sentences' characters that they have in common, in order.
	Score float64
	// Shared are those characters.
	Shared []Run
}

// sentenceRef is a chapter of the scope and a sentence of its source.
type sentenceRef struct{ chapter, sentence int32 }

type pair [2]rank

// Similar returns, for each sentence, up to most sentences like it that have been put
// into English, the closest first.
func (s Scope) Similar(ctx context.Context, sentences []string, most int) ([][]Likeness, error) {
	queries := make([][]rank, len(sentences))
	pairs := map[pair]int32{}
	for i, sentence := range sentences {
		chinese, _ := parse(sentence)
		for j, p := range chinese[:min(len(chinese), longestCompared)] {
			r, found, _ := s.Vocabulary.find(p.key)
			if !found {
				r = -1
			}
			if queries[i] = append(queries[i], r); j > 0 {
				if _, seen := pairs[pair(queries[i][j-1:])]; !seen {
					pairs[pair(queries[i][j-1:])] = int32(len(pairs))
				}
			}
		}
	}
	holders, total, err := s.holders(ctx, pairs)
	if err != nil {
		return nil, err
	}
	found := make([][]Likeness, len(sentences))
	return found, parallel.For(ctx, len(queries), func(_, i int) error {
		var lists [][]sentenceRef
		for j := 1; j < len(queries[i]); j++ {
			lists = append(lists, holders[pairs[pair(queries[i][j-1:])]])
		}
		found[i] = s.closest(queries[i], s.shortlist(lists, total), most)
		return nil
	})
}

// holders returns the sentences that hold each pair, in order, and the number of all sentences.
func (s Scope) holders(ctx context.Context, pairs map[pair]int32) (holders [][]sentenceRef, total int, err error) {
	const filterBits = 18 // small enough for the first-level cache
	hash := func(p pair) uint32 { return (uint32(p[0])<<16 ^ uint32(p[1])) * 0x9E3779B1 >> (32 - filterBits) }
	var filter [1 << filterBits / 64]uint64
	for p := range pairs {
		filter[hash(p)/64] |= 1 << (hash(p) % 64)
	}
	found := make([][]struct{ pair, sentence int32 }, len(s.Chapters))
	err = parallel.For(ctx, len(s.Chapters), func(_, c int) error {
		source, sentence, previous := s.Chapters[c].Source, int32(0), rank(-1)
		for at, t := range source.tokens {
			p := pair{previous, s.Vocabulary.rank(t)}
			if previous = p[1]; filter[hash(p)/64]>>(hash(p)%64)&1 == 0 {
				continue
			}
			for int(source.starts[sentence+1]) <= at {
				sentence++
			}
			if id, ok := pairs[p]; ok && int(source.starts[sentence]) < at {
				found[c] = append(found[c], struct{ pair, sentence int32 }{id, sentence})
			}
		}
		return nil
	})
	holders = make([][]sentenceRef, len(pairs))
	for c, chapter := range s.Chapters {
		total += len(chapter.Source.starts) - 1
		for _, f := range found[c] {
			if ref, list := (sentenceRef{int32(c), f.sentence}), holders[f.pair]; len(list) == 0 || list[len(list)-1] != ref {
				holders[f.pair] = append(list, ref)
			}
		}
	}
	return holders, total, err
}

// shortlist returns the translated sentences that are in most of the lists, a short
// list counting for more. It reads the shortest lists first, and only so much in all.
func (s Scope) shortlist(lists [][]sentenceRef, total int) (hits []Hit) {
	slices.SortStableFunc(lists, func(a, b []sentenceRef) int { return len(a) - len(b) })
	weights, budget := map[sentenceRef]float64{}, 3000
	for _, list := range lists {
		weight := math.Log(1 + float64(total)/float64(len(list)+1))
		if len(list) <= budget || len(weights) == 0 {
			for _, ref := range list[:min(len(list), budget)] {
				weights[ref] += weight
			}
			budget -= len(list)
			continue
		}
		for ref := range weights {
			if _, found := slices.BinarySearchFunc(list, ref, compareRefs); found {
				weights[ref] += weight
			}
		}
	}
	type weighed struct {
		sentenceRef
		weight float64
	}
	var all []weighed
	for ref, weight := range weights {
		run := s.sentence(ref).Run
		all = append(all, weighed{ref, weight / float64(len(lists)+int(run.End-run.Start))})
	}
	slices.SortFunc(all, func(a, b weighed) int {
		return cmp.Or(cmp.Compare(b.weight, a.weight), compareRefs(a.sentenceRef, b.sentenceRef))
	})
	for _, w := range all {
		if hit := s.sentence(w.sentenceRef); s.inEnglish(hit) {
			if hits = append(hits, hit); len(hits) == shortlist {
				break
			}
		}
	}
	return hits
}

func compareRefs(a, b sentenceRef) int {
	return int(cmp.Or(a.chapter-b.chapter, a.sentence-b.sentence))
}

func (s Scope) sentence(ref sentenceRef) Hit {
	c := s.Chapters[ref.chapter]
	return Hit{Chapter: c, Run: Run{c.Source.starts[ref.sentence], c.Source.starts[ref.sentence+1]}}
}

func (s Scope) inEnglish(h Hit) bool {
	return slices.ContainsFunc(h.Chapter.Translations, func(t *Translation) bool {
		_, target := t.OfSource(h.Run)
		return s.hasEnglish(t) && !target.Empty()
	})
}

// closest compares the query with each sentence in full. A long sentence that holds most
// of the query is kept too, though its likeness is low.
func (s Scope) closest(query []rank, sentences []Hit, most int) (found []Likeness) {
	for _, hit := range sentences {
		shared, n := s.common(query, hit)
		score := 2 * float64(n) / float64(len(query)+int(hit.End-hit.Start))
		if n >= min(len(query), 3) && score >= leastLikeness || n >= 5 && 10*n >= 7*len(query) {
			found = append(found, Likeness{hit, score, shared})
		}
	}
	slices.SortStableFunc(found, func(a, b Likeness) int { return cmp.Compare(b.Score, a.Score) })
	return found[:min(len(found), most)]
}

// common returns a longest common subsequence, as runs of the sentence, and its length:
//
//	longest[i][j] = longest[i+1][j+1] + 1 if query[i] = sentence[j], else max(longest[i+1][j], longest[i][j+1])
func (s Scope) common(query []rank, hit Hit) (shared []Run, n int) {
	tokens := hit.Text().in(Run{hit.Start, min(hit.End, hit.Start+longestCompared)})
	width := len(tokens) + 1
	longest := make([]uint16, (len(query)+1)*width)
	for i := len(query) - 1; i >= 0; i-- {
		for j := len(tokens) - 1; j >= 0; j-- {
			if at := i*width + j; query[i] == s.Vocabulary.rank(tokens[j]) {
				longest[at] = longest[at+width+1] + 1
			} else {
				longest[at] = max(longest[at+width], longest[at+1])
			}
		}
	}
	for i, j := 0, 0; longest[i*width+j] > 0; {
		switch at := hit.Start + int32(j); {
		case query[i] == s.Vocabulary.rank(tokens[j]):
			if last := len(shared) - 1; last >= 0 && shared[last].End == at && tokens[j]&pauseBefore == 0 {
				shared[last].End++
			} else {
				shared = append(shared, Run{at, at + 1})
			}
			i, j = i+1, j+1
		case longest[(i+1)*width+j] >= longest[i*width+j+1]:
			i++
		default:
			j++
		}
	}
	return shared, int(longest[0])
}
