package terms

import (
	"bytes"
	_ "embed"
	"encoding/gob"
	"fmt"
	"sync"

	"zhengming/pipeline/terms/network"
)

// model is the joint method's parameters.
type model struct {
	memory               memory
	usage                usage
	shortlister          shortlister
	recogniser, reranker *network.Network
}

type storedModel struct {
	Memory, Usage        storedMemory
	Shortlister          network.Packed
	Recogniser, Reranker network.Stored
}

//go:embed pairing.model
var modelFile []byte

var embedded = sync.OnceValues(func() (*model, error) { return decodeModel(modelFile) })

func decodeModel(file []byte) (*model, error) {
	var s storedModel
	if err := gob.NewDecoder(bytes.NewReader(file)).Decode(&s); err != nil {
		return nil, fmt.Errorf("reading the pairing model: %w", err)
	}
	m := &model{memory: s.Memory.load(), usage: s.Usage.load(), shortlister: make(shortlister, weightRows), recogniser: s.Recogniser.Load(), reranker: s.Reranker.Load()}
	for i, w := range s.Shortlister.Unpack() {
		m.shortlister[i/parts][i%parts] = w
	}
	return m, nil
}

func (m *model) encode() ([]byte, error) {
	var weights []float32
	for _, row := range m.shortlister {
		weights = append(weights, row[:]...)
	}
	var file bytes.Buffer
	err := gob.NewEncoder(&file).Encode(storedModel{m.memory.store(), m.usage.store(), network.Pack(weights), m.recogniser.Store(), m.reranker.Store()})
	return file.Bytes(), err
}
