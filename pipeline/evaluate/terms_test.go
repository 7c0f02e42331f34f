package evaluate

import (
	"testing"

	"zhengming/pipeline/corpus"
	"zhengming/pipeline/terms"
	"zhengming/pipeline/text"
)

func TestEachEnglishTermGetsOneChineseTerm(t *testing.T) {
	gold := []corpus.Gold{{Terms: []corpus.Term{
		{Term: "項羽", Rendering: "Xiang Yu"}, {Term: "羽", Rendering: "Xiang Yu"}, {Term: "丞相", Rendering: "prime minister"}, {Term: "楚"},
	}}}
	result := &terms.Result{
		Mentions: []text.Mention{{Term: "項羽"}, {Term: "項羽"}, {Term: "楚"}, {Term: "丞相"}},
		Pairings: [][]text.Pairing{{{Rendering: "Xiang Yu"}, {Rendering: "Xiàng-yǔ"}, {Rendering: "Xiang Yu"}, {Rendering: "minister"}}},
	}
	if got := scoreEnglishTerms(result, gold); got != (termScore{right: 1, found: 2, gold: 2}) {
		t.Errorf("English terms: got %v", got)
	}
	if got := scorePairs(result.Mentions, result.Pairings[0], gold); got != (termScore{right: 1, found: 3, gold: 3}) {
		t.Errorf("pairs: got %v", got)
	}
}

func TestGoldTermsAreFoundOutsideLongerOnes(t *testing.T) {
	c := excerpt([]corpus.Gold{{Source: "王曰：「善。」"}, {Source: "趙王歸趙。", Terms: []corpus.Term{{Term: "趙"}, {Term: "趙王"}}}})
	if mentions, _ := c.goldMentions(); len(mentions) != 2 || mentions[0].Term != "趙王" || mentions[1].Start != len("王曰：「善。」趙王歸") {
		t.Errorf("got %+v", mentions)
	}
}
