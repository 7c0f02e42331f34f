package cli

import (
	"github.com/spf13/cobra"

	"zhengming/pipeline/corpus"
)

func newEvaluateTerms(_ *corpus.Dir) *cobra.Command {
	return &cobra.Command{Use: "terms", Short: "Wu, Zhao and Che's Tables 3 and 4"}
}
