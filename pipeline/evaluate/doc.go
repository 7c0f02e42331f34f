// Package evaluate repeats the experiments of the two papers on a corpus.
// The models that it fits are thrown away.
package evaluate
