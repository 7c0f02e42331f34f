// Package hanzi folds the scripts and variants of Chinese characters into keys
// for matching, and gives their readings.
//
// Its table is derived from Unihan (Unicode licence) and OpenCC (Apache 2.0).
package hanzi

import (
	_ "embed"
	"strings"
)

//go:generate go run ./generate -o table.bin

// table is read where it lies, so there is nothing to load. In little-endian order:
//
//	index    for each code point in [firstRune, endRune), the 2-byte number of its record
//	count    the 3-byte number of records
//	records  fold (3), term key (3), script (1), offset of the readings (3); a rune of 0 means "itself"
//	readings lines of readings, the usual one first: with their tones, then "|", then without
//
//go:embed table.bin
var table string

const (
	firstRune  = 0x2E80
	endRune    = 0x323B0
	countAt    = 2 * (endRune - firstRune)
	recordsAt  = countAt + 3
	recordSize = 10
)

// record is what the table holds for one character.
type record string

func lookUp(r rune) record {
	at := recordsAt
	if firstRune <= r && r < endRune {
		i := 2 * int(r-firstRune)
		at += recordSize * (int(table[i]) | int(table[i+1])<<8)
	}
	return record(table[at : at+recordSize])
}

func uint24(s string) int { return int(s[0]) | int(s[1])<<8 | int(s[2])<<16 }

func (c record) runeAt(offset int, itself rune) rune {
	if r := uint24(string(c[offset:])); r != 0 {
		return rune(r)
	}
	return itself
}

// script is 1 for a character of traditional texts only, -1 for one of simplified texts only.
func (c record) script() int { return int(int8(c[6])) }

func (c record) readings() (toned, toneless string) {
	pool := table[recordsAt+recordSize*uint24(table[countAt:]):]
	line, _, _ := strings.Cut(pool[uint24(string(c[7:])):], "\n")
	toned, toneless, _ = strings.Cut(line, "|")
	return toned, toneless
}
