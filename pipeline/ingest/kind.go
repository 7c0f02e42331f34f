package ingest

import (
	"archive/zip"
	"bytes"
	"regexp"
	"strings"
	"sync"
)

// Format is the form that a file's content takes.
type Format string

// The formats, as users know them.
const (
	PlainText Format = "plain text"
	Word      Format = "Word"
	HTML      Format = "HTML"
	TEI       Format = "TEI"
	PDF       Format = "PDF"
	Excel     Format = "Excel"
	TMX       Format = "TMX"
	TBX       Format = "TBX"
	JSONLines Format = "JSON Lines"
	// Pairs is the format of a text that was put together from aligned pairs.
	Pairs    Format = "aligned pairs"
	otherXML Format = "XML"
)

// opened is a file whose format is known.
type opened struct {
	File
	format Format
	// text and encoding are set for the formats that are text, archive for Word and Excel.
	text, encoding string
	archive        *zip.Reader
	// chosen says that the user named the encoding.
	chosen bool
}

func open(file File, encoding string) (o *opened, err error) {
	if err := CheckSize(file.Name, int64(len(file.Bytes))); err != nil {
		return nil, err
	}
	if file.begins("\x1F\x8B") {
		if file, err = gunzip(file); err != nil {
			return nil, err
		}
	}
	o = &opened{File: file, chosen: encoding != ""}
	switch {
	case len(file.Bytes) == 0:
		return nil, file.invalid("is empty: it holds no text. Check that it is the right file, and that it was saved.")
	case bytes.HasPrefix(bytes.TrimSpace(file.Bytes), []byte("%PDF-")):
		o.format = PDF
		return o, nil
	case file.begins("PK\x03\x04"):
		return o, o.openArchive()
	}
	if err := refuseByMagic(file); err != nil {
		return nil, err
	}
	if o.text, o.encoding, err = decode(file, encoding); o.encoding != "" {
		o.format = textFormat(o.text)
	}
	return o, err
}

func (f File) begins(prefixes ...string) bool {
	for _, prefix := range prefixes {
		if bytes.HasPrefix(f.Bytes, []byte(prefix)) {
			return true
		}
	}
	return false
}

// refuseByMagic names the formats that users are likely to bring and that are not read.
func refuseByMagic(file File) error {
	hasStream := func(name string) bool { // a compound file names its streams in UTF-16
		return bytes.Contains(file.Bytes, []byte(strings.Join(strings.Split(name, ""), "\x00")))
	}
	switch compound := file.begins("\xD0\xCF\x11\xE0"); {
	case compound && hasStream("EncryptedPackage"):
		return file.encrypted()
	case compound && !hasStream("WordDocument") && hasStream("Workbook"):
		return file.invalid("is an old Excel file (.xls). Open it in Excel or LibreOffice, save it as .xlsx, and use that.")
	case compound:
		return file.invalid("is an old Word file (.doc). Open it in Word or LibreOffice, save it as .docx, and use that.")
	case file.begins(`{\rtf`):
		return file.invalid("is in Rich Text Format. Open it in Word or LibreOffice, save it as .docx, and use that.")
	case file.begins("\x89PNG", "\xFF\xD8\xFF", "GIF8", "II*\x00", "MM\x00*", "AT&TFORM"):
		return file.invalid("is a picture, a binary file with no text. Run OCR on it, then use the text.")
	}
	return nil
}

func (f File) encrypted() error {
	return f.invalid("is encrypted. Open it with its password, save a copy that has none, and use that.")
}

var rootElement = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)^(<\?xml.*?\?>)?(?:\s|<\?.*?\?>|<!--.*?-->)*<(?i:!DOCTYPE\s+)?(?:\w+:)?([\w.]+)[\s>/\[]`)
})

var jsonObject = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^[\s\[]*\{\s*"[^"\n]*"\s*:`) })

// textFormat tells markup by its first element. Text that only begins with "<" is plain.
func textFormat(str string) Format {
	str = strings.TrimSpace(str)
	if jsonObject().MatchString(str[:min(len(str), 512)]) {
		return JSONLines
	}
	if !strings.HasPrefix(str, "<") {
		return PlainText
	}
	match := rootElement().FindStringSubmatch(str[:min(len(str), 64<<10)])
	if match == nil {
		return PlainText
	}
	switch root := strings.ToLower(match[2]); root {
	case "tmx":
		return TMX
	case "tbx", "martif":
		return TBX
	case "tei", "tei.2", "teicorpus":
		return TEI
	case "html", "head", "body", "meta", "title", "link", "style", "script", "div", "p", "pre", "h1", "h2", "h3", "table", "section", "article", "main", "span":
		return HTML
	}
	if match[1] != "" {
		return otherXML
	}
	return PlainText
}
