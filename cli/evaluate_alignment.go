package cli

import (
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"zhengming/pipeline/corpus"
	"zhengming/pipeline/evaluate"
)

func newEvaluateAlignment(dir *corpus.Dir) *cobra.Command {
	return &cobra.Command{
		Use:   "alignment",
		Short: "Liang, Wang and Yang's Table 2",
		Long: `Repeat Liang, Wang and Yang's Table 2 on the corpus's Analects and Zuozhuan: how well an SVM
and a maximum-entropy model pick the aligned pairs out of the candidates, cross-validated,
under the narrow set of patterns (1-1, 1-2) and the full one.`,
		Args: exactly(),
		RunE: func(cmd *cobra.Command, _ []string) error {
			progress, done := progressLog()
			rows, err := evaluate.Alignment(cmd.Context(), *dir, progress)
			done()
			if err != nil {
				return err
			}
			table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			fmt.Fprintln(table, "Liang, Wang and Yang's Table 2: classifying candidate sentence pairs")
			fmt.Fprintln(table, "data\tpatterns\tcandidates\taligned\tmodel\tP\tR\tF")
			for _, row := range rows {
				patterns := "full"
				if row.Narrow {
					patterns = "narrow"
				}
				p, r, f := row.Figures()
				fmt.Fprintf(table, "%s\t%s\t%d\t%d\t%s\t%.1f\t%.1f\t%.1f\n", row.Data, patterns, row.Candidates, row.Aligned, row.Method, p, r, f)
			}
			fmt.Fprintln(table)
			return table.Flush()
		},
	}
}
