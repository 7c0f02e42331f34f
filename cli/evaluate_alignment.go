package cli

import (
	"github.com/spf13/cobra"

	"zhengming/pipeline/corpus"
)

func newEvaluateAlignment(_ *corpus.Dir) *cobra.Command {
	return &cobra.Command{Use: "alignment", Short: "Liang, Wang and Yang's Table 2"}
}
