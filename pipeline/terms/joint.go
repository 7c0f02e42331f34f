package terms

import (
	"context"

	"zhengming/pipeline/lexicon"
	"zhengming/pipeline/parallel"
	"zhengming/pipeline/tagger"
	"zhengming/pipeline/text"
)

// extractor is the models that a run uses.
type extractor struct {
	*model
	table             *lexicon.Table
	classical, modern *tagger.Tagger
	progress          text.Progress
}

const pairingStage = "Pairing terms"

// texts is an input made ready for either method.
type texts struct {
	source *chinese
	known  *knowledge
	// bitexts and moderns are by translation; each has nil where the other has one.
	bitexts []*bitext
	moderns []*modern
}

func (x extractor) read(ctx context.Context, in Input) (*texts, error) {
	t := &texts{source: readChinese(in.Source), bitexts: make([]*bitext, len(in.Translations)), moderns: make([]*modern, len(in.Translations))}
	t.known = newKnowledge(t.source, in.Known)
	return t, parallel.For(ctx, len(in.Translations), func(_, i int) (err error) {
		if isModern(in.Translations[i]) {
			t.moderns[i], err = readModern(ctx, t.source, in.Translations[i], x.modern)
			return err
		}
		t.bitexts[i] = newBitext(t.source, in.Translations[i], x.table)
		return t.bitexts[i].listen(ctx)
	})
}

func (t *texts) english() []*bitext {
	var all []*bitext
	for _, b := range t.bitexts {
		if b != nil {
			all = append(all, b)
		}
	}
	return all
}

// guide returns the modern translation that is heard as evidence: the longest, or nil.
func (t *texts) guide() *modern {
	var longest *modern
	for _, m := range t.moderns {
		if m != nil && (longest == nil || len(m.chars) > len(longest.chars)) {
			longest = m
		}
	}
	return longest
}

func (x extractor) joint(ctx context.Context, in Input) (*Result, error) {
	t, candidates, err := x.candidates(ctx, in)
	if err != nil {
		return nil, err
	}
	return x.weigh(ctx, t, candidates)
}

// weigh decides which candidates are terms, and pairs them.
func (x extractor) weigh(ctx context.Context, t *texts, candidates []candidate) (*Result, error) {
	x.progress.Report(pairingStage, 1, 4)
	rounds, err := x.firstRounds(ctx, t, candidates)
	if err != nil {
		return nil, err
	}
	x.progress.Report(pairingStage, 2, 4)
	if len(rounds) > 0 {
		if candidates, err = recognise(ctx, x.recogniser, candidates, rounds); err != nil {
			return nil, err
		}
	}
	x.progress.Report(pairingStage, 3, 4)
	chosen := choose(candidates)
	mentions := pick(candidates, chosen)
	for i, r := range rounds {
		rounds[i] = r.keep(chosen, mentions)
	}
	pairings, err := x.secondRounds(ctx, t, mentions, rounds)
	if err != nil {
		return nil, err
	}
	x.progress.Report(pairingStage, 4, 4)
	return t.result(mentions, pairings), nil
}

// candidates reads the texts, and lists the spans that may be terms.
func (x extractor) candidates(ctx context.Context, in Input) (t *texts, candidates []candidate, err error) {
	var reading *tagger.Reading
	err = parallel.Do(ctx, func() (err error) {
		reading, err = x.classical.Read(ctx, in.Source, tagger.Options{Progress: x.progress})
		return err
	}, func() (err error) {
		t, err = x.read(ctx, in)
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	x.progress.Report(pairingStage, 0, 4)
	decided := t.known.decide(reading, in.Fixed, in.Barred)
	if len(decided.evidence) > 0 {
		reading = reading.Weigh(decided.evidence)
	}
	return t, decided.impose(propose(t.source, reading, t.english())), ctx.Err()
}

func (x extractor) firstRounds(ctx context.Context, t *texts, candidates []candidate) ([]*round, error) {
	var rounds []*round
	var forms []modernForm
	guide := t.guide()
	if guide != nil {
		forms = guide.forms(candidates)
	}
	for _, b := range t.english() {
		lists, err := b.shortlists(ctx, x.model, candidates)
		if err != nil {
			return nil, err
		}
		if guide != nil {
			b.modernSpellings = b.speller.Chars(guide.chars)
		}
		r := &round{bitext: b, memory: x.memory, candidates: candidates, lists: lists, forms: forms, votes: newVotes()}
		r.votes.add(b.english, candidates, lists, 1)
		rounds = append(rounds, r)
	}
	return rounds, nil
}

// otherVotes is what another translation's vote is worth, against one of a translation's own.
const otherVotes = 0.3

// secondRounds returns the pairings by translation.
func (x extractor) secondRounds(ctx context.Context, t *texts, mentions []candidate, rounds []*round) ([][]text.Pairing, error) {
	rulings := t.known.rulings(mentions, x.table)
	for _, r := range rounds {
		for _, other := range rounds {
			if other != r {
				r.votes.add(other.english, mentions, other.lists, otherVotes)
			}
		}
	}
	pairings := t.modernPairings(mentions)
	for i, b := range t.bitexts {
		if b == nil {
			continue
		}
		r := rounds[0]
		r.hear(rulings)
		probs, err := r.rerank(ctx, x.reranker)
		if err != nil {
			return nil, err
		}
		for j := range probs {
			r.obey(j, probs[j], rulings[j])
		}
		pairings[i], rounds = r.settle(probs), rounds[1:]
	}
	return pairings, nil
}

// modernPairings returns pairings by translation, with those of the modern translations filled in.
func (t *texts) modernPairings(mentions []candidate) [][]text.Pairing {
	pairings := make([][]text.Pairing, len(t.moderns))
	for i, m := range t.moderns {
		if m != nil {
			for _, form := range m.forms(mentions) {
				pairings[i] = append(pairings[i], form.pairing())
			}
		}
	}
	return pairings
}

func (t *texts) result(mentions []candidate, pairings [][]text.Pairing) *Result {
	result := &Result{Pairings: pairings, Spellings: make([]string, len(t.bitexts))}
	for _, c := range mentions {
		result.Mentions = append(result.Mentions, t.source.mention(c.run, text.TermTypes()[c.kind], float64(min(c.prob, 1))))
	}
	for i, b := range t.bitexts {
		if b != nil {
			result.Spellings[i] = b.speller.System().String()
		}
	}
	return result
}

// pairGiven pairs in.Fixed in the one translation. A mention that holds no text gets no rendering.
func (x extractor) pairGiven(ctx context.Context, in Input) ([]text.Pairing, error) {
	t, err := x.read(ctx, in)
	if err != nil {
		return nil, err
	}
	all := givenAll(t.source, in.Fixed)
	var readable []int
	for i, c := range all {
		if c.len() > 0 {
			readable = append(readable, i)
		}
	}
	mentions := pick(all, readable)
	rounds, err := x.firstRounds(ctx, t, mentions)
	if err != nil {
		return nil, err
	}
	found, err := x.secondRounds(ctx, t, mentions, rounds)
	if err != nil {
		return nil, err
	}
	pairings := make([]text.Pairing, len(all))
	for j, i := range readable {
		pairings[i] = found[0][j]
	}
	return pairings, nil
}

func pick[T any](items []T, indices []int) []T {
	picked := make([]T, len(indices))
	for j, i := range indices {
		picked[j] = items[i]
	}
	return picked
}
