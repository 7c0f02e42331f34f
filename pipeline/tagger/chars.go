package tagger

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"zhengming/pipeline/hanzi"
	"zhengming/pipeline/text"
)

// The models read a text as its folded Chinese characters and a few marks, so that
// script, style of punctuation and layout make no difference.
const (
	stop   = '。'
	symbol = '*'
	// quote and blank are passed over, as editions differ most in them. A quotation
	// mark is kept, as a symbol, only where it alone parts two characters.
	quote = '"'
	blank = ' '
)

func normal(r rune) rune {
	if hanzi.IsHan(r) {
		return hanzi.Fold(r)
	}
	switch r {
	case '。', '.', '．', '｡', '！', '!':
		return stop
	case '？', '?':
		return '?'
	case '，', ',', '﹐':
		return ','
	case '；', ';', '﹔':
		return ';'
	case '：', ':', '︰', '﹕':
		return ':'
	case '、', '､', '﹑':
		return '、'
	case '《', '〈':
		return '<'
	case '》', '〉':
		return '>'
	}
	switch {
	case unicode.In(r, unicode.White_Space, unicode.Cf, unicode.Mn):
		return blank
	case unicode.Is(unicode.Quotation_Mark, r):
		return quote
	case unicode.In(r, unicode.Letter, unicode.Digit):
		return 'a'
	}
	return symbol
}

// isHan tells characters from marks, once they are normal.
func isHan(r rune) bool { return r >= utf8.RuneSelf && r != stop && r != '、' }

func allHan(chars []rune) bool {
	return !slices.ContainsFunc(chars, func(r rune) bool { return !isHan(r) })
}

// hash stands for a string where a rare clash does no harm.
func hash(chars []rune) (key uint64) {
	for _, r := range chars {
		key = (key + uint64(r)) * 0x9e3779b97f4a7c15
		key ^= key >> 29
	}
	return key
}

func endsSentence(r rune) bool { return r == stop || r == '?' }

// sequence is a text as the models read it.
type sequence struct {
	chars []rune
	// at is the offset of each in the text.
	at     []int32
	quoted bool
}

// add reads str, which begins at offset.
func (s *sequence) add(str string, offset int) {
	for i, r := range str {
		switch r = normal(r); r {
		case blank:
		case quote:
			s.quoted = true
		default:
			if s.quoted && isHan(r) && s.endsInHan() {
				s.push(symbol, offset+i)
			}
			s.push(r, offset+i)
		}
	}
}

// close ends a sentence at offset, with a stop if it has no mark of its own.
func (s *sequence) close(offset int) {
	if s.endsInHan() {
		s.push(stop, offset)
	}
}

func (s *sequence) push(r rune, offset int) {
	s.chars, s.at, s.quoted = append(s.chars, r), append(s.at, int32(offset)), false
}

func (s *sequence) endsInHan() bool { return len(s.chars) > 0 && isHan(s.chars[len(s.chars)-1]) }

// between returns the characters, from first on, that lie between two offsets.
func (s *sequence) between(first int, from, to int32) (start, end int) {
	start, _ = slices.BinarySearch(s.at[first:], from)
	end, _ = slices.BinarySearch(s.at[first:], to)
	// A mark that was supplied shares the offset of the character after it.
	if start+1 < end && s.at[first+start] == s.at[first+start+1] {
		start++
	}
	return first + start, first + end
}

// sequenceOf reads a document without its asides.
func sequenceOf(doc *text.Document) sequence {
	size := len(doc.Text)/3 + len(doc.Sentences)
	s := sequence{chars: make([]rune, 0, size), at: make([]int32, 0, size)}
	for _, sentence := range doc.Sentences {
		at := sentence.Start
		for _, aside := range doc.AsidesIn(sentence.Span) {
			s.add(doc.Text[at:max(at, aside.Start)], at)
			at = min(aside.End, sentence.End)
		}
		s.add(doc.Text[at:sentence.End], at)
		s.close(sentence.End)
	}
	return s
}

// sentenceStarts returns where each sentence of chars starts, and then their end.
func sentenceStarts(chars []rune) []int {
	starts := []int{0}
	for i, r := range chars {
		if endsSentence(r) || i == len(chars)-1 {
			starts = append(starts, i+1)
		}
	}
	return starts
}

// barMarks rules out a term on anything but a Chinese character.
func barMarks(scores []float32, chars []rune) {
	labels := len(scores) / len(chars)
	for t, r := range chars {
		if !isHan(r) {
			for label := 1; label < labels; label++ {
				scores[t*labels+label] = scores[t*labels] - 100
			}
		}
	}
}
