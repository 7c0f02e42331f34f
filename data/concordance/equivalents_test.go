package concordance

import (
	"reflect"
	"slices"
	"strings"
	"testing"
)

const (
	rites = "君子好禮樂。|禮樂不興。|王問禮樂之事。|先王制禮樂。|民不知禮。|天子巡狩。|天子崩。|諸侯朝天子。"

	ritesInEnglish = "The gentleman loves ritual and music. |Ritual and music do not flourish. |The king asked about ritual and music. |" +
		"The former kings made the rites and music. |The people do not know the rites. |" +
		"The Son of Heaven went on a tour. |The Son of Heaven died. |The lords attended the Son of Heaven at court."
)

func TestEquivalentsAreRenderingsAndNotMereNeighbours(t *testing.T) {
	s := new(shelf).add(rites, ritesInEnglish)
	for query, want := range map[string][]Tally{
		"礼":     {{"ritual", 3}, {"rites", 2}},
		"天子":    {{"Son of Heaven", 3}},
		"music": {{"樂", 4}},
	} {
		if got := s.search(t, Query{Text: query}, "").Equivalents().Likeliest; !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %v, want %v", query, got, want)
		}
	}
}

func TestEquivalentsOfManyHitsAreScaledFromASample(t *testing.T) {
	s := new(shelf).add(strings.Repeat("天子崩。|", 2*countedHits), strings.Repeat("The Son of Heaven died. |", 2*countedHits))
	e := s.search(t, Query{Text: "天子"}, "").Equivalents()
	if e.ChosenFrom != weighedHits || e.CountedIn != countedHits || len(e.Likeliest) == 0 || e.Likeliest[0].Count != 2*countedHits {
		t.Errorf("got %+v", e)
	}
}

func TestSimilarSentencesAreTranslatedOnesClosestFirst(t *testing.T) {
	s := new(shelf).add("王問禮於孔子。|齊景公問政於孔子。|哀公問政於孔子。|季康子問政於孔子。|雨止。",
		"The king asked about ritual. |Duke Jing asked about government. |Duke Ai asked about government. ||The rain ended.")
	found, err := s.scope("").Similar(t.Context(), []string{"定公问政于孔子。", "春耕秋穫。", "雨"}, 2)
	if err != nil {
		t.Fatal(err)
	}
	var hits []Hit
	for _, likeness := range found[0] {
		hits = append(hits, likeness.Hit)
	}
	if got := s.quote(hits, 0); !slices.Equal(got, []string{"哀公問政於孔子", "齊景公問政於孔子"}) || len(found[1])+len(found[2]) > 0 {
		t.Fatalf("found %q, then %v", got, found[1:])
	}
	if best := found[0][0]; best.Score != 6.0/7 || !slices.Equal(best.Shared, []Run{{best.Start + 1, best.End}}) {
		t.Errorf("the best scores %v and shares %v", best.Score, best.Shared)
	}
}
