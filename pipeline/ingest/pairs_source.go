package ingest

import (
	"context"
	"slices"
	"sort"
	"strings"

	"zhengming/pipeline/text"
)

// commonSource is the one source text that a chapter's pairs are cut from.
// Translators may take turns in it, or each go through it in cuts of their own.
type commonSource struct {
	text []byte
	// spans has the place of each pair so far.
	spans []text.Span
}

func joinSources(ctx context.Context, pairs []pair) (*commonSource, error) {
	s := &commonSource{}
	heard := map[voice]bool{}
	for len(pairs) > 0 && ctx.Err() == nil {
		n := 1
		for n < len(pairs) && (pairs[n].voice() == pairs[0].voice() || len(pairs[n].targets) == 0) {
			n++
		}
		if run := pairs[:n]; !heard[run[0].voice()] && s.repeats(run) {
			s.merge(ctx, run)
		} else {
			for _, p := range run {
				s.spans = append(s.spans, text.Span{Start: len(s.text), End: len(s.text) + len(p.source)})
				s.text = append(s.text, p.source...)
			}
		}
		heard[pairs[0].voice()], pairs = true, pairs[n:]
	}
	return s, ctx.Err()
}

func (p pair) voice() voice {
	if len(p.targets) == 0 {
		return voice{}
	}
	return p.targets[0].voice
}

// repeats reports whether a run of pairs goes over the text again: it has most of that
// text, or that text most of it. A lone sentence may just be a refrain.
func (s *commonSource) repeats(run []pair) bool {
	old := string(s.text)
	at, shared, length := 0, 0, 0
	for _, p := range run {
		length += len(p.source)
		for _, piece := range pieces(old, at, p.source) {
			if i := seek(old, at, piece); i >= 0 {
				at, shared = i+len(piece), shared+len(piece)
			}
		}
	}
	return 2*shared > len(old) || len(run) > 1 && 2*shared > length
}

// merge finds each pair in the text, and adds what earlier translators left out.
func (s *commonSource) merge(ctx context.Context, run []pair) {
	old, earlier := string(s.text), len(s.spans)
	s.text = nil
	var moves []move
	at := 0
	for _, p := range run {
		if ctx.Err() != nil {
			return
		}
		span := text.Span{Start: len(s.text)}
		for n, piece := range pieces(old, at, p.source) {
			if i := seek(old, at, piece); i >= 0 {
				s.text, at = append(s.text, old[at:i]...), i+len(piece)
			} else {
				moves = append(moves, move{at, len(s.text) + len(piece) - at})
			}
			if n == 0 {
				span.Start = len(s.text)
			}
			s.text = append(s.text, piece...)
		}
		span.End = len(s.text)
		s.spans = append(s.spans, span)
	}
	s.text = append(s.text, old[at:]...)
	moveSpans(s.spans[:earlier], moves)
}

// pieces returns source whole if the text has it so, or else sentence by sentence.
func pieces(old string, at int, source string) []string {
	if source == "" {
		return nil
	}
	if seek(old, at, source) >= 0 {
		return []string{source}
	}
	var out []string
	for source != "" {
		end := len(source)
		if i := strings.IndexAny(source, "。！？"); i >= 0 {
			end -= len(strings.TrimLeft(source[i:], "。！？」』”’"))
		}
		out, source = append(out, source[:end]), source[end:]
	}
	return out
}

// seek returns where piece next stands, or -1. The shorter it is, the nearer it must be to be the same passage.
func seek(old string, at int, piece string) int {
	reach := min(1<<20, 8<<min(len(piece)/2, 20))
	if i := strings.Index(old[at:min(len(old), at+reach+len(piece))], piece); i >= 0 {
		return at + i
	}
	return -1
}

// move says that the text from offset at on has moved by so many bytes in all.
type move struct{ at, by int }

// moveSpans keeps each span on its own text: what is put in at either end stays outside it.
func moveSpans(spans []text.Span, moves []move) {
	moved := func(offset, upTo int) int {
		if i := sort.Search(len(moves), func(i int) bool { return moves[i].at > upTo }); i > 0 {
			return offset + moves[i-1].by
		}
		return offset
	}
	for i, span := range spans {
		end := moved(span.End, span.End-1)
		spans[i] = text.Span{Start: min(end, moved(span.Start, span.Start)), End: end}
	}
}

// parts returns the text with blank lines between its paragraphs, cut wherever any pair starts or ends.
// The spans move with it, and each takes in the blank line that follows it.
func (s *commonSource) parts(pairs []pair) (string, []text.Sentence) {
	opens := map[int]bool{0: true}
	var cuts []int
	for i, span := range s.spans {
		cuts = append(cuts, span.Start, span.End)
		if i > 0 && pairs[i].paragraph != pairs[i-1].paragraph && s.spans[i-1].End <= span.Start {
			opens[span.Start] = true
		}
	}
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)
	var b strings.Builder
	var parts []text.Sentence
	moved := map[int]int{}
	for i := 1; i < len(cuts); i++ {
		start := b.Len()
		b.Write(s.text[cuts[i-1]:cuts[i]])
		if opens[cuts[i]] && i+1 < len(cuts) {
			b.WriteString("\n\n")
		}
		moved[cuts[i]] = b.Len()
		parts = append(parts, text.Sentence{Span: text.Span{Start: start, End: b.Len()}, Opens: opens[cuts[i-1]]})
	}
	for i, span := range s.spans {
		s.spans[i] = text.Span{Start: moved[span.Start], End: moved[span.End]}
	}
	return b.String(), parts
}
