package export

import (
	"iter"

	"zhengming/pipeline/hanzi"
)

// scriptSample is how many items are read before a header names their script.
const scriptSample = 500

// withSample calls begin with the first items, and then each with every item.
func withSample[T any](items iter.Seq2[T, error], begin func([]T), each func(T) error) error {
	var held []T
	begun := false
	release := func() error {
		if !begun {
			begin(held)
		}
		for _, item := range held {
			if err := each(item); err != nil {
				return err
			}
		}
		held, begun = held[:0], true
		return nil
	}
	for item, err := range items {
		if held = append(held, item); err == nil && (begun || len(held) == scriptSample) {
			err = release()
		}
		if err != nil {
			return err
		}
	}
	return release()
}

// scriptTag is the code by which translation tools know the script of a Chinese text.
func scriptTag(str string) string {
	if hanzi.Traditional(str) {
		return "zh-TW"
	}
	return "zh-CN"
}
