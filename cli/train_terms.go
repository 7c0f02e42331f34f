package cli

import (
	"github.com/spf13/cobra"

	"zhengming/pipeline/corpus"
)

func newTrainTerms(_ *corpus.Dir) *cobra.Command {
	return &cobra.Command{Use: "terms", Short: "Rebuild the pairing model"}
}
