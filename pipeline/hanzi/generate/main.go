// Command generate derives hanzi's table from Debian's unicode-data and opencc packages.
package main

import (
	"bytes"
	"encoding/binary"
	"flag"
	"log"
	"os"
)

// The range of the index, as in package hanzi.
const (
	firstRune = 0x2E80
	endRune   = 0x323B0
)

func main() {
	unihan := flag.String("unihan", "/usr/share/unicode", "the folder of Unihan_*.txt.bz2")
	opencc := flag.String("opencc", "/usr/share/opencc", "the folder of OpenCC's .ocd2 files")
	out := flag.String("o", "table.bin", "the file to write")
	flag.Parse()
	src, err := readSources(*unihan, *opencc)
	if err != nil {
		log.Fatalf("%v (the packages unicode-data and opencc must be installed)", err)
	}
	if err := os.WriteFile(*out, encode(src), 0o644); err != nil {
		log.Fatal(err)
	}
}

// encode lays out the table as package hanzi describes it. Record 0 is the empty one.
func encode(src *sources) []byte {
	folds := newFolding(src)
	var index, records, pool []byte
	recordNumbers, lineOffsets := map[string]int{}, map[string]int{}
	add := func(fold, key rune, script int8, line string) int {
		if _, ok := lineOffsets[line]; !ok {
			lineOffsets[line] = len(pool)
			pool = append(pool, line+"\n"...)
		}
		record := append(append24(append24(nil, int(fold)), int(key)), byte(script))
		record = append24(record, lineOffsets[line])
		if _, ok := recordNumbers[string(record)]; !ok {
			recordNumbers[string(record)] = len(recordNumbers)
			records = append(records, record...)
		}
		return recordNumbers[string(record)]
	}
	add(0, 0, 0, "")
	for r := rune(firstRune); r < endRune; r++ {
		n := add(unlessSame(folds.fold(r), r), unlessSame(folds.termKey(r), r), src.script(r), src.readingLine(r, folds.all.members(r)))
		index = binary.LittleEndian.AppendUint16(index, uint16(n))
	}
	return bytes.Join([][]byte{index, append24(nil, len(recordNumbers)), records, pool}, nil)
}

func append24(b []byte, n int) []byte { return append(b, byte(n), byte(n>>8), byte(n>>16)) }

func unlessSame(r, itself rune) rune {
	if r == itself {
		return 0
	}
	return r
}
