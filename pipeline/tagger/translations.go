package tagger

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"zhengming/pipeline/corpus"
	"zhengming/pipeline/crf"
	"zhengming/pipeline/roman"
)

// A modern translation keeps names and puts other words for the rest, so how much of
// a character's surroundings it keeps is a label of a kind.
const (
	keptAlone   = 1 + iota
	keptAsState // 魏 as 魏国
	keptWithLeft
	keptWithRight
	keptWithBoth
	keptLabels
)

func markKept(labels []uint8, chars []rune, translation string) {
	var modern sequence
	modern.add(translation, 0)
	has := func(from, to int, more ...rune) bool {
		return from >= 0 && to <= len(chars) && allHan(chars[from:to]) && find(modern.chars, slices.Concat(chars[from:to], more)) >= 0
	}
	for t := range chars {
		switch left, right := has(t-1, t+1), has(t, t+2); {
		case left && right:
			labels[t] = keptWithBoth
		case has(t, t+1, '国'):
			labels[t] = keptAsState
		case left:
			labels[t] = keptWithLeft
		case right:
			labels[t] = keptWithRight
		case has(t, t+1):
			labels[t] = keptAlone
		}
	}
}

// find returns where part first stands in chars, or -1.
func find(chars, part []rune) int {
	for at := 0; at+len(part) <= len(chars); at++ {
		if chars[at] == part[0] && slices.Equal(chars[at:at+len(part)], part) {
			return at
		}
	}
	return -1
}

// An English translation spells names out, and shows where each begins and ends.
// A character's label is its place in a capitalised word that spells it, and what
// stands before that word.
const (
	afterOther = iota
	afterOf    // "Biao Xi of Wei"
	afterName  // the word that spells the characters just before
	speltTypes
)

var speltScheme = crf.Scheme{Types: speltTypes, Ends: true}

// capitalised is a word that may be a name.
type capitalised struct {
	roman.Word
	// at counts the words and marks before it.
	at      int
	afterOf bool
}

// speltChapter reads the rows of one translation, and labels what it spells out.
func speltChapter(rows []corpus.Pair) *chapter {
	c := new(chapter)
	passages, words := make([]roman.Passage, len(rows)), make([][]capitalised, len(rows))
	for i, row := range rows {
		first := len(c.chars)
		c.addRow(row.Chinese, nil, speltScheme)
		passages[i].Chinese, words[i] = c.chars[first:], capitalisedWords(row.English)
		for _, word := range words[i] {
			passages[i].Names = append(passages[i].Names, word.Word)
		}
	}
	speller := roman.Adapt(passages)
	for i, p := range passages {
		markSpelt(c.labels[c.rows[i]-len(p.Chinese):c.rows[i]], speller.Chars(p.Chinese), words[i])
	}
	return c
}

func capitalisedWords(english string) (words []capitalised) {
	fields, at := strings.Fields(english), 0
	for i, field := range fields {
		word := strings.TrimFunc(field, func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Mn) })
		if first, _ := utf8.DecodeRuneInString(word); unicode.IsUpper(first) {
			name := strings.TrimSuffix(strings.TrimSuffix(word, "'s"), "’s")
			words = append(words, capitalised{roman.Parse(name), at, i > 0 && fields[i-1] == "of"})
		}
		at += 1 + count(!strings.HasSuffix(field, word))
	}
	return words
}

func markSpelt(labels []uint8, chars []*roman.Char, words []capitalised) {
	var spans []crf.Span
	var before []roman.Match
	for i, word := range words {
		matches := slices.DeleteFunc(word.Matches(nil, chars), func(m roman.Match) bool { return m.Misprinted && m.To-m.From == 1 })
		for _, m := range matches {
			if slices.ContainsFunc(matches, func(rival roman.Match) bool { return rival.Likelihood > m.Likelihood+2 }) {
				continue
			}
			span := crf.Span{Start: m.From, End: m.To, Type: afterOther}
			if word.afterOf {
				span.Type = afterOf
			} else if i > 0 && words[i-1].at+1 == word.at && slices.ContainsFunc(before, func(b roman.Match) bool { return b.To == m.From }) {
				span.Type = afterName
			}
			spans = append(spans, span)
		}
		before = matches
	}
	// The longest words first, and of those the ones that go on with a name.
	slices.SortStableFunc(spans, func(a, b crf.Span) int { return speltTypes*(b.End-b.Start-a.End+a.Start) + b.Type - a.Type })
	for _, span := range spans {
		if slices.Max(labels[span.Start:span.End]) == crf.Outside {
			speltScheme.Write(labels, span)
		}
	}
}
