package cli

import (
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"zhengming/pipeline/align"
	"zhengming/pipeline/corpus"
	"zhengming/problem"
)

func newTrainAligner(dir *corpus.Dir) *cobra.Command {
	var root string
	cmd := &cobra.Command{
		Use:   "aligner",
		Short: "Rebuild the aligner's models",
		Long: `Rebuild the translation tables and the models of every alignment method, for English and
modern Chinese, from train/english, train/modern and train/terms.

The files are written where a checkout embeds them, so build the program again afterwards.
The same corpus gives the same files.`,
		Args: exactly(),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if _, err := os.Stat(filepath.Join(root, "pipeline", "align")); err != nil && !cmd.Flags().Changed("output") {
				return problem.New(problem.Invalid, "This folder is not a checkout of Zhengming. Run the command in one, or name a folder with -o.")
			}
			if err := os.MkdirAll(root, 0o777); err != nil {
				return fileProblem(root, "written", err)
			}
			progress, done := progressLog()
			files, err := align.Train(cmd.Context(), *dir, progress)
			done()
			if err != nil {
				return err
			}
			return writeModels(cmd, root, files)
		},
	}
	cmd.Flags().StringVarP(&root, "output", "o", ".", "the `DIR` under which to write pipeline/lexicon and pipeline/align")
	return cmd
}

func writeModels(cmd *cobra.Command, root string, files map[string][]byte) error {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		path := filepath.Join(root, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return fileProblem(path, "written", err)
		}
		if err := os.WriteFile(path, files[name], 0o666); err != nil {
			return fileProblem(path, "written", err)
		}
		cmd.PrintErrln("Wrote", path)
	}
	return nil
}
