package align

import (
	"bytes"
	_ "embed"
	"encoding/binary"
	"sync"

	"zhengming/pipeline/text"
)

var (
	//go:embed english.model
	englishFile []byte
	//go:embed modern.model
	modernFile []byte

	englishModel = sync.OnceValue(func() *model { return embeddedModel(englishFile) })
	modernModel  = sync.OnceValue(func() *model { return embeddedModel(modernFile) })
)

func modelFor(target text.Lang) *model {
	if target.Chinese() {
		return modernModel()
	}
	return englishModel()
}

// bytes returns the model's file: each network's inputs and hidden units, each network's
// weights, and the cues' weights, all in four bytes, little end first.
func (m *model) bytes() []byte {
	var file []byte
	for _, n := range []int{m.Link.Inputs, m.Link.Hidden, m.Skip.Inputs, m.Skip.Hidden} {
		file = binary.LittleEndian.AppendUint32(file, uint32(n))
	}
	for _, weights := range m.parameters() {
		file, _ = binary.Append(file, binary.LittleEndian, weights) // fails only for types of no fixed size
	}
	return file
}

func embeddedModel(file []byte) *model {
	size := func(k int) int { return int(binary.LittleEndian.Uint32(file[4*k:])) }
	m := &model{Link: zeroNetwork(size(0), size(1)), Skip: zeroNetwork(size(2), size(3)), Cues: make([]float32, cueSlots)}
	in := bytes.NewReader(file[16:])
	for _, weights := range m.parameters() {
		if err := binary.Read(in, binary.LittleEndian, weights); err != nil {
			panic(err)
		}
	}
	return m
}

func (m *model) parameters() [3][]float32 {
	return [3][]float32{m.Link.Weights, m.Skip.Weights, m.Cues}
}
