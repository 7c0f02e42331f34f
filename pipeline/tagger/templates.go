package tagger

import "zhengming/pipeline/tagger/lstm"

// The crf recogniser has no LSTM. A character's scores are sums of weights for the
// five characters and four bigrams around it, so a table's row is the label weights
// for each place that its entry may stand in.
const (
	charTemplates   = 5
	bigramTemplates = 4
)

// eachTemplate visits the features of character t. A feature is a row of the
// character table (0) or the bigram table (1), at a place.
func eachTemplate(w lstm.Window, t int, visit func(table int, row int32, place int)) {
	for place := range charTemplates {
		if at := t - 2 + place; 0 <= at && at < len(w.Chars) {
			visit(0, w.Chars[at], place)
		}
	}
	for place := range bigramTemplates {
		if at := t - 1 + place; 0 <= at && at < len(w.Bigrams) {
			visit(1, w.Bigrams[at], place)
		}
	}
}

// templates is the encoder of a network without directions.
type templates struct {
	*lstm.Network
}

func (e templates) Encode(windows []lstm.Window) error {
	tables := [...]lstm.Table{e.Chars, e.Bigrams}
	for _, w := range windows {
		for t := range len(w.Scores) / e.Outputs {
			scores := w.Scores[t*e.Outputs:][:e.Outputs]
			eachTemplate(w, w.Skip+t, func(table int, row int32, place int) {
				for label, b := range tables[table].Row(row)[place*e.Outputs:][:e.Outputs] {
					scores[label] += float32(int8(b)) * tables[table].Step
				}
			})
		}
	}
	return nil
}
