package cli

import (
	"github.com/spf13/cobra"

	"zhengming/pipeline/corpus"
)

func newTrainAligner(_ *corpus.Dir) *cobra.Command {
	return &cobra.Command{Use: "aligner", Short: "Rebuild the aligner's models"}
}
