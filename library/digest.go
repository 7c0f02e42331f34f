package library

import (
	"fmt"
	"hash"
	"hash/fnv"
	"strconv"

	"zhengming/data"
	"zhengming/pipeline/text"
)

// A digest stands for what a user saw of a link or a sentence. An edit brings the
// digests from its page, and is refused if what it would change has another by now.
// They hold no absolute offset and nothing that only a model chose, so neither an edit
// elsewhere in the book nor a run that changes nothing here makes a page stale.

func linkDigest(source, target *text.Document, link data.Link) string {
	h := fnv.New32a()
	fmt.Fprint(h, link.Confirmed)
	for _, side := range []struct {
		doc  *text.Document
		span text.Span
	}{{source, link.Source}, {target, link.Target}} {
		for _, sentence := range sentencesIn(side.doc, side.span) {
			fmt.Fprintln(h, sentence.Clip(side.span).Of(side.doc.Text))
		}
		fmt.Fprintln(h)
	}
	return digest(h)
}

func sentenceDigest(doc *text.Document, sentence text.Span, mentions []data.Mention) string {
	h := fnv.New32a()
	fmt.Fprint(h, sentence.Of(doc.Text))
	for _, m := range mentionsIn(mentions, sentence) {
		if !m.Decided() {
			continue
		}
		fmt.Fprintln(h, m.Start-sentence.Start, m.Term, m.Type, m.Confirmed)
		for _, p := range m.Pairings {
			if p.Confirmed {
				fmt.Fprintln(h, p.TranslationID, p.Rendering)
			}
		}
	}
	return digest(h)
}

func digest(h hash.Hash32) string { return strconv.FormatUint(uint64(h.Sum32()), 36) }
