package library

import (
	"slices"

	"zhengming/data"
	"zhengming/pipeline"
	"zhengming/pipeline/text"
)

// decided reports whether a user has confirmed or assigned the mention, or confirmed what stands for it anywhere.
func decided(m data.Mention) bool { return m.Decided() }

// keepConfirmed returns the aligner's links, marking those that were confirmed before.
func keepConfirmed(found []text.Link, before []data.Link) []data.Link {
	confirmed := map[[2]text.Span]bool{}
	for _, link := range before {
		if link.Confirmed {
			confirmed[[2]text.Span{link.Source, link.Target}] = true
		}
	}
	links := make([]data.Link, len(found))
	for i, link := range found {
		links[i] = data.Link{Link: link, Confirmed: confirmed[[2]text.Span{link.Source, link.Target}]}
	}
	return links
}

// mergeMentions returns the mentions that the run found, with the users' decisions
// in place of the models' wherever there are any.
func (s *snapshot) mergeMentions(result *pipeline.Result) []data.Mention {
	decisions := map[text.Span]data.Mention{}
	for _, m := range s.mentions {
		if decided(m) {
			decisions[m.Span] = m
		}
	}
	mentions := make([]data.Mention, len(result.Mentions))
	for i, found := range result.Mentions {
		m := data.Mention{Mention: found}
		if before, ok := decisions[found.Span]; ok {
			m = before
			m.Pairings = slices.DeleteFunc(slices.Clone(m.Pairings), func(p data.Pairing) bool { return !p.Confirmed })
		}
		for t, translation := range s.translations {
			if !slices.ContainsFunc(m.Pairings, func(p data.Pairing) bool { return p.TranslationID == translation.ID }) {
				m.Pairings = append(m.Pairings, data.Pairing{Pairing: result.Pairings[t][i], TranslationID: translation.ID})
			}
		}
		mentions[i] = m
	}
	return mentions
}
