package tagger

import (
	"context"
	"slices"

	"zhengming/pipeline/crf"
	"zhengming/pipeline/tagger/lstm"
	"zhengming/pipeline/text"
)

// relabel puts our labels on passages that lack them. The network reads each with its
// views as guides, which it has learned to follow where gold passages have them too.
// So a set's names come over into our conventions, and far more surely than the
// network would find them alone.
func (n *lstmLearner) relabel(ctx context.Context, passages []passage, second secondPass, progress text.Progress) error {
	lib, m := n.library, n.model()
	x := m.Vocabulary.index()
	// The encoder has no guides, so each character with its guides gets a row of its own.
	var vectors []float32
	rowOf := map[uint64]int32{}
	inputs := x.charRows(lib.chars)
	for _, p := range passages {
		for place := p.start; place < p.end; place++ {
			parts := append(make([]rune, 0, 8), inputs[place])
			n.eachGuide(place, func(guide int32) { parts = append(parts, guide+1) })
			row, known := rowOf[hash(parts)]
			if !known {
				row, vectors = int32(len(rowOf)), append(vectors, n.chars.row(parts[0])...)
				rowOf[hash(parts)] = row
				n.eachGuide(place, func(guide int32) { addTo(vectors[int(row)*n.chars.width:], n.guides.row(guide)) })
			}
			inputs[place] = row
		}
	}
	m.Network.Chars, m.Second = lstm.NewTable(vectors, n.chars.width, max(slices.Max(vectors), -slices.Min(vectors))), second
	guided := &Tagger{m, x, lstm.NewEncoder(&m.Network)}
	for i, p := range passages {
		progress.Report("Labelling the other sets", i, len(passages))
		l, err := guided.firstPass(ctx, lib.chars[p.start:p.end], inputs[p.start:p.end], nil)
		if err == nil {
			err = l.echo(ctx)
		}
		if err != nil {
			return err
		}
		labels := lib.labels[p.start:p.end]
		clear(labels)
		for _, c := range l.best() {
			lib.scheme.Write(labels, crf.Span{Start: c.start, End: c.end, Type: c.likeliest()})
		}
	}
	return nil
}
