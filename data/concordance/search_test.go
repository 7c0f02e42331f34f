package concordance

import (
	"cmp"
	"context"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"zhengming/pipeline/hanzi"
	"zhengming/pipeline/text"
)

// shelf is a small library whose sentences are parted by "|" and linked one to one.
type shelf struct {
	reader   Reader
	chapters []*Chapter
	docs     map[*Text]*text.Document
}

func (s *shelf) read(sentences string, lang text.Lang) (*Text, *text.Document) {
	doc, at := &text.Document{Lang: lang, Text: strings.ReplaceAll(sentences, "|", "")}, 0
	for sentence := range strings.SplitSeq(sentences, "|") {
		doc.Sentences = append(doc.Sentences, text.Sentence{Span: text.Span{Start: at, End: at + len(sentence)}})
		at += len(sentence)
	}
	t := s.reader.Read(doc)
	if s.docs == nil {
		s.docs = map[*Text]*text.Document{}
	}
	s.docs[t] = doc
	return t, doc
}

// add shelves a chapter. Its translators are A, B and so on.
func (s *shelf) add(source string, translations ...string) *shelf {
	c := &Chapter{ID: int64(len(s.chapters) + 1), WorkID: 1}
	var sourceDoc, targetDoc *text.Document
	c.Source, sourceDoc = s.read(source, text.Classical)
	for i, target := range translations {
		t := &Translation{Lang: text.English, Translator: string(rune('A' + i))}
		t.Text, targetDoc = s.read(target, text.English)
		var starts [][2]int
		for j, sentence := range sourceDoc.Sentences {
			starts = append(starts, [2]int{sentence.Start, targetDoc.Sentences[j].Start})
		}
		t.Link(c.Source, starts)
		c.Translations = append(c.Translations, t)
	}
	s.chapters = append(s.chapters, c)
	s.reader.Vocabulary() // so that it grows by steps, as in use
	return s
}

func (s *shelf) scope(translator string) Scope {
	return Scope{s.reader.Vocabulary(), s.chapters, translator}
}

func (s *shelf) search(t rapid.TB, query Query, translator string) *Result {
	t.Helper()
	r, err := s.scope(translator).Search(context.Background(), query)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// quote returns hits as their documents have them, with n words on each side.
func (s *shelf) quote(hits []Hit, n int32) (quoted []string) {
	for _, h := range hits {
		doc := s.docs[h.Text()]
		quoted = append(quoted, h.Text().Locate(doc, h.Text().Around(h.Run, n)).Of(doc.Text))
	}
	return quoted
}

func TestQueryFindsWhatAReaderWouldCallTheSame(t *testing.T) {
	s := new(shelf).add("古之君子好禮。|藺相如曰：「學而時習之，不亦說乎？」|𠮷者居\uE123山，□其名。|見王。|曰善。",
		"The gentlemen of old loved Ritual. |Lin Hsiang-ju said, “Is it not a joy?” |Ch‘êng’s ﬁeld-officer lived on Gāozǔ's hill in 205. |He saw the [King] of\nChao. |He said: well—done.")
	for query, want := range map[string][]string{
		"禮": {"禮"}, "礼": {"禮"}, "君子": {"君子"}, "蔺相如": {"藺相如"}, "𠮷": {"𠮷"}, "\uE123山": {"\uE123山"}, "□": {"□"},
		"学而时习之不亦说乎": {"學而時習之，不亦說乎"}, "之不": nil, "之，不": {"之，不"}, "之 不": {"之，不"}, "王曰": nil, "禮\uFE00": {"禮"},
		"RITUAL": {"Ritual"}, "ｒｉｔｕａｌ": {"Ritual"}, "ritu": nil, "gentleman": nil, "205": {"205"},
		"lin hsiang-ju": {"Lin Hsiang-ju"}, "Lin Hsiangju": {"Lin Hsiang-ju"}, "hsiang ju": {"Hsiang-ju"}, "linhsiang": nil,
		"cheng": {"Ch‘êng"}, "Ch'eng's field": {"Ch‘êng’s ﬁeld"}, "gao-zu": {"Gāozǔ"}, "Ga\u0304ozǔ": {"Gāozǔ"}, "s": nil,
		"king of chao": {"King] of\nChao"}, "said well": nil, "said: well": {"said: well"}, "well done": nil,
		`"ritual"`: {"Ritual"}, "ritu*": nil, "ritual OR joy": nil, "-ritual": {"Ritual"}, "%": nil, "": nil, "'\x00\xff": nil, "龘": nil,
	} {
		r := s.search(t, Query{Text: query, Order: ByRight}, "")
		if got := s.quote(r.Hits(0, 10), 0); !slices.Equal(got, want) || r.Count != len(want) {
			t.Errorf("%q found %q (%d), want %q", query, got, r.Count, want)
		}
	}
}

func TestAsidesAreNotSearchedAndDoNotPartAWord(t *testing.T) {
	var r Reader
	doc := &text.Document{Lang: text.English, Text: "The chan-\ncellor[note] left.", Sentences: []text.Sentence{{Span: text.Span{End: 28}}},
		Asides: []text.Aside{{Span: text.Span{Start: 8, End: 10}}, {Span: text.Span{Start: 16, End: 22}}}}
	source, english := r.Read(&text.Document{}), r.Read(doc)
	s := &shelf{reader: r, docs: map[*Text]*text.Document{english: doc},
		chapters: []*Chapter{{Source: source, Translations: []*Translation{{Lang: text.English, Text: english}}}}}
	for query, want := range map[string][]string{"chancellor left": {"chan-\ncellor[note] left"}, "note": nil} {
		if got := s.quote(s.search(t, Query{Text: query}, "").Hits(0, 10), 0); !slices.Equal(got, want) {
			t.Errorf("%q found %q, want %q", query, got, want)
		}
	}
}

func TestHitsAreCountedOnceAndFilteredByWhatIsTranslated(t *testing.T) {
	s := new(shelf).add("王至。|王問疾。|王還。", "The king came. |The king asked. |", "His Majesty came. ||The king left.").add("王崩。")
	for _, c := range []struct {
		query, translator string
		want              []string
	}{
		{"王", "", []string{"王至", "至。王問", "疾。王還", "王崩"}},
		{"王", "A", []string{"王至", "至。王問"}},
		{"王", "C", nil},
		{"王 king", "", []string{"王至", "至。王問", "疾。王還"}},
		{"king王", "B", []string{"疾。王還"}},
		{"王 his majesty", "", []string{"王至"}},
		{"king", "B", []string{"The king left"}},
	} {
		if got := s.quote(s.search(t, Query{Text: c.query}, c.translator).Hits(0, 10), 1); !slices.Equal(got, c.want) {
			t.Errorf("%q by %q found %q, want %q", c.query, c.translator, got, c.want)
		}
	}
}

func TestFormsTellApartWhatFoldingJoins(t *testing.T) {
	s := new(shelf).add("王后薨。|其後三年，後者至。")
	r := s.search(t, Query{Text: "後", Form: "后"}, "")
	if want := []Tally{{"後", 2}, {"后", 1}}; !reflect.DeepEqual(r.Forms, want) || !slices.Equal(s.quote(r.Hits(0, 9), 1), []string{"王后薨"}) {
		t.Errorf("the forms are %v, with %d hits", r.Forms, r.Count)
	}
}

func TestContextSortsByReadingWithTheEndsOfClausesLast(t *testing.T) {
	s := new(shelf).add("從之。|趙之良將。|秦之兵。|之楚。")
	for order, want := range map[Order][]string{
		ByRight: {"秦之兵", "兵。之楚", "趙之良", "從之。趙"},
		ByLeft:  {"從之。趙", "秦之兵", "趙之良", "兵。之楚"},
	} {
		if got := s.quote(s.search(t, Query{Text: "之", Order: order}, "").Hits(0, 9), 1); !slices.Equal(got, want) {
			t.Errorf("by %s: %q, want %q", order, got, want)
		}
	}
}

func TestCountIsThatOfAPlainSearchOfTheFoldedText(t *testing.T) {
	characters := []rune("王之后後禮礼𠮷")
	rapid.Check(t, func(t *rapid.T) {
		s, all := new(shelf), ""
		for _, source := range rapid.SliceOfN(rapid.StringOf(rapid.RuneFrom(append([]rune("，|"), characters...))), 1, 4).Draw(t, "sources") {
			source = strings.Repeat(source, 40) // so that it spans blocks
			s.add(source)
			all += source + "|"
		}
		query := rapid.StringOfN(rapid.RuneFrom(characters), 1, quotation-1, -1).Draw(t, "query")
		if got, want := s.search(t, Query{Text: query}, "").Count, strings.Count(hanzi.FoldString(all), hanzi.FoldString(query)); got != want {
			t.Fatalf("%d hits, want %d", got, want)
		}
	})
}

func TestAnyPageIsThatOfAFullStableSort(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(rapid.Uint64(), 1, 40).Draw(t, "values")
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		keys, sorted := make([]uint64, 1+random.IntN(3000)), []int{}
		for i := range keys {
			keys[i], sorted = values[random.IntN(len(values))], append(sorted, i)
		}
		slices.SortStableFunc(sorted, func(a, b int) int { return cmp.Compare(keys[a], keys[b]) })
		from := random.IntN(len(keys))
		to := from + 1 + random.IntN(len(keys)-from)
		if got := selectRange(slices.Collect(slices.Chunk(keys, 700)), from, to); !slices.Equal(got, sorted[from:to]) {
			t.Fatalf("[%d, %d) is %v", from, to, got)
		}
	})
}

func FuzzTextFindsItself(f *testing.F) {
	f.Add("Z000000") // one word on both sides
	f.Add("Ch‘êng’s field-officer's 藺相如, --x'")
	f.Add("a\u0301-'s\u00ad-b ﬁ ㎏ \xff")
	f.Fuzz(func(t *testing.T, phrase string) {
		phrase = strings.ReplaceAll(phrase, "|", "")
		s := new(shelf).add(phrase, phrase)
		r := s.search(t, Query{Text: phrase, Order: ByLeft}, "")
		s.quote(r.Hits(0, 9), 2)
		r.Equivalents()
		chinese, english := parse(phrase)
		if n := len(s.chapters[0].Source.tokens); n > 0 && (len(chinese) == n || len(english) == n) && r.Count == 0 {
			t.Errorf("%q does not find itself", phrase)
		}
	})
}
