package lexicon

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"testing"

	"zhengming/pipeline/text"
)

func TestInflectionsShareAStem(t *testing.T) {
	for _, group := range [][]string{
		{"slay", "slew", "Slaying"}, {"army", "armies", "army's"}, {"rule", "ruled", "rules", "ruling"},
		{"Ch'êng", "Cheng’s", "Chéng", "Che\u0301ng"}, {"stop", "stopped"}, {"honour", "honored"}, {"kill", "killed"},
		{"punish", "punishments", "punishes"}, {"die", "died", "dying"},
	} {
		for _, word := range group[1:] {
			if Stem(word) != Stem(group[0]) {
				t.Errorf("%s gives %s, but %s gives %s", word, Stem(word), group[0], Stem(group[0]))
			}
		}
	}
	for _, syllable := range []string{"king", "ching", "xiang", "shing"} {
		if Stem(syllable) != syllable {
			t.Errorf("%s became %s", syllable, Stem(syllable))
		}
	}
}

func TestWordsKeepInnerApostrophesAndPartAtHyphens(t *testing.T) {
	const s = "'Tzu-ch'an,' the kings' Lu\u0308 said12 (禮)."
	var got []string
	for word := range Words(s) {
		got = append(got, word.Of(s))
	}
	if want := []string{"Tzu", "ch'an", "the", "kings", "Lu\u0308", "said"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestJoinedPinyinMatchesHyphenated(t *testing.T) {
	v := For(text.English).Target
	if a, b := v.encode("Lin Xiangru's"), v.encode("Lin Xiang-ru"); !slices.Equal(a, b) || slices.Contains(a, Unknown) {
		t.Errorf("%v against %v", a, b)
	}
}

func TestEmbeddedTablesKnowCommonRenderings(t *testing.T) {
	en, zh := For(text.English), For(text.Modern)
	for char, word := range map[rune]string{'殺': "killed", '杀': "kills", '王': "King", '藺': "Lin", '齊': "Ts'e", '秦': "Ch'in"} {
		if e := en.Lookup(en.Source.Char(char), en.Target.Stem(Stem(word))); e.Forward < 0.02 {
			t.Errorf("%c as %s: %+v", char, word, e)
		}
	}
	if e := zh.Lookup(zh.Source.Char('曰'), zh.Target.Char('说')); e.Forward < 0.3 {
		t.Errorf("曰 as 说: %+v", e)
	}
}

func fewPairs() []Pair {
	return slices.Repeat([]Pair{{"王至", "king arrives"}, {"王去", "king leaves"}, {"客去", "guest leaves"}, {"客至", "guest arrives"}}, 5)
}

func TestTrainingFindsRenderingsAndSurvivesItsFile(t *testing.T) {
	table, err := Train(t.Context(), fewPairs(), text.English)
	if err != nil {
		t.Fatal(err)
	}
	again, _ := Train(t.Context(), fewPairs(), text.English)
	if !bytes.Equal(table.Bytes(), again.Bytes()) {
		t.Error("two trainings differ")
	}
	read, err := Parse(string(table.Bytes()))
	if err != nil || !slices.Equal(read.entries, table.entries) {
		t.Fatalf("the file reads back differently: %v", err)
	}
	if e := read.Lookup(read.Source.Char('客'), read.Target.Stem("guest")); e.Forward < 0.6 || e.Backward < 0.6 {
		t.Errorf("客 as guest: %+v", e)
	}
}

func TestTrainingStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Train(ctx, fewPairs(), text.English); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func FuzzParsedTableIsUsable(f *testing.F) {
	table, _ := Train(f.Context(), fewPairs(), text.English)
	f.Add(string(table.Bytes()))
	f.Add(magic + "\x00\xff\xff\xff\xff")
	f.Fuzz(func(t *testing.T, file string) {
		if table, err := Parse(file); err == nil {
			if _, err := Parse(string(table.Bytes())); err != nil {
				t.Error(err)
			}
		}
	})
}
