package ingest

import (
	"fmt"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"zhengming/pipeline/text"
	"zhengming/testenv"
)

// typeset returns a text as a flat OpenDocument book: a title, indents, footnotes, a running head and page numbers.
func typeset(str, title, note string) string {
	n := 0
	body := regexp.MustCompile(`。|[a-z]{4}, `).ReplaceAllStringFunc(html.EscapeString(strings.TrimSpace(str)), func(pause string) string {
		if n++; n%12 != 0 {
			return pause
		}
		return strings.TrimSpace(pause) + `<text:note text:note-class="footnote"><text:note-citation/><text:note-body><text:p text:style-name="Footnote">` +
			strings.Repeat(note, 1+n%5) + `</text:p></text:note-body></text:note>` + pause[len(strings.TrimSpace(pause)):]
	})
	const namespace = "urn:oasis:names:tc:opendocument:xmlns:"
	return fmt.Sprintf(`<?xml version="1.0" encoding="UTF-8"?>
<office:document xmlns:office="%[1]soffice:1.0" xmlns:style="%[1]sstyle:1.0" xmlns:text="%[1]stext:1.0" xmlns:fo="%[1]sxsl-fo-compatible:1.0"
 office:version="1.2" office:mimetype="application/vnd.oasis.opendocument.text"><office:styles>
<style:style style:name="B" style:family="paragraph"><style:paragraph-properties fo:text-indent="0.7cm" fo:text-align="justify"/>
<style:text-properties fo:font-size="12pt" style:font-size-asian="12pt"/></style:style>
<style:style style:name="Footnote" style:family="paragraph"><style:text-properties fo:font-size="10pt" style:font-size-asian="10pt"/></style:style>
</office:styles><office:automatic-styles><style:page-layout style:name="P">
<style:page-layout-properties fo:page-width="15cm" fo:page-height="20cm" fo:margin="1.5cm"/>
<style:header-style><style:header-footer-properties fo:margin-bottom="0.5cm"/></style:header-style>
<style:footer-style><style:header-footer-properties fo:margin-top="0.5cm"/></style:footer-style></style:page-layout></office:automatic-styles>
<office:master-styles><style:master-page style:name="Standard" style:page-layout-name="P"><style:header><text:p>%[2]s</text:p></style:header>
<style:footer><text:p><text:page-number text:select-page="current"/></text:p></style:footer></style:master-page></office:master-styles>
<office:body><office:text><text:h text:outline-level="1">%[2]s</text:h><text:p text:style-name="B">%[3]s</text:p></office:text></office:body></office:document>`,
		namespace, title, strings.ReplaceAll(body, "\n\n", `</text:p><text:p text:style-name="B">`))
}

// office has LibreOffice convert the files of a folder.
type office struct {
	testing.TB
	dir string
}

func (o office) write(name, content string) {
	if err := os.WriteFile(filepath.Join(o.dir, name), []byte(content), 0o600); err != nil {
		o.Fatal(err)
	}
}

func (o office) convert(to string, names ...string) {
	profile := "-env:UserInstallation=file://" + filepath.ToSlash(filepath.Join(o.dir, "profile"))
	cmd := exec.Command(testenv.Program(o, "soffice", "libreoffice"), append([]string{profile, "--headless", "--convert-to", to}, names...)...)
	cmd.Dir = o.dir
	if out, err := cmd.CombinedOutput(); err != nil {
		o.Fatalf("%v: %s", err, out)
	}
}

func fileAt(tb testing.TB, path ...string) File {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		tb.Fatal(err)
	}
	return File{Name: path[len(path)-1], Bytes: data}
}

func TestAChapterTypesetByLibreOfficeReadsAsThePlainOne(t *testing.T) {
	chapter := testenv.Shared(t, "corpus", "dev", "align", "shiji-watson.paragraphs", "68")
	plain := map[text.Lang]File{text.Classical: fileAt(t, chapter, "source.txt"), text.English: fileAt(t, chapter, "translation.txt")}
	sentences := func(doc *text.Document) []string { // typesetting puts a space between a letter and a character
		return strings.Split(regexp.MustCompile(` ?(\p{Han}) ?`).ReplaceAllString(reading(doc), "$1"), "|")
	}
	o := office{t, t.TempDir()}
	o.write("lzh.fodt", typeset(string(plain[text.Classical].Bytes), "商君列傳", "見漢書，字作某。"))
	o.write("en.fodt", typeset(string(plain[text.English].Bytes), "The Lord of Shang", "Following the reading of the Han shu. "))
	for _, format := range []string{"docx", "html", "pdf"} {
		o.convert(format, "lzh.fodt", "en.fodt")
		for lang, file := range plain {
			doc := mustRead(t, fileAt(t, o.dir, string(lang)+"."+format), lang).Document
			got, want := sentences(doc), sentences(mustRead(t, file, lang).Document)
			for i := range want {
				if i >= len(got) || got[i] != want[i] || len(got) != len(want) && i == len(want)-1 {
					t.Errorf("%s.%s: got %q, want %q", lang, format, got[min(i, len(got)-1):min(i+2, len(got))], want[i])
					break
				}
			}
			if pages := labels(doc, text.PageNumber); format == "pdf" && (len(pages) < 3 || pages[2] != "3") {
				t.Errorf("%s.pdf has the pages %q", lang, pages)
			}
		}
	}
	o.convert(`pdf:writer_pdf_Export:{"EncryptFile":{"type":"boolean","value":"true"},"DocumentOpenPassword":{"type":"string","value":"x"}}`, "en.fodt")
	_, err := Read(t.Context(), fileAt(t, o.dir, "en.pdf"), Options{Lang: text.English})
	wantProblem(t, err, "en.pdf is encrypted")
}

func pdfOf(content string) string {
	return `%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 400 400]/Contents 4 0 R/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Times-Roman>>>>>>>> endobj
4 0 obj <</Length ` + fmt.Sprint(len(content)) + `>> stream
` + content + `
endstream endobj
trailer <</Root 1 0 R>>`
}

// scaledPage sets its font at size 1 and scales it, as older typesetters do.
const scaledPage = `BT /F 1 Tf 12 0 0 12 50 300 Tm (The king came.) Tj 7 0 0 7 125 305 Tm (3) Tj 12 0 0 12 132 300 Tm (He asked about the) Tj
12 0 0 12 50 286 Tm (illness of his minister, and went home.) Tj 9 0 0 9 50 100 Tm (3 See the Han shu.) Tj 10 0 0 10 150 50 Tm (214) Tj ET`

func TestPDFMarksAndNotesAreToldBySize(t *testing.T) {
	doc := mustRead(t, named("a.pdf", pdfOf(scaledPage)), text.English).Document
	wantEqual(t, []string{reading(doc)}, "The king came.|He asked about the illness of his minister, and went home.")
	wantEqual(t, labels(doc, text.PageNumber), "214")
}

func TestAScannedOrBrokenPDFSaysWhatToDo(t *testing.T) {
	_, err := Read(t.Context(), named("watson.pdf", pdfOf("0 0 100 100 re f")), Options{Lang: text.English})
	wantProblem(t, err, "watson.pdf has no text layer", "OCR")
	_, err = Read(t.Context(), named("watson.pdf", "%PDF-1.4 cut short"), Options{Lang: text.English})
	wantProblem(t, err, "watson.pdf is damaged")
}
