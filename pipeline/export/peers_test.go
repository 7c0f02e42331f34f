package export

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"zhengming/testenv"
)

// folder holds every export of the test data, for programs that we did not write.
type folder struct {
	*testing.T
	dir string
}

func newFolder(t *testing.T) folder {
	f := folder{t, t.TempDir()}
	write := func(name, content string) {
		if err := os.WriteFile(filepath.Join(f.dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, format := range SentenceFormats() {
		content, _ := sentencesAs(t, format, chapter(), Options{})
		write("sentences"+format.Extension(), content)
	}
	for _, format := range GlossaryFormats() {
		write("glossary"+format.Extension(), glossaryAs(t, format, Options{}))
	}
	return f
}

func (f folder) run(program string, args ...string) {
	f.Helper()
	cmd := exec.Command(testenv.Program(f, program), args...)
	cmd.Dir = f.dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		f.Fatalf("%s: %v\n%s", program, err, out)
	}
}

func (f folder) read(name string) string {
	f.Helper()
	data, err := os.ReadFile(filepath.Join(f.dir, name))
	if err != nil {
		f.Fatal(err)
	}
	return string(data)
}

func TestTMXAndTBXValidate(t *testing.T) {
	f := newFolder(t)
	f.run("xmllint", "--nonet", "--noout", "--schema", testenv.Shared(t, "formats", "tmx", "tmx14.xsd"), "sentences.tmx", "glossary.tmx")
	f.run("xmllint", "--nonet", "--noout", "--dtdvalid", testenv.Shared(t, "formats", "tmx", "tmx14.dtd"), "sentences.tmx", "glossary.tmx")
	f.run("xmllint", "--nonet", "--noout", "--dtdvalid", testenv.Shared(t, "formats", "tbx", "TBXcoreStructV02.dtd"), "glossary.tbx")
	f.run("xmllint", "--nonet", "--noout", "sentences.xml")
}

func TestTranslateToolkitReadsTMXAndTBX(t *testing.T) {
	f := newFolder(t)
	f.run("pogrep", "--search=source", "馬", "sentences.tmx", "found.tmx")
	wantParts(t, f.read("found.tmx"), "馬逸。", "The horse bolted.")
	f.run("tbx2po", "glossary.tbx", "glossary.po")
	wantParts(t, f.read("glossary.po"), `msgid "恕"`, `msgstr "forbearance, reciprocity"`, "msgid \"𠜦\uE123\"", `msgstr "Bing"`)
}

func TestLibreOfficeOpensCSVAndXLSXAndRunsNoFormula(t *testing.T) {
	f := newFolder(t)
	profile := "-env:UserInstallation=file://" + filepath.ToSlash(filepath.Join(f.dir, "profile"))
	for name, cell := range map[string]string{"glossary.csv": "'=1+1", "glossary.xlsx": "=1+1"} {
		args := []string{profile, "--headless", "--convert-to", "tsv:Text - txt - csv (StarCalc):9,,76", name}
		if name == "glossary.csv" { // only the import dialog looks at a byte-order mark
			args = append(args, "--infilter=CSV:44,34,76")
		}
		f.run("soffice", args...)
		wantParts(t, f.read("glossary.tsv"), "term\treading", "\n恕\tshù\t\tforbearance, reciprocity\t\t2\t0.75\t", "\t"+cell+"\t", "𠜦\uE123")
	}
}
