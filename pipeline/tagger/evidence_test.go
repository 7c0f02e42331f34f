package tagger

import (
	"math"
	"slices"
	"strings"
	"testing"

	"zhengming/pipeline/text"
)

func spanOf(part string) text.Span {
	at := strings.Index(lianPo, part)
	return text.Span{Start: at, End: at + len(part)}
}

func hasSpan(r *Reading, span text.Span) bool {
	return slices.ContainsFunc(r.Mentions(), func(m text.Mention) bool { return m.Span == span })
}

func TestEvidenceAddsToTheLogOddsOfAnySpan(t *testing.T) {
	reading := classical(t, lianPo)
	logOdds := func(c Candidate) float64 { return math.Log(c.Prob() / (1 - c.Prob())) }
	for _, part := range []string{"良將", "相如", "十六年", "大破"} {
		span := spanOf(part)
		before := logOdds(reading.Weigh([]Evidence{Raise(span, 0)}).Candidate(span))
		after := logOdds(reading.Weigh([]Evidence{Raise(span, 1)}).Weigh([]Evidence{Raise(span, 2)}).Candidate(span))
		if math.Abs(after-before-3) > 0.01 {
			t.Errorf("%s goes from %.2f to %.2f", part, before, after)
		}
		if c := reading.Candidate(span); c.Term != part || c.Prob() <= 0 || c.Prob() > 0.5 {
			t.Errorf("got %+v", c)
		}
		if !hasSpan(reading.Weigh([]Evidence{Raise(span, 80)}), span) || hasSpan(reading, span) {
			t.Errorf("%s should be a mention with strong evidence, and only then", part)
		}
	}
}

func TestBarredSpanStaysOutWhateverElseIsSaid(t *testing.T) {
	span := spanOf("秦昭王")
	reading := classical(t, lianPo)
	barred := reading.Weigh([]Evidence{Bar(span)}).Weigh([]Evidence{Raise(span, 50)})
	if !hasSpan(reading, span) || hasSpan(barred, span) || !hasSpan(barred, spanOf("趙王")) {
		t.Errorf("got %s", listed(barred.Mentions()))
	}
}

func TestFixedSpanHoldsAndDisplacesItsRivals(t *testing.T) {
	reading := classical(t, lianPo)
	for _, part := range []string{"昭王聞", "趙人也。秦", "頗"} {
		span := spanOf(part)
		fixed := reading.Weigh([]Evidence{Fix(span, text.Office)}).Weigh([]Evidence{Raise(spanOf("秦昭王"), 50)})
		got := slices.DeleteFunc(fixed.Mentions(), func(m text.Mention) bool { return !m.Overlaps(span) })
		if want := []text.Mention{{Span: span, Term: part, Type: text.Office, Score: 1}}; !slices.Equal(got, want) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestCandidatesIncludeTheMentionsAndTheirRivals(t *testing.T) {
	reading := classical(t, lianPo)
	candidates, mentions := reading.Candidates(Floor), reading.Mentions()
	for _, m := range mentions {
		if !slices.ContainsFunc(candidates, func(c Candidate) bool {
			return c.Span == m.Span && c.Prob() == m.Score && c == reading.Candidate(m.Span)
		}) {
			t.Errorf("%+v is no candidate", m)
		}
	}
	if len(candidates) <= len(mentions) {
		t.Errorf("%d candidates for %d mentions", len(candidates), len(mentions))
	}
	if c := reading.Candidate(spanOf("者，趙")); c.Prob() != 0 {
		t.Errorf("a span with a comma has probability %g", c.Prob())
	}
}
