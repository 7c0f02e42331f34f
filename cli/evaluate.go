package cli

import "github.com/spf13/cobra"

func newEvaluate() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "evaluate",
		Short: "Repeat the two papers' experiments on a corpus",
		Long:  "Repeat the two papers' experiments on a corpus. Without a sub-command, it runs them all.",
		Args:  exactly(),
	}
	dir := corpusFlag(cmd)
	experiments := []*cobra.Command{newEvaluateAlignment(dir), newEvaluateTerms(dir)}
	cmd.AddCommand(experiments...)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		for _, experiment := range experiments {
			experiment.SetContext(cmd.Context())
			if err := experiment.RunE(experiment, nil); err != nil {
				return err
			}
		}
		return nil
	}
	return cmd
}
