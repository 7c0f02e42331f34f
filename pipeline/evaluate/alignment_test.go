package evaluate

import (
	"testing"

	"zhengming/pipeline/align"
	"zhengming/pipeline/corpus"
	"zhengming/testenv"
)

func TestCrossValidationJudgesEachAnalectsPairOnce(t *testing.T) {
	rows, err := analectsRows(corpus.Dir(testenv.Shared(t, "corpus")))
	if err != nil {
		t.Fatal(err)
	}
	table, err := crossValidate(t.Context(), passages(rows, align.Keywords{}), true)
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range table {
		// Nine links in ten have a narrow pattern, and to accept all would give an F near 28.
		if _, _, f := row.Figures(); row.Aligned > len(rows) || 10*row.Aligned < 9*len(rows) || f < 40 {
			t.Errorf("%+v of %d links: F is %.1f", row, len(rows), f)
		}
	}
}
