package roman

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestWordsMatchInEverySystemAndWithBlemishes(t *testing.T) {
	for term, words := range map[string]string{
		"相如": "Xiangru Xiàngrú Hsiang-ju Hsiang‐ju Xiang-ru Xiangrn Hsi-ang-ju",
		"成周": "Ch'ing-chow Ch‘êng-chou Cheng-chou Khang-kau",
		"食其": "Yi-ji I-chi",
		"單于": "Chan-yu Shan-yü",
		"冒頓": "Mo-du Maodun",
		"子產": "Tsze-ch'an Tzu-ch`an Zǐchǎn",
		"呂":  "Lü Lyu Leu",
		"昌明": "Changrning",
	} {
		chars := AnySystem().Chars([]rune("見" + term + "。"))
		for word := range strings.FieldsSeq(words) {
			if !slices.ContainsFunc(Parse(word).Matches(nil, chars), func(m Match) bool { return m.From == 1 && m.To == len(chars)-1 }) {
				t.Errorf("%s does not spell %s", word, term)
			}
		}
	}
}

func TestApostropheTellsQinFromJin(t *testing.T) {
	matches := Parse("Ch'in").Matches(nil, AnySystem().Chars([]rune("秦伐晉")))
	if len(matches) != 2 || matches[0].Likelihood <= matches[1].Likelihood {
		t.Errorf("got %v, want both, and 秦 the likelier", matches)
	}
}

func passage(chinese, names string) Passage {
	p := Passage{Chinese: []rune(chinese)}
	for name := range strings.FieldsSeq(names) {
		p.Names = append(p.Names, Parse(name))
	}
	return p
}

func TestSystemIsWorkedOutFromTheTranslation(t *testing.T) {
	for want, names := range map[System]string{
		Pinyin: "Zichan Zheng Zhou Qi", WadeGiles: "Tzu-ch'an Cheng Chou Ch'i",
		LeggeClassics: "Tsze-ch'an Ch'ing Chow Ts'e", LeggeSacredBooks: "Ze-khan Kang Kau Khi",
	} {
		if got := Adapt([]Passage{passage("鄭子產如周，遂如齊。", names)}).System(); got != want {
			t.Errorf("%s: got %v, want %v", names, got, want)
		}
	}
}

func TestATranslatorsOwnSpellingIsLearnt(t *testing.T) {
	passages := []Passage{passage("周人來。", "Tcheou"), passage("王如周。", "Tcheou"), passage("周亂。", "Tcheou")}
	for range 20 {
		passages = append(passages, passage("王人來。", ""))
	}
	if Parse("Tcheou").Matches(nil, Adapt(passages).Chars([]rune("州"))) == nil {
		t.Error("Tcheou was not learnt for zhou")
	}
}

func TestKeysFindATermInEitherSystem(t *testing.T) {
	for term, queries := range map[string][]string{
		"藺相如": {"linxiangru", "Lin Hsiang-ju", "Lìn Xiàngrú"}, "單于": {"chanyu", "Shan-yü"},
		"呂后": {"lühou", "lvhou"}, "張儀": {"Chang I", "Chang Yi"}, "\uE123山": {"shan"},
	} {
		for _, query := range queries {
			if !slices.Contains(Keys(term), Key(query)) {
				t.Errorf("%q is not among %v", query, Keys(term))
			}
		}
	}
}

func TestRenderingKeyGroupsSpellingsButNotWordings(t *testing.T) {
	for _, spelling := range []string{"Gao-zu", "Kao-tsu", "Gao Zu", "Gāozǔ"} {
		if RenderingKey("高祖", spelling) != RenderingKey("高祖", "Gaozu") {
			t.Errorf("%s has the key %s", spelling, RenderingKey("高祖", spelling))
		}
	}
	if RenderingKey("趙王", "king of Zhao") != RenderingKey("赵王", "King of Chao") ||
		RenderingKey("趙王", "king of Zhao") == RenderingKey("趙王", "lord of Zhao") {
		t.Error("only spelling and case should be ignored")
	}
}

func TestReadingFollowsTheTranslator(t *testing.T) {
	for _, c := range [][3]string{{"單于", "Shan-yü", "shàn yú"}, {"單于", "Chanyu", "chányú"}, {"趙衰", "Zhao Cui", "zhào cuī"}, {"長安", "Chang-an", "cháng ān"}} {
		if got, ok := Reading(c[0], c[1]); !ok || got != c[2] {
			t.Errorf("Reading(%s, %s) = %q, want %q", c[0], c[1], got, c[2])
		}
	}
	if _, ok := Reading("丞相", "chancellor"); ok {
		t.Error("a translation shows no reading")
	}
}

func TestAnyWordAndTermAreSafe(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		term := rapid.StringOf(rapid.Map(rapid.Int32Range(0x4E00, 0x9FFF), func(r int32) rune { return r })).Draw(t, "term")
		word := rapid.OneOf(rapid.String(), rapid.StringMatching(`[a-z' -]{0,40}`)).Draw(t, "word")
		chars := Adapt([]Passage{passage(term, word)}).Chars([]rune(term))
		for _, m := range Parse(word).Matches(nil, chars) {
			if m.From >= m.To || m.To > len(chars) || m.Likelihood > 0.1 {
				t.Fatalf("bad match %v", m)
			}
		}
		Keys(term)
		Reading(term, word)
	})
}
