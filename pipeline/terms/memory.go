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
)

func fact(what, a, b key) key { return mix(mix(what, a), b) }

func (m memory) count(what, a, b key) float32 { return float32(m[fact(what, a, b)]) }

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
