package cli

import (
	"github.com/spf13/cobra"

	"zhengming/pipeline/corpus"
)

func newTrain() *cobra.Command {
	cmd := &cobra.Command{Use: "train", Short: "Rebuild a model from a corpus"}
	dir := corpusFlag(cmd)
	cmd.AddCommand(newTrainAligner(dir), newTrainTagger(dir), newTrainTerms(dir))
	return cmd
}

// corpusFlag gives a command and those under it the required --corpus.
func corpusFlag(cmd *cobra.Command) *corpus.Dir {
	dir := cmd.PersistentFlags().String("corpus", "", "the `DIR` that holds train/ and dev/")
	cobra.CheckErr(cmd.MarkPersistentFlagRequired("corpus"))
	return (*corpus.Dir)(dir)
}
