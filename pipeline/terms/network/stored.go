package network

import "math"

// Packed is a run of weights as they are stored: each a multiple of Step, in two bytes.
type Packed struct {
	Step  float32
	Bytes []byte
}

// levels is the most steps that a weight may be from zero. More would only make the file larger.
const levels = 2000

// Pack rounds weights for storage.
func Pack(weights []float32) Packed {
	largest := float32(1e-9)
	for _, w := range weights {
		largest = max(largest, w, -w)
	}
	p := Packed{Step: largest / levels}
	for _, w := range weights {
		n := int16(math.Round(float64(w / p.Step)))
		p.Bytes = append(p.Bytes, byte(n), byte(n>>8))
	}
	return p
}

// Unpack returns the weights.
func (p Packed) Unpack() []float32 {
	weights := make([]float32, len(p.Bytes)/2)
	for i := range weights {
		weights[i] = p.Step * float32(int16(p.Bytes[2*i])|int16(p.Bytes[2*i+1])<<8)
	}
	return weights
}

// Stored is a Network in a form that encoding/gob writes the same way every time.
type Stored struct {
	Keys    []uint32
	In, Out Packed
}

// Store returns the network for storage.
func (n *Network) Store() Stored {
	keys := make([]uint32, len(n.rows))
	for key, row := range n.rows {
		keys[row] = key
	}
	return Stored{keys, Pack(n.in), Pack(n.out)}
}

// Load returns the network that was stored.
func (s Stored) Load() *Network {
	n := &Network{rows: make(map[uint32]int32, len(s.Keys)), in: s.In.Unpack(), out: s.Out.Unpack()}
	n.width = len(n.in) / max(1, len(s.Keys))
	for row, key := range s.Keys {
		n.rows[key] = int32(row)
	}
	return n
}
