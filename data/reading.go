package data

import (
	"slices"
	"strings"

	"zhengming/pipeline/hanzi"
	"zhengming/pipeline/roman"
	"zhengming/pipeline/text"
)

// oldSpellingPlaces is how many places a spelling other than pinyin needs to change a
// reading. Wade-Giles loses its apostrophes, and Legge's vowels fit several.
const oldSpellingPlaces = 8

// attestedReading is the special reading of a term if it has one, and else what its
// first romanised rendering shows.
func attestedReading(term TermSummary) string {
	likeliest := hanzi.Pinyin(term.Form)
	var usual []string
	doubtful := false
	for _, r := range term.Form {
		usual, doubtful = append(usual, hanzi.Pinyin(string(r))), doubtful || len(hanzi.Readings(r)) > 1
	}
	i := slices.IndexFunc(term.Renderings, func(r Rendering) bool { return r.Kind == text.Romanised || r.Kind == text.Mixed })
	if !doubtful || i < 0 || likeliest != strings.Join(usual, " ") {
		return likeliest
	}
	rendering := term.Renderings[i]
	reading, _ := roman.Reading(term.Form, rendering.Wording)
	spelt, letters := strings.Fields(reading), roman.Key(rendering.Wording)
	if term.Type == text.Title && len(spelt) > 1 { // the rank: "Xiang Yu" for 項王 does not make 王 yù
		spelt = spelt[:len(spelt)-1]
	}
	for i, syllable := range spelt[:min(len(spelt), len(usual))] {
		key, usualKey := roman.Key(syllable), roman.Key(usual[i])
		if strings.Contains(letters, key) && (len(key) >= len(usualKey) || !strings.Contains(letters, usualKey)) ||
			rendering.Count >= oldSpellingPlaces && !strings.Contains(letters, usualKey) {
			usual[i] = syllable
		}
	}
	return strings.Join(usual, " ")
}
