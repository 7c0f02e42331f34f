package cli

import (
	"github.com/spf13/cobra"

	"zhengming/pipeline/corpus"
)

func newTrainTagger(_ *corpus.Dir) *cobra.Command {
	return &cobra.Command{Use: "tagger", Short: "Train a term recogniser"}
}
