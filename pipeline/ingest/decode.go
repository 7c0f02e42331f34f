package ingest

import (
	"bytes"
	"cmp"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/wlynxg/chardet"
	"github.com/wlynxg/chardet/consts"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"zhengming/problem"
)

// Encodings lists the encodings to offer to a user.
func Encodings() []string {
	return []string{"UTF-8", "UTF-16LE", "UTF-16BE", "GB18030", "Big5", "Windows-1252"}
}

const chooseEncoding = "Choose its encoding (UTF-8, UTF-16LE, UTF-16BE, GB18030, Big5 or Windows-1252), or save it as UTF-8."

// plainlyUTF8 reports whether the file is well-formed UTF-8 text, which no other
// encoding of more than a few Chinese characters is by chance.
func (f File) plainlyUTF8() bool { return utf8.Valid(f.Bytes) && !bytes.Contains(f.Bytes, []byte{0}) }

// UnlessUTF8 returns the encoding that was chosen for several files at once, or "" if this one is plainly UTF-8.
func (f File) UnlessUTF8(chosen string) string {
	if chosen == "" || f.plainlyUTF8() {
		return ""
	}
	return chosen
}

// decode turns a file into text whose lines end in "\n", and names the encoding that it used.
// Both come back with the error about bytes that it could not decode, for a preview to show.
func decode(file File, chosen string) (str, name string, err error) {
	if name = chosen; name == "" {
		name = detect(file)
	}
	enc, err := htmlindex.Get(name)
	if err != nil {
		return "", "", problem.New(problem.Invalid, "%q is not a known encoding. Choose one of %s.", name, strings.Join(Encodings(), ", "))
	}
	var data []byte
	if enc == simplifiedchinese.GB18030 || enc == simplifiedchinese.GBK {
		data, err = decodeGB18030(bytes.TrimPrefix(file.Bytes, []byte("\x84\x31\x95\x33"))) // its byte-order mark
	} else {
		data, _, err = transform.Bytes(unicode.BOMOverride(enc.NewDecoder()), file.Bytes)
	}
	if err != nil {
		return "", "", err
	}
	str = string(data)
	if strings.ContainsAny(str, "\r\u0085\u2028\u2029") {
		str = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n\n").Replace(str)
	}
	str = strings.TrimRight(str, "\x00\x1A") // padding, and the end mark of DOS
	if binary(str) {
		return "", "", file.invalid("is a binary file, not text. Save the text as .txt or .docx, and use that.")
	}
	if strings.Count(str, "\n") > MaxLines {
		return "", "", problem.New(problem.TooLarge, "%s has more than the limit of %d million lines. Divide it into smaller files.", file.Name, MaxLines/1_000_000)
	}
	// A replacement character that the file itself spells out is no fault of decoding.
	written, _ := enc.NewEncoder().String("\uFFFD")
	if n := strings.Count(str, "\uFFFD"); n > 0 && (written == "" || n > bytes.Count(file.Bytes, []byte(written))) {
		return str, name, undecodable(file, str, name)
	}
	return str, name, nil
}

func binary(str string) bool {
	sample, controls := str[:min(len(str), 4096)], 0
	for _, c := range []byte(sample) {
		if c < '\t' || '\r' < c && c < ' ' {
			controls++
		}
	}
	return strings.Contains(str, "\x00") || controls > 4+len(sample)/50
}

func undecodable(file File, str, encoding string) error {
	before, _, _ := strings.Cut(str, "\uFFFD")
	line := []rune(before[strings.LastIndexByte(before, '\n')+1:])
	after := ""
	if len(line) > 0 {
		after = " (after “" + string(line[max(0, len(line)-20):]) + "”)"
	}
	return file.invalid("has bytes that are not %s at line %d, column %d%s. %s",
		encoding, 1+strings.Count(before, "\n"), len(line)+1, after, chooseEncoding)
}

func detect(file File) string {
	if file.plainlyUTF8() {
		return "UTF-8"
	}
	name := cmp.Or(declaredEncoding(file.Bytes), chineseUTF16(file.Bytes))
	if name == "" {
		detector := chardet.NewUniversalDetector(consts.ChineseLangFilter)
		detector.Feed(fromFirstHighByte(file.Bytes))
		name = detector.GetResult().Charset
	}
	switch name = strings.ToUpper(name); {
	case strings.HasPrefix(name, "GB"):
		return "GB18030" // which includes GB2312 and GBK
	case strings.HasPrefix(name, "BIG5"):
		return "Big5"
	case name == "UTF-16LE", name == "UTF-16BE":
		return name
	case name == "", strings.HasPrefix(name, "UTF"):
		return "UTF-8"
	default:
		return "Windows-1252"
	}
}

// fromFirstHighByte returns as much as detection needs, from where the encoding starts to matter.
func fromFirstHighByte(data []byte) []byte {
	const block = 32 << 10
	for len(data) > 2*block && !chardet.HighByteDetector(data[:block]) {
		data = data[block:]
	}
	return data[:min(len(data), 4*block)]
}

var declaration = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)<(?:\?xml|meta)[^>]*(?:encoding|charset)\s*=\s*["']?(gb|big5|utf-8|windows-1252|iso-8859-1)`)
})

// declaredEncoding returns what an XML or HTML file says of itself, or "".
func declaredEncoding(data []byte) string {
	if match := declaration().FindSubmatch(data[:min(len(data), 2048)]); match != nil {
		return string(match[1])
	}
	return ""
}

// chineseUTF16 knows unmarked UTF-16 by its commas and full stops, as Chinese
// lacks the zero bytes that a detector looks for. It returns "" for anything else.
func chineseUTF16(data []byte) string {
	data = data[:min(len(data), 4096)]
	little, big := 0, 0
	for i := 0; i+1 < len(data); i += 2 {
		switch string(data[i : i+2]) {
		case "\x02\x30", "\x0C\xFF", "\n\x00", ",\x00", ".\x00":
			little++
		case "\x30\x02", "\xFF\x0C", "\x00\n", "\x00,", "\x00.":
			big++
		}
	}
	switch {
	case 100*max(little, big) < len(data) || little == big:
		return ""
	case little > big:
		return "UTF-16LE"
	default:
		return "UTF-16BE"
	}
}
