package terms

import (
	"strings"

	"zhengming/pipeline/hanzi"
	"zhengming/pipeline/roman"
	"zhengming/pipeline/text"
)

// kindOf says how an option relates to its term. The owner is the term that most often has the same wording.
func (b *bitext) kindOf(c candidate, o option, owner owner) text.RenderingKind {
	spelt := o.voices>>crosses != 0
	anothers := owner.weight > 0 && owner.term != c.term && owner.kind == person && o.voices>>holds == 0
	switch {
	case o.names == 0:
		return text.Translated
	case c.kind >= office && o.translated == 0 && !b.spellsTitle(c, o), c.kind >= office && !spelt && o.meant == 0, anothers && o.translated == 0:
		return text.Holder
	case o.translated == 0:
		return text.Romanised
	}
	return text.Mixed
}

// spellsTitle tells a romanised title from its holder's name, which may begin alike (馮公, Feng Tang) and
// may even end in a rare reading of the rank (項王, Xiang Yu). A title cut down to its name (毛伯, Mao) is romanised.
func (b *bitext) spellsTitle(c candidate, o option) bool {
	if o.voices>>crosses == 0 || o.voices&(1<<silent|1<<elsewhere) != 0 {
		return false
	}
	term := b.source.written(c.run)
	reading, _ := roman.Reading(term, b.pairing(o.run, "", 0).Rendering)
	usual := hanzi.Syllables(term)
	return strings.HasSuffix(reading, usual[len(usual)-1])
}
