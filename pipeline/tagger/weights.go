package tagger

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"hash/crc32"
	"io"
	"slices"

	"zhengming/pipeline/crf"
	"zhengming/pipeline/tagger/lstm"
	"zhengming/pipeline/text"
	"zhengming/problem"
)

// A weights file is the magic, then the version and the CRC-32C of the rest as
// little-endian 32-bit numbers, then a model as a gob.
const (
	magic      = "zhengming tagger"
	version    = 1
	headerSize = len(magic) + 8
)

// The term types, numbered as text.TermTypes has them.
const (
	person = iota
	place
	_ // office
	_ // title
	termTypes
)

// model is all that training learns.
type model struct {
	Lang        text.Lang
	Scheme      crf.Scheme
	Vocabulary  vocabulary
	Network     lstm.Network
	Transitions []float32
	Second      secondPass
}

// Write writes the tagger's weights file, which Open reads in any build.
func (t *Tagger) Write(w io.Writer) error {
	var body bytes.Buffer
	if err := gob.NewEncoder(&body).Encode(t.model); err != nil {
		return err
	}
	_, err := io.Copy(w, io.MultiReader(bytes.NewReader(header(body.Bytes())), &body))
	return err
}

func header(body []byte) []byte {
	start := binary.LittleEndian.AppendUint32([]byte(magic), version)
	return binary.LittleEndian.AppendUint32(start, crc32.Checksum(body, crc32.MakeTable(crc32.Castagnoli)))
}

func readModel(name string, file []byte) (*model, error) {
	if len(file) < headerSize || string(file[:len(magic)]) != magic {
		return nil, problem.New(problem.Invalid, "%s is not a tagger's weights file. 'zhengming train tagger' makes one.", name)
	}
	if v := binary.LittleEndian.Uint32(file[len(magic):]); v != version {
		return nil, problem.New(problem.Invalid, "%s is a weights file of version %d, and this Zhengming reads version %d. Upgrade Zhengming, or train the model again.", name, v, version)
	}
	m, body := new(model), file[headerSize:]
	if !bytes.HasPrefix(file, header(body)) || gob.NewDecoder(bytes.NewReader(body)).Decode(m) != nil || !m.sound() {
		return nil, problem.New(problem.Invalid, "%s is damaged. Copy it again, or train the model again.", name)
	}
	return m, nil
}

// sound reports whether the parts of the model fit each other.
func (m *model) sound() bool {
	v, net := m.Vocabulary, &m.Network
	fits := net.Sound()
	if net.Directions == 0 {
		fits = net.Chars.Width == charTemplates*net.Outputs && net.Bigrams.Width == bigramTemplates*net.Outputs
	}
	return fits && m.Lang.Chinese() && m.Scheme.Types == termTypes && net.Outputs == m.Scheme.Labels() &&
		len(m.Transitions) == m.Scheme.Transitions() &&
		len(m.Second.Gazetteer.Counts) == 2*tallySize*len(m.Second.Gazetteer.Keys) &&
		len(v.Chars) <= maxChars && slices.IsSorted(v.Bigrams) &&
		(len(v.Bigrams) == 0 || int(v.Bigrams[len(v.Bigrams)-1]>>16) <= len(v.Chars)) &&
		len(net.Chars.Bytes) == (len(v.Chars)+1)*net.Chars.Width &&
		len(net.Bigrams.Bytes) == (len(v.Bigrams)+1)*net.Bigrams.Width
}
