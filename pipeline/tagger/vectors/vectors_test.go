package vectors

import (
	"math/rand/v2"
	"testing"
)

func TestItemsInLikeContextsGetLikeVectors(t *testing.T) {
	// Items 1-5 always come before 11-15, and items 6-10 before 16-20.
	random := rand.New(rand.NewPCG(1, 2))
	var text []int32
	for range 2000 {
		first := 1 + random.Int32N(10)
		text = append(text, first, 11+(first-1)/5*5+random.Int32N(5))
	}
	const width = 8
	vectors, err := Learn(t.Context(), Text{Items: text, Chars: text, Offsets: []int{-1, 1}, ItemCount: 21, CharCount: 21}, width)
	if err != nil {
		t.Fatal(err)
	}
	cosine := func(a, b int) (sum float32) {
		for i := range width {
			sum += vectors[a*width+i] * vectors[b*width+i] / width
		}
		return sum
	}
	for item := 2; item <= 20; item++ {
		if got := cosine(1, item); (got > 0.8) != (item <= 5) {
			t.Errorf("items 1 and %d have cosine %.2f", item, got)
		}
	}
	if cosine(0, 0) != 0 {
		t.Error("the unknown item has a vector")
	}
}
