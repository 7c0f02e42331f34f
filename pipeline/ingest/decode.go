package ingest

import (
	"bytes"
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/wlynxg/chardet"
	"github.com/wlynxg/chardet/consts"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"zhengming/problem"
)

// Encodings lists the encodings to offer to a user.
func Encodings() []string {
	return []string{"UTF-8", "UTF-16LE", "UTF-16BE", "GB18030", "Big5", "Windows-1252"}
}

const chooseEncoding = "Choose its encoding (UTF-8, UTF-16LE, UTF-16BE, GB18030, Big5 or Windows-1252), or save it as UTF-8."

// decode turns a file into text whose lines end in "\n", and names the encoding that it used.
func decode(file File, chosen string) (str, name string, err error) {
	name = cmp.Or(chosen, detect(file))
	enc, err := htmlindex.Get(name)
	if err != nil {
		return "", "", problem.New(problem.Invalid, "%q is not a known encoding. Choose one of %s.", name, strings.Join(Encodings(), ", "))
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(enc.NewDecoder()), file.Bytes)
	if err != nil {
		return "", "", err
	}
	str = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))
	if strings.Contains(str, "\x00") {
		return "", "", file.invalid("is a binary file, not text. Save the text as .txt or .docx, and use that.")
	}
	if at := strings.IndexRune(str, utf8.RuneError); at >= 0 && !utf8.Valid(file.Bytes) {
		return "", "", file.invalid("has bytes that are not %s on line %d. %s", name, 1+strings.Count(str[:at], "\n"), chooseEncoding)
	}
	return str, name, nil
}

func detect(file File) string {
	if file.PlainlyUTF8() {
		return "UTF-8"
	}
	detector := chardet.NewUniversalDetector(consts.ChineseLangFilter)
	detector.Feed(file.Bytes)
	switch name := strings.ToUpper(detector.GetResult().Charset); {
	case strings.HasPrefix(name, "GB"):
		return "GB18030"
	case name == "BIG5":
		return "Big5"
	case name == "UTF-16LE", name == "UTF-16BE":
		return name
	case name == "", strings.HasPrefix(name, "UTF"):
		return "UTF-8"
	default:
		return "Windows-1252"
	}
}

// PlainlyUTF8 reports whether the file is well-formed UTF-8 text, which no other
// encoding of more than a few Chinese characters is by chance.
func (f File) PlainlyUTF8() bool { return utf8.Valid(f.Bytes) && !bytes.Contains(f.Bytes, []byte{0}) }
