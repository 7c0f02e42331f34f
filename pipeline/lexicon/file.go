package lexicon

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"strings"
)

// A table's file is the magic line, a byte that is 1 for a Chinese target, and then
// sections, each after its length in four bytes: for each vocabulary its tokens, one a
// line, and their counts; the length of each row; each entry's target; each entry's level.
const magic = "zhengming lexicon 1\n"

// A count is stored as a level: its logarithm, in steps of 6%.
const (
	lowestCount = 0.02
	levelStep   = 0.06
)

func levelOf(count float32) uint8 {
	return uint8(min(255, max(0, math.Round(math.Log(float64(count)/lowestCount)/levelStep))))
}

// Bytes returns the table as a file.
func (t *Table) Bytes() []byte {
	out := append([]byte(magic), 0)
	if t.Target.chinese {
		out[len(magic)] = 1
	}
	section := func(data []byte) { out = append(binary.LittleEndian.AppendUint32(out, uint32(len(data))), data...) }
	for _, v := range []*Vocabulary{t.Source, t.Target} {
		var counts []byte
		for _, count := range v.counts {
			counts = binary.LittleEndian.AppendUint32(counts, math.Float32bits(count))
		}
		section([]byte(strings.Join(v.tokens, "\n")))
		section(counts)
	}
	var lengths, targets []byte
	for f := range t.Source.Len() {
		lengths = binary.LittleEndian.AppendUint16(lengths, uint16(len(t.Row(ID(f)))))
	}
	for _, entry := range t.entries {
		targets = binary.LittleEndian.AppendUint16(targets, uint16(entry.Target))
	}
	section(lengths)
	section(targets)
	section(t.levels)
	return out
}

var errDamaged = errors.New("the translation table is damaged")

// Parse reads what Bytes wrote.
func Parse(file string) (*Table, error) {
	rest, ok := strings.CutPrefix(file, magic)
	if !ok || rest == "" {
		return nil, errDamaged
	}
	chinese := [2]bool{true, rest[0] == 1}
	rest = rest[1:]
	var sections [7]string
	for i := range sections {
		if len(rest) < 4 || int(uint32At(rest, 0)) > len(rest)-4 {
			return nil, errDamaged
		}
		end := 4 + int(uint32At(rest, 0))
		sections[i], rest = rest[4:end], rest[end:]
	}
	var vocabularies [2]*Vocabulary
	for i := range vocabularies {
		tokens := strings.Split(sections[2*i], "\n")
		if len(sections[2*i+1]) != 4*len(tokens) || len(tokens) > maxTokens+1 {
			return nil, errDamaged
		}
		counts := make([]float32, len(tokens))
		for id := range counts {
			counts[id] = math.Float32frombits(uint32At(sections[2*i+1], id))
		}
		vocabularies[i] = newVocabulary(chinese[i], tokens, counts)
	}
	t := &Table{Source: vocabularies[0], Target: vocabularies[1], levels: []byte(sections[6])}
	if !t.parseRows(sections[4], sections[5]) {
		return nil, errDamaged
	}
	t.setProbabilities()
	return t, nil
}

func (t *Table) parseRows(lengths, targets string) bool {
	if len(lengths) != 2*t.Source.Len() || len(targets) != 2*len(t.levels) {
		return false
	}
	t.starts = make([]int32, t.Source.Len()+1)
	for f := range t.Source.Len() {
		t.starts[f+1] = t.starts[f] + int32(uint16At(lengths, f))
	}
	t.entries = make([]Entry, len(t.levels))
	for i := range t.entries {
		if t.entries[i].Target = ID(uint16At(targets, i)); int(t.entries[i].Target) >= t.Target.Len() {
			return false
		}
	}
	return int(t.starts[t.Source.Len()]) == len(t.entries)
}

// setProbabilities divides each entry's count by its tokens' counts. The 1 added to
// those keeps a token that was seen once from being sure of anything.
func (t *Table) setProbabilities() {
	var counts [256]float32
	for level := range counts {
		counts[level] = float32(lowestCount * math.Exp(levelStep*float64(level)))
	}
	t.Source.alone = slices.Repeat([]float32{1}, t.Source.Len())
	t.Target.alone = slices.Repeat([]float32{1}, t.Target.Len())
	for f, seen := range t.Source.counts {
		for i := t.starts[f]; i < t.starts[f+1]; i++ {
			entry, count := &t.entries[i], counts[t.levels[i]]
			entry.Forward = min(1, count/(seen+1))
			entry.Backward = min(1, count/(t.Target.counts[entry.Target]+1))
			t.Source.alone[f] -= entry.Forward
			t.Target.alone[entry.Target] -= entry.Backward
		}
	}
}

func uint16At(s string, i int) uint16 { return uint16(s[2*i]) | uint16(s[2*i+1])<<8 }

func uint32At(s string, i int) uint32 {
	return uint32(uint16At(s, 2*i)) | uint32(uint16At(s, 2*i+1))<<16
}
