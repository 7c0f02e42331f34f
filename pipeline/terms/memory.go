package terms

import (
	"maps"
	"slices"
)

// memory counts what the labelled corpus did with terms. Its keys are hashes, so it holds no text.
type memory map[key]uint16

// What is counted.
const (
	asString    key = iota + 1 // a term's characters, whether or not they were a term there
	asTerm                     // a term
	asType                     // a term, with its type
	asRendered                 // a term that has a rendering
	withWording                // a term, with a rendering
	withStem                   // a term, with a word of its rendering
	asChar                     // a character of a rendered term
	charStem                   // such a character, with a word of the rendering
	asWording                  // a rendering
	wordingType                // a rendering, with its term's type
	asStem                     // an English word
	stemType                   // an English word in a rendering, with its term's type
)

func fact(what, a, b key) key { return mix(mix(what, a), b) }

func (m memory) count(what, a, b key) float32 { return float32(m[fact(what, a, b)]) }

// habit grades how often an English word is in a rendering, and names the commonest type there.
func (m memory) habit(stem key) key {
	var total, most float32
	var commonest key
	for kind := range typeCount {
		n := m.count(stemType, stem, kind)
		if total += n; n > most {
			most, commonest = n, kind
		}
	}
	seen := m.count(asStem, stem, 0)
	return 8 + commonest + 4*grade(total/(seen+1), 0, 0.08, 0.25, 0.5) + 32*grade(seen, 0, 5)
}

// storedMemory is a memory in a form that encoding/gob writes the same way every time.
type storedMemory struct {
	Keys   []key
	Counts []uint16
}

func (m memory) store() storedMemory {
	s := storedMemory{Keys: slices.Sorted(maps.Keys(m))}
	for _, k := range s.Keys {
		s.Counts = append(s.Counts, m[k])
	}
	return s
}

func (s storedMemory) load() memory {
	m := make(memory, len(s.Keys))
	for i, k := range s.Keys {
		m[k] = s.Counts[i]
	}
	return m
}
