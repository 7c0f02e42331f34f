package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"zhengming/pipeline/corpus"
	"zhengming/pipeline/evaluate"
)

func newEvaluateTerms(dir *corpus.Dir) *cobra.Command {
	return &cobra.Command{
		Use:   "terms",
		Short: "Wu, Zhao and Che's Tables 3 and 4",
		Long: `Repeat Wu, Zhao and Che's Tables 3 and 4 on the sets of dev/glossary that have a modern translation,
and print them in Markdown. Three more tables follow: the share of terms that the modern text keeps,
how well the default method's probabilities are calibrated, and how it does on short excerpts.`,
		Args: exactly(),
		RunE: func(cmd *cobra.Command, _ []string) error {
			progress, done := progressBar()
			tables, err := evaluate.Terms(cmd.Context(), *dir, progress)
			done()
			if err != nil {
				return err
			}
			_, err = fmt.Fprint(cmd.OutOrStdout(), tables)
			return err
		},
	}
}
