package align

import (
	"context"
	"hash/crc32"
	"strings"

	"zhengming/pipeline/lexicon"
	"zhengming/pipeline/text"
)

// side is one text as the aligner sees it: the sentences that have words.
type side struct {
	doc        *text.Document
	vocabulary *lexicon.Vocabulary
	units      []unit
	// The tokens of unit i are tokens[starts[i]:starts[i+1]].
	tokens []token
	starts []int32
	// letters[i] counts the letters or characters of the units before i.
	letters []int32
	// kinds are the distinct tokens, which token.kind numbers.
	kinds []kind
}

// unit is a sentence, or as much of it as lies in one part.
type unit struct {
	span  text.Span
	plain string
	// part is 2k+1 inside the k-th fixed link, and 2k before it. A link stays within one part.
	part  int32
	opens bool
	marks marks
}

type token struct {
	kind uint16
	// pause is the strength of the punctuation before the token.
	pause pause
	name  bool // it has a capital, and not for opening a sentence
}

type pause uint8

const (
	noPause pause = iota
	comma
	semicolon
	fullStop
)

// kind is a distinct token of a side.
type kind struct {
	id    lexicon.ID
	hash  uint32
	count int32
	// alone is the probability that the token has no counterpart in a true link.
	alone float32
	// partners are the kinds of the other side that may render it.
	partners []partner
}

// mostTokens bounds a unit's tokens, as matching costs the product of two units' lengths.
// A longer unit is known by its two ends.
const mostTokens = 400

func (s *side) len() int { return len(s.units) }

// run returns the tokens of the units [from, to).
func (s *side) run(from, to int) []token { return s.tokens[s.starts[from]:s.starts[to]] }

// size returns the letters or characters in the units [from, to).
func (s *side) size(from, to int) float32 { return float32(s.letters[to] - s.letters[from]) }

// readSide reads doc, which the parts tile.
func readSide(ctx context.Context, doc *text.Document, parts []text.Span, vocabulary *lexicon.Vocabulary) (*side, error) {
	s := &side{
		doc: doc, vocabulary: vocabulary, starts: []int32{0}, letters: []int32{0},
		units: make([]unit, 0, len(doc.Sentences)), tokens: make([]token, 0, len(doc.Text)/4),
	}
	kindOf := make([]uint16, vocabulary.Len()) // one more than the kind
	for part, within := range parts {
		for _, sentence := range doc.Sentences[doc.SentenceAt(within.Start):] {
			span := sentence.Clip(within)
			if span.Empty() {
				break
			}
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			s.add(unit{span: span, plain: doc.Plain(span).Text, part: int32(part), opens: sentence.Opens}, kindOf)
		}
	}
	return s, nil
}

func (s *side) add(u unit, kindOf []uint16) {
	first, letters := len(s.tokens), 0
	var last text.Span
	for span, id := range s.vocabulary.Tokens(u.plain) {
		if kindOf[id] == 0 {
			s.kinds = append(s.kinds, kind{id: id, hash: crc32.ChecksumIEEE([]byte(s.vocabulary.Token(id))), alone: max(0.04, s.vocabulary.Alone(id))})
			kindOf[id] = uint16(len(s.kinds))
		}
		t := token{kind: kindOf[id] - 1}
		s.kinds[t.kind].count++
		if span != last { // the syllables of one name share its span
			t.pause = pauseIn(u.plain[last.End:span.Start])
			t.name = !last.Empty() && span.Len() > 1 && 'A' <= u.plain[span.Start] && u.plain[span.Start] <= 'Z'
			letters += countLetters(span.Of(u.plain))
		}
		s.tokens, last = append(s.tokens, t), span
	}
	if letters == 0 {
		// Stray marks stay with the sentence before; a wordless paragraph stands alone.
		if n := len(s.units); n > 0 && !u.opens && s.units[n-1].part == u.part && s.units[n-1].span.End == u.span.Start {
			s.units[n-1].span.End = u.span.End
		}
		return
	}
	if len(s.tokens)-first > mostTokens {
		s.tokens = append(s.tokens[:first+mostTokens/2], s.tokens[len(s.tokens)-mostTokens/2:]...)
	}
	s.tokens[first].pause = fullStop
	u.marks = readMarks(u.plain, last.End)
	s.units = append(s.units, u)
	s.starts = append(s.starts, int32(len(s.tokens)))
	s.letters = append(s.letters, s.letters[len(s.letters)-1]+int32(letters))
}

// countLetters gives the same for an accented letter whether it is one rune or two.
func countLetters(word string) (n int) {
	for _, r := range word {
		if r < 0x300 || r > 0x36F {
			n++
		}
	}
	return n
}

func pauseIn(between string) pause {
	switch {
	case between == "" || between == " ":
		return noPause
	case strings.ContainsAny(between, "；：;:。！？.!?"):
		return semicolon
	case strings.ContainsAny(between, "，,—"):
		return comma
	}
	return noPause
}
