package terms

import (
	"slices"

	"zhengming/pipeline/terms/network"
)

// recognitionExamples gives an example for each cluster of candidates that has English beside it.
func (r *round) recognitionExamples(gold []candidate) []network.Example {
	kinds := map[run]key{}
	for _, c := range gold {
		kinds[c.run] = c.kind
	}
	var examples []network.Example
	s := r.survey()
	for _, at := range clusters(r.candidates) {
		cluster := r.candidates[at.from:at.to]
		base := priors(cluster)
		e := network.Example{Gradient: func(scores []float32) {
			for j := range scores {
				scores[j] += base[j]
			}
			marginals(cluster, scores)
			for i, c := range cluster {
				if kind, ok := kinds[c.run]; ok {
					scores[i*int(typeCount)+int(kind)]--
				}
			}
		}}
		for i := at.from; i < at.to && r.translated(i); i++ {
			var f features
			s.describe(&f, i, r.claims(nil, i))
			e.Items = append(e.Items, f)
		}
		if len(e.Items) == len(cluster) {
			examples = append(examples, e)
		}
	}
	return examples
}

// rerankingExamples gives an example for each mention whose shortlist has a right option.
func (r *round) rerankingExamples(answers []answer) []network.Example {
	var examples []network.Example
	for i, list := range r.lists {
		allowed := func(o option) bool { return answers[i].allows(o.run, r.passages[list.passage].window) }
		if !r.translated(i) || !slices.ContainsFunc(list.options, allowed) {
			continue
		}
		e := network.Example{Gradient: func(scores []float32) {
			for k, o := range list.options {
				scores[k] += o.prior()
			}
			softmax(scores)
			slopes(scores, func(k int) bool { return allowed(list.options[k]) })
		}}
		claims := r.claims(nil, i)
		for k := range list.options {
			var f features
			r.describeOption(&f, i, k, claims)
			e.Items = append(e.Items, f)
		}
		examples = append(examples, e)
	}
	return examples
}
