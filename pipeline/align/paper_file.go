package align

import (
	_ "embed"
	"encoding/json"
	"sync"

	"zhengming/pipeline/text"
)

// paperModels is the file of the papers' methods.
type paperModels struct {
	English, Modern *paperModel
	Keywords        Keywords
}

//go:embed paper.json
var paperFile []byte

var embeddedPaperModels = sync.OnceValue(func() *paperModels {
	models := &paperModels{}
	if err := json.Unmarshal(paperFile, models); err != nil {
		panic(err)
	}
	return models
})

func (m *paperModels) of(target text.Lang) *paperModel {
	if target.Chinese() {
		return m.Modern
	}
	return m.English
}
