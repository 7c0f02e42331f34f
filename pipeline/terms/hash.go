package terms

import (
	"math"

	"zhengming/pipeline/terms/network"
)

// key is the hash of a term, a word or a feature. The model stores keys, so the hashing must not change.
type key = uint32

func mix(a, b key) key {
	h := (a*0x9E3779B1 ^ b) * 0x85EBCA6B
	return h ^ h>>15 + 0x27D4EB2F
}

func hashString(s string) key {
	h := key(2166136261)
	for i := range len(s) {
		h = (h ^ key(s[i])) * 16777619
	}
	return h
}

func hashChars(chars []rune) key {
	h := key(1)
	for _, r := range chars {
		h = mix(h, key(r))
	}
	return h
}

// pair joins two keys without loss, for tables that must not confuse them.
func pair(a, b key) uint64 { return uint64(a)<<32 | uint64(b) }

func bit(b bool) key {
	if b {
		return 1
	}
	return 0
}

// grade counts the limits, which ascend, that x exceeds.
func grade(x float32, limits ...float32) key {
	var n key
	for _, limit := range limits {
		n += bit(x > limit)
	}
	return n
}

func upTo(n, most int) key { return key(min(n, most)) }

func log(x float32) float32 { return float32(math.Log(float64(x))) }
func exp(x float32) float32 { return float32(math.Exp(float64(x))) }

// softmax turns scores into probabilities in place, and returns the log of their sum.
func softmax(scores []float32) float32 {
	best, total := float32(math.Inf(-1)), float32(0)
	for _, s := range scores {
		best = max(best, s)
	}
	for i, s := range scores {
		if scores[i] = 0; s > best-16 {
			scores[i] = exp(s - best)
			total += scores[i]
		}
	}
	for i := range scores {
		scores[i] /= total
	}
	return best + log(total)
}

// features collects the input of a network.
type features []network.Feature

// is adds the feature that says that the named thing has these values.
func (f *features) is(name string, values ...key) {
	h := hashString(name)
	for _, v := range values {
		h = mix(h, v)
	}
	*f = append(*f, network.Feature{Key: h, Value: 1})
}

// measure adds a number, which should be of the order of 1.
func (f *features) measure(name string, value float32) {
	if value != 0 {
		*f = append(*f, network.Feature{Key: hashString(name), Value: value})
	}
}
