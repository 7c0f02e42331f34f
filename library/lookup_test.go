package library_test

import (
	"strings"
	"testing"

	"zhengming/library"
	"zhengming/library/librarytest"
	"zhengming/pipeline/ingest"
	"zhengming/pipeline/text"
	"zhengming/problem"
)

func TestLookupHeedsTheGlossaryAndKeepsThePassageWhole(t *testing.T) {
	lib := courtLibrary(t)
	for _, entry := range []ingest.Entry{
		{KnownTerm: text.KnownTerm{Term: "𠮷雨", Type: text.Place, Rendering: "Lucky Rain"}}, {KnownTerm: text.KnownTerm{Term: "將軍", Rejected: true}},
		{KnownTerm: text.KnownTerm{Term: "丞相", Type: text.Office}},
	} {
		_, err := lib.AddEntries(lib.Ctx, "Added", []ingest.Entry{entry})
		librarytest.Check(t, err)
	}
	found, err := lib.Lookup(lib.Ctx, "\uFEFF将军至𠮷雨。\r\n丞相问留侯疾。", library.Within{})
	librarytest.Check(t, err)
	whole, renderings := "", map[string]string{}
	for _, sentence := range found.Sentences {
		for _, piece := range sentence.Pieces {
			if whole += piece.Text; piece.Term > 0 && len(found.Terms[piece.Term-1].Renderings) > 0 {
				renderings[piece.Text] = found.Terms[piece.Term-1].Renderings[0].Wording
			}
		}
	}
	if whole != "将军至𠮷雨。丞相问留侯疾。" || renderings["𠮷雨"] != "Lucky Rain" || renderings["丞相"] != "chancellor" || renderings["将军"] != "" {
		t.Errorf("the passage is %q, with %v", whole, renderings)
	}
	similar := found.Sentences[1].Similar
	if len(similar) == 0 || similar[0].Source.Marks[0].Of(similar[0].Source.Text) != "丞相問留侯" || similar[0].Versions[0].Text != "The prime minister asked the marquis of Liu." {
		t.Errorf("the similar sentences are %+v", similar)
	}
	if found, err = lib.Lookup(lib.Ctx, "丞相问留侯疾。", library.Within{Translator: "B"}); err != nil || len(found.Sentences[0].Similar) > 0 || found.Terms[0].Renderings[0].Wording != "premier" {
		t.Errorf("by B alone: %+v, %v", found, err)
	}
}

func TestLookupRefusesWhatIsTooLongOrNotChinese(t *testing.T) {
	lib := librarytest.New(t)
	for passage, code := range map[string]problem.Code{strings.Repeat("王", library.MaxPassage+1): problem.TooLarge, "The king \xff": problem.Invalid} {
		if _, err := lib.Lookup(lib.Ctx, passage, library.Within{}); !problem.Is(err, code) {
			t.Errorf("%.10q gave %v", passage, err)
		}
	}
	if _, err := lib.Lookup(lib.Ctx, strings.Repeat("王", library.MaxPassage), library.Within{}); err != nil {
		t.Errorf("the longest passage, in an empty library, gave %v", err)
	}
}
