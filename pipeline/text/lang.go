package text

// Lang is the language of a document.
type Lang string

// The languages, as BCP 47 codes.
const (
	Classical Lang = "lzh"
	Modern    Lang = "zh"
	English   Lang = "en"
)

// Chinese reports whether the language is written in Chinese characters.
func (l Lang) Chinese() bool { return l == Classical || l == Modern }

// Name is what the language is called in pages and messages.
func (l Lang) Name() string {
	switch l {
	case Classical:
		return "Classical Chinese"
	case Modern:
		return "modern Chinese"
	default:
		return "English"
	}
}
