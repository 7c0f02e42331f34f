// Package sample embeds the text that a new library starts with: the opening of
// Shiji 81, with three translations that a language model wrote for this project.
package sample

import (
	_ "embed"

	"zhengming/pipeline/text"
)

// How the sample is named in the library.
const (
	Work        = "Shiji (sample)"
	Edition     = "With model-written translations"
	Number      = "81"
	Title       = "廉頗藺相如列傳"
	Publication = "Model-written for this sample"
)

var (
	//go:embed source.txt
	source string
	//go:embed pinyin.txt
	pinyin string
	//go:embed wade-giles.txt
	wadeGiles string
	//go:embed modern.txt
	modern string
)

// File is one of the sample's texts.
type File struct {
	Name, Text string
	Lang       text.Lang
	Translator string
}

// Files returns the source, the pinyin and Wade-Giles translations, and the modern Chinese.
func Files() []File {
	return []File{
		{"source.txt", source, text.Classical, ""},
		{"pinyin.txt", pinyin, text.English, "Model-written (pinyin)"},
		{"wade-giles.txt", wadeGiles, text.English, "Model-written (Wade-Giles)"},
		{"modern.txt", modern, text.Modern, "Model-written (modern Chinese)"},
	}
}
