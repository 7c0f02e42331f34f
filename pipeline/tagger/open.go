package tagger

import (
	"embed"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"

	"zhengming/pipeline/text"
	"zhengming/problem"
)

// The recognisers. All but the default are as Wu, Zhao and Che have them: BIO labels,
// and nothing learned from anything but the labelled text.
const (
	Default        = "bilstm-crf"
	CRF            = "crf"
	LSTMCRF        = "lstm-crf"
	PlainBiLSTMCRF = "plain-bilstm-crf"
)

// Models lists the names that Open and Train know.
func Models() []string { return []string{Default, CRF, LSTMCRF, PlainBiLSTMCRF} }

//go:embed models/*.weights
var embedded embed.FS

var builtIn = sync.OnceValue(func() map[string]func() (*Tagger, error) {
	taggers := map[string]func() (*Tagger, error){}
	for _, name := range Models() {
		for _, lang := range []text.Lang{text.Classical, text.Modern} {
			file := FileName(name, lang)
			taggers[file] = sync.OnceValues(func() (*Tagger, error) { return load(embedded.ReadFile, "models/"+file) })
		}
	}
	return taggers
})

// FileName is what a recogniser's weights for a language are called.
func FileName(name string, lang text.Lang) string {
	if lang == text.Modern {
		return name + ".modern.weights"
	}
	return name + ".classical.weights"
}

// Open returns the embedded recogniser of that name for the language, the default
// one for "", or else the one in that weights file, whatever its language.
func Open(nameOrFile string, lang text.Lang) (*Tagger, error) {
	if nameOrFile == "" {
		nameOrFile = Default
	}
	if slices.Contains(Models(), nameOrFile) {
		return builtIn()[FileName(nameOrFile, lang)]()
	}
	info, err := os.Stat(nameOrFile)
	if errors.Is(err, fs.ErrNotExist) || (err == nil && !info.Mode().IsRegular()) {
		return nil, problem.New(problem.NotFound, "%s is neither a weights file nor a model's name. The models are %s.", nameOrFile, strings.Join(Models(), ", "))
	}
	return load(os.ReadFile, nameOrFile)
}

func load(read func(string) ([]byte, error), name string) (*Tagger, error) {
	file, err := read(name)
	if err != nil {
		return nil, err
	}
	m, err := readModel(name, file)
	if err != nil {
		return nil, err
	}
	return newTagger(m), nil
}
