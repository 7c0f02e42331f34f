package terms

import (
	"slices"
	"strings"
	"testing"

	"zhengming/pipeline/text"
)

func withKnown(t *testing.T, source, english string, known ...text.KnownTerm) []string {
	t.Helper()
	in := parallelText(source, english)
	in.Known = known
	return pairsOf(extract(t, in, Options{}), 0)
}

func TestGlossaryEntriesAreFoundEvenOfOneCharacter(t *testing.T) {
	got := withKnown(t, "信使至，民有信。", "The envoy came, and the people had trust.",
		text.KnownTerm{Term: "信", Rendering: "trust"}, text.KnownTerm{Term: "信使", Rendering: "the envoy"})
	if !slices.Equal(got, []string{"信使=envoy", "信=trust"}) {
		t.Errorf("got %q", got)
	}
}

func TestAHintDoesNotMakeACommonWordATerm(t *testing.T) {
	if got := withKnown(t, "民不信之。", "The people did not trust him.", text.KnownTerm{Term: "信", Type: text.Person, Hint: true}); got != nil {
		t.Errorf("got %q", got)
	}
}

func TestAGlossaryEntryDoesNotBreakUpAName(t *testing.T) {
	wantPairs(t, withKnown(t, "漢王以韓信為將。", "The king of Han made Han Xin a general.", text.KnownTerm{Term: "信", Rendering: "trust"}), "韓信=Han Xin")
}

func TestEntriesMatchAcrossScriptsButNotAcrossMergedCharacters(t *testing.T) {
	got := withKnown(t, "後有禮。", "Later there was ritual.", text.KnownTerm{Term: "礼", Rendering: "ritual"}, text.KnownTerm{Term: "后", Rendering: "queen"})
	if !slices.Equal(got, []string{"禮=ritual"}) {
		t.Errorf("got %q", got)
	}
}

func TestRejectedTermsAndRenderingsDoNotComeBack(t *testing.T) {
	for _, method := range []Method{Joint, Paper} {
		in := parallelText(court, courtEnglish)
		in.Known = []text.KnownTerm{{Term: "邯郸", Rejected: true}, {Term: "藺相如", Rendering: "Lin Xiangru", Rejected: true}}
		got := pairsOf(extract(t, in, Options{Method: method}), 0)
		if joined := strings.Join(got, " "); strings.Contains(joined, "邯鄲=") || strings.Contains(joined, "藺相如=Lin Xiangru") || !strings.Contains(joined, "藺相如=") {
			t.Errorf("%s: got %q", method, got)
		}
	}
}

func TestAConfirmedRenderingOutranksTheModel(t *testing.T) {
	wantPairs(t, withKnown(t, court, courtEnglish, text.KnownTerm{Term: "太子", Rendering: "heir"}), "太子=heir")
}

func TestAHintedRenderingTipsADoubtfulPairing(t *testing.T) {
	source, english := "王以為少府。", "The king made him comptroller over the demesne."
	wantPairs(t, withKnown(t, source, english, text.KnownTerm{Term: "少府", Rendering: "comptroller over the demesne", Hint: true}),
		"少府=comptroller over the demesne")
}

func TestFixedAndBarredSpansHold(t *testing.T) {
	in := parallelText(court, courtEnglish)
	span := func(term string) text.Span {
		return text.Span{End: len(term)}.Shift(strings.Index(court, term))
	}
	in.Fixed, in.Barred = []text.Mention{{Span: span("相如"), Type: text.Title}}, []text.Span{span("丞相")}
	result := extract(t, in, Options{})
	at := slices.IndexFunc(result.Mentions, func(m text.Mention) bool { return m.Span == span("相如") })
	if at < 0 || result.Mentions[at].Type != text.Title || result.Mentions[at].Score != 1 ||
		slices.ContainsFunc(result.Mentions, func(m text.Mention) bool { return m.Span == span("丞相") }) {
		t.Errorf("got %+v", result.Mentions)
	}
}
