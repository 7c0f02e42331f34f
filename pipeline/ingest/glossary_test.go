package ingest

import (
	"testing"

	"zhengming/pipeline/text"
)

const termbase = `<martif type="TBX"><text><body>
<termEntry><langSet xml:lang="fr"><tig><term>vertu</term></tig></langSet><langSet xml:lang="en"><tig><term>virtue</term></tig>
<ntig><termGrp><term>power</term><termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote></termGrp></ntig></langSet>
<langSet xml:lang="lzh"><tig><term>德</term></tig></langSet></termEntry>
<termEntry><langSet xml:lang="lzh"><tig><term>孝</term></tig></langSet><langSet xml:lang="fr"><tig><term>piété</term></tig></langSet></termEntry>
</body></text></martif>`

func mustReadGlossary(tb testing.TB, content string) []Entry {
	tb.Helper()
	entries, err := ReadGlossary(tb.Context(), named("a", content), "")
	if err != nil {
		tb.Fatal(err)
	}
	return entries
}

func TestGlossaryColumnsAreFoundByHeadingOrContent(t *testing.T) {
	for name, content := range map[string]string{
		"headed":     "\uFEFFTerm,Type,English\n丞相,Office,chancellor\n邯鄲,place,\"Handan, the capital\"\n",
		"in Chinese": "官名表\n\n英譯;類型;術語\nchancellor;官職;丞相\nHandan, the capital;地名;邯鄲\n",
		"bare":       "chéng xiàng\tchancellor\t丞相\toffice\nhán dān\tHandan, the capital\t邯鄲\tplace\n",
		"XLSX":       workbook(t, [][]any{{"丞相 ", "chancellor", "office"}, {}, {"邯　鄲", "Handan, the capital", "place"}}),
		"TBX 3": `<tbx xmlns="urn:iso:std:iso:30042:ed-2"><text><body>
<conceptEntry><descrip type="subjectField">office</descrip><langSec xml:lang="zh-Hant"><termSec><term>丞相</term></termSec></langSec>
<langSec xml:lang="en-GB"><termSec><term>chancellor</term></termSec></langSec></conceptEntry>
<conceptEntry><descrip type="subjectField">place</descrip><langSec xml:lang="en"><termSec><term>Handan, the capital</term></termSec></langSec>
<langSec xml:lang="zh-Latn"><termSec><term>Handan</term></termSec></langSec><langSec xml:lang="zh"><termSec><term>邯鄲</term></termSec></langSec></conceptEntry>
</body></text></tbx>`,
	} {
		t.Run(name, func(t *testing.T) {
			wantEqual(t, Known(mustReadGlossary(t, content)),
				text.KnownTerm{Term: "丞相", Type: text.Office, Rendering: "chancellor"},
				text.KnownTerm{Term: "邯鄲", Type: text.Place, Rendering: "Handan, the capital"})
		})
	}
}

func TestATypedListIsAGlossary(t *testing.T) {
	wantEqual(t, Known(mustReadGlossary(t, "信 = trust\n信使 = envoy\n")), text.KnownTerm{Term: "信", Rendering: "trust"}, text.KnownTerm{Term: "信使", Rendering: "envoy"})
	wantEqual(t, Known(mustReadGlossary(t, "信\n信使\n")), text.KnownTerm{Term: "信"}, text.KnownTerm{Term: "信使"})
}

func TestTBXLanguagesGoByCodeAndNoneIsFilledFromAnother(t *testing.T) {
	wantEqual(t, Known(mustReadGlossary(t, termbase)),
		text.KnownTerm{Term: "德", Rendering: "virtue"}, text.KnownTerm{Term: "德", Rendering: "power", Rejected: true}, text.KnownTerm{Term: "孝"})
}

func TestABadGlossaryRowIsNamed(t *testing.T) {
	for content, phrase := range map[string]string{
		"term,english\n信,trust\n,envoy\n":             "row 3 has the rendering “envoy” but no Chinese term",
		"term,english\n信,trust\n月出。,The moon rose.\n": "row 3 has a sentence",
		"term,english\n恕,forbearance, reciprocity\n":  "row 2 has 3 cells",
		"信 trust\n信使 envoy\n":                         "row 1 has Chinese and English in one cell",
		english:                                       "holds no glossary",
	} {
		_, err := ReadGlossary(t.Context(), named("terms.csv", content), "")
		wantProblem(t, err, "terms.csv", phrase)
	}
}
