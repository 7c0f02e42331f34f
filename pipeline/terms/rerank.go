package terms

import (
	"context"

	"zhengming/pipeline/parallel"
	"zhengming/pipeline/terms/network"
)

// prior is an option's score before the second round adds to it.
func (o option) prior() float32 { return 0.7 * log(max(o.prob, 1e-5)) }

// describeOption gives the second round's features for option k of mention i.
func (r *round) describeOption(f *features, i, k int, claims []claim) {
	c, list := r.candidates[i], r.lists[i]
	o, p := list.options[k], r.passages[list.passage]
	ballot, tail, size := r.votes.ballot(r.english, c, list), key(r.source.chars[c.to-1]), upTo(c.len(), 4)
	seen, heard := r.memory.count(asRendered, c.term, 0), grade(ballot.total, 0.3, 1.5, 5)
	if k == 0 {
		f.is("none", c.kind, size)
		f.is("none nth", upTo(list.nth, 2))
		f.is("none prob", grade(o.prob, 0.01, 0.05, 0.2, 0.5, 0.8))
		f.is("none link", grade(p.score, 0.4, 0.7, sureLink))
		f.is("none heard", heard, grade(seen, 0, 2, 8))
		f.is("none tail", tail)
		f.is("none next", key(r.source.at(c.to)))
		f.is("none since", list.since)
		f.is("none previous", key(r.source.at(c.from-1)))
		return
	}
	f.is("type", c.kind, size)
	f.is("nth", upTo(list.nth, 2))
	f.is("since", list.since, bit(o.spelt != 0))
	f.measure("prior", o.prior()/3)
	f.measure("prob", o.prob)
	f.is("length", upTo(o.len(), 6), c.kind)
	f.is("in link", bit(p.tokens.contains(o.run)), grade(p.score, 0.4, 0.7))
	r.describeSpan(f, c, o)
	f.is("pattern tail", o.pattern, tail)
	f.is("before that", o.beforeThat, o.before)
	f.is("after that", o.after, o.afterThat)
	f.is("word before", r.at(o.from-1).lexical)
	f.is("word after", r.at(o.to).lexical)
	f.is("first tail", r.tokens[o.from].lexical, tail)
	f.is("before tail", r.at(o.from-1).lexical, tail)
	f.is("brackets", bit(r.tokens[o.from].bracketed), bit(r.tokens[o.to-1].bracketed))
	f.is("next", key(r.source.at(c.to)))

	same, others := ballot.forWording(o.wording)
	f.is("votes", grade(same/(ballot.total+0.3), 0.02, 0.15, 0.4, 0.7), heard)
	f.measure("vote share", same/(ballot.total+0.5))
	f.is("other votes", grade(others, 0.3, 1.5, 5), grade(same, 0.3, 1.5), c.kind)
	if owner := r.votes.owners[o.wording]; owner.term != c.term && owner.weight > 0.5 {
		f.is("owner", c.kind, owner.kind, kinship(r.source.of(c.run), r.source.of(owner.run)))
	}
	least, most := float32(1), float32(0)
	for _, t := range r.tokens[o.from:o.to] {
		if f.is("word", t.lexical); t.shape >= number {
			share := ballot.forWord(t.word)
			least, most = min(least, share), max(most, share)
		}
	}
	f.is("word votes", grade(least, 0.05, 0.3), grade(most, 0.05, 0.3, 0.6), bit(heard > 0))
	f.is("votes before", grade(ballot.forWord(r.at(o.from-1).word), 0.05, 0.3, 0.6))
	f.is("votes after", grade(ballot.forWord(r.at(o.to).word), 0.05, 0.3, 0.6))

	contest := r.contest(i, o, claims)
	contest.describe(f)
	f.measure("claimed before", min(1, contest.before))
	f.measure("claimed after", min(1, contest.after))
	f.is("gap before", contest.gaps[0], c.kind)
	f.is("gap after", contest.gaps[1], c.kind)
	if r.forms != nil {
		r.describeModernOption(f, r.forms[i], o)
	}
}

// describeSpan gives the features of an option that serve both recognition and the second round.
func (r *round) describeSpan(f *features, c candidate, o option) {
	f.is("pattern", o.pattern, c.kind)
	f.is("first", o.first)
	f.is("last", o.last)
	f.is("before", o.before)
	f.is("after", o.after)
	f.is("first word", r.tokens[o.from].lexical)
	f.is("last word", r.tokens[o.to-1].lexical)
	f.is("first class", r.tokens[o.from].class)
	f.is("last class", r.tokens[o.to-1].class)
	f.is("class before", r.at(o.from-1).class)
	f.is("class after", r.at(o.to).class)
	f.is("first habit", r.tokens[o.from].habit)
	f.is("last habit", r.tokens[o.to-1].habit)
	f.is("habit before", r.at(o.from-1).habit)
	f.is("habit after", r.at(o.to).habit)
	f.is("spelt", coverage(o.spelt, c.len()))
	f.is("covered", coverage(o.spelt|o.meant, c.len()))
	f.is("voices", o.voices, bit(o.rivalled))
	f.is("untied", upTo(o.strangers, 2), upTo(o.loose, 3))
	f.is("company", o.company)
	f.measure("likelihood", o.likelihood/5)
	f.measure("share", o.share)
	f.measure("by term", o.byTerm)
	f.measure("by character", o.byChar)
	seen, remembered := r.memory.count(asRendered, c.term, 0), r.memory.count(withWording, c.term, o.wording)
	f.is("remembered", grade(remembered/(seen+0.5), 0, 0.1, 0.4), grade(seen, 0, 2, 8))
	if n := r.memory.count(asWording, o.wording, 0); n > 0 {
		f.is("a rendering", grade(n, 1, 4), grade(r.memory.count(wordingType, o.wording, c.kind)/n, 0, 0.5))
	}
}

func (c contest) describe(f *features) {
	f.measure("same", min(1.5, c.same))
	f.measure("around", min(1.5, c.around))
	f.measure("inside", min(1.5, c.inside))
	f.measure("across", min(1.5, c.across))
	f.measure("twin", min(1.5, c.twin))
	f.is("crossed", grade(c.crossed, 0.3, 1.3, 2.5), grade(c.kept, 0.3, 2.5))
}

// kinship says whether two terms share their first or last characters, and which is the longer.
func kinship(a, b []rune) key {
	return bit(a[0] == b[0]) + 2*bit(a[len(a)-1] == b[len(b)-1]) + 4*bit(len(a) < len(b)) + 8*bit(len(a) > len(b))
}

// worker is one goroutine's means to score with a network.
type worker struct {
	network.Scorer
	features features
	claims   []claim
}

// eachScored calls do for each of n items, from several goroutines.
func eachScored(ctx context.Context, net *network.Network, n int, do func(w *worker, i int)) error {
	workers := make([]worker, parallel.Workers())
	for i := range workers {
		workers[i].Scorer = net.Scorer()
	}
	const batch = 64
	return parallel.For(ctx, (n+batch-1)/batch, func(worker, b int) error {
		for i := b * batch; i < min(n, (b+1)*batch); i++ {
			do(&workers[worker], i)
		}
		return nil
	})
}

// rerank runs the second round, and returns the probability of each mention's options.
func (r *round) rerank(ctx context.Context, net *network.Network) ([][]float32, error) {
	probs := make([][]float32, len(r.lists))
	return probs, eachScored(ctx, net, len(r.lists), func(w *worker, i int) {
		options := r.lists[i].options
		if len(options) == 0 {
			return
		}
		w.claims, probs[i] = r.claims(w.claims, i), make([]float32, len(options))
		for k, o := range options {
			w.features, probs[i][k] = w.features[:0], o.prior()
			r.describeOption(&w.features, i, k, w.claims)
			w.Add(probs[i][k:k+1], w.features)
		}
		softmax(probs[i])
	})
}
