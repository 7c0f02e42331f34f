// Package lexicon holds translation tables between Classical Chinese characters and
// English word stems, or modern Chinese characters, and trains them by EM.
package lexicon

import (
	_ "embed"
	"slices"
	"sync"

	"zhengming/pipeline/text"
)

// Table says how often each character is rendered by each token of a target language.
// It never changes, and is safe to share.
type Table struct {
	Source, Target *Vocabulary
	// The row of source token f is entries[starts[f]:starts[f+1]].
	starts  []int32
	entries []Entry
	levels  []uint8 // each entry's count, as it is stored
}

// Entry is one rendering of a character.
type Entry struct {
	Target ID
	// Forward is P(target token | character), and Backward P(character | target token).
	Forward, Backward float32
}

var (
	//go:embed english.table
	englishFile string
	//go:embed modern.table
	modernFile string

	english = sync.OnceValue(func() *Table { return embedded(englishFile) })
	modern  = sync.OnceValue(func() *Table { return embedded(modernFile) })
)

// For returns the embedded table from Classical Chinese to English or to modern Chinese.
func For(target text.Lang) *Table {
	if target.Chinese() {
		return modern()
	}
	return english()
}

func embedded(file string) *Table {
	table, err := Parse(file)
	if err != nil {
		panic(err)
	}
	return table
}

// Row returns a character's entries, in order of Target. The caller must not change them.
func (t *Table) Row(source ID) []Entry { return t.entries[t.starts[source]:t.starts[source+1]] }

// Lookup returns the entry for a pair of tokens, with zero probabilities if there is none.
func (t *Table) Lookup(source, target ID) Entry {
	row := t.Row(source)
	if i, found := slices.BinarySearchFunc(row, target, func(e Entry, id ID) int { return int(e.Target) - int(id) }); found {
		return row[i]
	}
	return Entry{Target: target}
}
