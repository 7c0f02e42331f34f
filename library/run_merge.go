package library

import (
	"slices"

	"zhengming/data"
	"zhengming/pipeline"
	"zhengming/pipeline/text"
)

// keepDecided returns the aligner's links, marking those that a user had confirmed or doubted.
func keepDecided(found []text.Link, before []data.Link) []data.Link {
	decided := map[[2]text.Span]data.Link{}
	for _, link := range before {
		if link.Confirmed || link.Score == unsureScore {
			decided[[2]text.Span{link.Source, link.Target}] = link
		}
	}
	links := make([]data.Link, len(found))
	for i, link := range found {
		var kept bool
		if links[i], kept = decided[[2]text.Span{link.Source, link.Target}]; !kept {
			links[i] = data.Link{Link: link}
		}
	}
	return links
}

// mergeMentions returns the mentions that the run found, with the users' decisions
// in place of the models' wherever there are any. A decided mention is kept even if
// the pipeline, which was given it as fixed, has not returned it.
func (s *snapshot) mergeMentions(result *pipeline.Result) []data.Mention {
	mentions := slices.DeleteFunc(slices.Clone(s.mentions), func(m data.Mention) bool { return !m.Decided() })
	decided := len(mentions)
	for i, found := range result.Mentions {
		m := data.Mention{Mention: found}
		there := mentionsIn(mentions[:decided], found.Span)
		if len(there) > 0 && there[0].Span != found.Span {
			continue
		}
		if len(there) > 0 {
			m = there[0]
			m.Pairings = slices.DeleteFunc(slices.Clone(m.Pairings), func(p data.Pairing) bool { return !p.Confirmed })
		}
		for t, translation := range s.translations {
			if _, confirmed := pairingIn(m, translation.ID); !confirmed {
				m.Pairings = append(m.Pairings, data.Pairing{Pairing: result.Pairings[t][i], TranslationID: translation.ID})
			}
		}
		if len(there) > 0 {
			there[0] = m
		} else {
			mentions = append(mentions, m)
		}
	}
	return inOrder(mentions)
}
