package ingest

import (
	"unicode/utf8"

	"golang.org/x/text/encoding/simplifiedchinese"
)

// decodeGB18030 adds to x/text's decoder the user-defined areas, where old editions keep rare characters.
func decodeGB18030(data []byte) (out []byte, err error) {
	decoder, from := simplifiedchinese.GB18030.NewDecoder(), 0
	for i := 0; i+1 < len(data); i++ {
		if data[i] < 0x81 {
			continue
		}
		if r := userDefined(rune(data[i]), rune(data[i+1])); r != 0 {
			part, err := decoder.Bytes(data[from:i])
			if err != nil {
				return nil, err
			}
			out, from = utf8.AppendRune(append(out, part...), r), i+2
		}
		i++ // a four-byte form is passed as two pairs
	}
	rest, err := decoder.Bytes(data[from:])
	return append(out, rest...), err
}

// userDefined returns the private-use character for two bytes, or 0.
func userDefined(lead, trail rune) rune {
	switch high := 0xA1 <= trail && trail <= 0xFE; {
	case high && 0xAA <= lead && lead <= 0xAF:
		return 0xE000 + 94*(lead-0xAA) + trail - 0xA1
	case high && 0xF8 <= lead && lead <= 0xFE:
		return 0xE234 + 94*(lead-0xF8) + trail - 0xA1
	case lead < 0xA1 || lead > 0xA7 || trail < 0x40 || trail == 0x7F || trail > 0xA0:
		return 0
	case trail < 0x7F:
		return 0xE4C6 + 96*(lead-0xA1) + trail - 0x40
	default:
		return 0xE4C6 + 96*(lead-0xA1) + trail - 0x41
	}
}
