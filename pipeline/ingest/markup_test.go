package ingest

import (
	"strings"
	"testing"

	"zhengming/pipeline/text"
)

const (
	wordBody = `<document><body>
<p><pPr><pStyle val="1"/></pPr><r><t>Chen She rises.</t></r></p>
<p><pPr><numPr><ilvl val="0"/><numId val="2"/></numPr></pPr>
<r><t xml:space="preserve">Chen </t></r><del><r><delText>Shang</delText></r></del><ins><r><t>Sheng</t></r></ins><r><footnoteReference id="7"/></r>
<r><t xml:space="preserve"> came on the 4</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>th</t></r>
<r><rPr><vanish/></rPr><t>hidden</t></r><r><instrText>PAGEREF x</instrText></r><hyperlink><r><t xml:space="preserve"> day.</t></r></hyperlink>
<r><rPr><vertAlign val="superscript"/></rPr><t>a</t></r></p>
<tbl><tr><tc><p><pPr><numPr><numId val="2"/></numPr></pPr><r><t>He left Yang</t><noBreakHyphen/><t>ch'eng.</t></r></p></tc></tr></tbl>
</body></document>`

	page = `<!DOCTYPE html><html><head><meta charset="big5"><title>史記</title><script>var 王</script></head><body>
<nav><a href="/">首頁</a></nav><main><h2>陳涉世家<span class="mw-editsection">[編輯]</span></h2>
<p>陳勝者，<ruby>陽<rt>yang</rt></ruby>城人也，<sup class="reference"><a href="#n1">[1]</a></sup>
字涉。<span class="pagenum">[12]</span>吳廣者，陽夏人也。<p style="display: none">隱。<div>陳涉少時，&#x20726;與人傭耕。</div>
<ol class="references"><li>見漢書。</ol></main><footer>版權所有。</footer></body></html>`

	edition = `<?xml version="1.0"?><TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><p>An edition.</p></fileDesc></teiHeader>
<text><front><p>A preface.</p></front><body><div><head>Chen She rises.</head>
<p n="1"><persName>Chen Sheng</persName> was a <choice><sic>mam</sic><corr>man</corr></choice><note n="1">Or a boy.</note> of
<pb n="12"/><fw>RECORDS</fw> Yang
  <lb break="no"/>cheng. He had <app><rdg>yi</rdg><lem>jen</lem></app> 仁 in him.</p>
<lg><l>The wild goose flies,</l><l>The sparrow stays.</l></lg></div></body></text></TEI>`
)

func wordFile(tb testing.TB, body string) File {
	return named("a.docx", zipped(tb, map[string]string{
		"word/document.xml":  body,
		"word/styles.xml":    `<styles><style styleId="1"><name val="heading 1"/></style></styles>`,
		"word/footnotes.xml": `<footnotes><footnote id="7"><p><r><t>Also called She.</t></r></p></footnote></footnotes>`,
		"word/header1.xml":   `<hdr><p><r><t>Records</t></r></p></hdr>`,
	}))
}

func TestWordGivesTheBodyAsRevised(t *testing.T) {
	doc := mustRead(t, wordFile(t, wordBody), text.English).Document
	wantEqual(t, []string{reading(doc)}, "Chen Sheng came on the 4th day.¶He left Yang-ch'eng.")
	wantEqual(t, labels(doc, text.SectionNumber), "1", "2")
	if !strings.Contains(doc.Text, "[1] Also called She.") {
		t.Errorf("the footnote is not kept in %q", doc.Text)
	}
}

func TestHTMLGivesThePagesContent(t *testing.T) {
	doc := mustRead(t, named("a.html", encoded(t, strings.Replace(page, "&#x20726;", "&#132902;", 1), "Big5")), text.Classical).Document
	wantEqual(t, []string{reading(doc)}, "陳勝者，陽城人也，字涉。|吳廣者，陽夏人也。¶陳涉少時，𠜦與人傭耕。")
	wantEqual(t, labels(doc, text.PageNumber), "12")
}

func TestACtextPageGivesEitherLanguageWithItsNumbers(t *testing.T) {
	saved := named("a.html", `<html><body><div id="menubar">About the site</div><div id="content3"><table>`+strings.Repeat(`
<tr><td><a class="popup" href="#n1">4</a> <a>Show commentary</a></td><td class="ctext opt">學而:</td><td class="ctext"><div></div>曾子曰：「吾日三省吾身。」</td></tr>
<tr><td></td><td class="etext opt">Xue Er:</td><td class="etext">Zengzi said, "I look into myself three times a day."</td></tr>`, 2)+`</table></div></body></html>`)
	for lang, want := range map[text.Lang]string{text.Classical: "曾子曰：「吾日三省吾身。」", text.English: `Zengzi said, "I look into myself three times a day."`} {
		doc := mustRead(t, saved, lang).Document
		wantEqual(t, []string{reading(doc), doc.LabelAt(text.SectionNumber, doc.Sentences[1].Start)}, want+"¶"+want, "4")
	}
}

func TestTEIGivesTheEditorsReading(t *testing.T) {
	doc := mustRead(t, named("a.xml", edition), text.English).Document
	wantEqual(t, []string{reading(doc)}, "Chen Sheng was a man of Yangcheng.|He had jen 仁 in him.¶The wild goose flies, The sparrow stays.")
	wantEqual(t, labels(doc, text.PageNumber), "12")
	wantEqual(t, labels(doc, text.SectionNumber), "1")
}
