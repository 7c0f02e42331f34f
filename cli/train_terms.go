package cli

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"zhengming/pipeline/corpus"
	"zhengming/pipeline/tagger"
	"zhengming/pipeline/terms"
	"zhengming/pipeline/text"
	"zhengming/problem"
)

type trainTermsCommand struct {
	corpus       *corpus.Dir
	taggers, out string
	lists        bool
}

func newTrainTerms(dir *corpus.Dir) *cobra.Command {
	c := trainTermsCommand{corpus: dir}
	cmd := &cobra.Command{
		Use:   "terms",
		Short: "Rebuild the pairing model",
		Long: `Rebuild the pairing model, terms/pairing.model under the folder that -o names. Build the program
again to use it.

The model learns how far to trust the recognisers, so it needs ones that have not seen the chapters
that it learns from: foldK.weights and modern-foldK.weights for K = 0, 1 and 2, each made by
'train tagger --hold-back K'.

With --lists it rebuilds instead the paper's fixed titles and Legge's syllables, terms/titles.tsv
and roman/syllables.tsv. The model depends on the syllables, so do that first.`,
		Example: `  zhengming train terms --corpus corpus --lists
  zhengming train terms --corpus corpus --taggers folds`,
		Args: exactly(),
		RunE: c.run,
	}
	cmd.Flags().StringVar(&c.taggers, "taggers", "", "the `DIR` of held-back recognisers")
	cmd.Flags().BoolVar(&c.lists, "lists", false, "rebuild the lists of titles and syllables")
	cmd.Flags().StringVarP(&c.out, "output", "o", "pipeline", "the `DIR` to write under")
	return cmd
}

func (c *trainTermsCommand) run(cmd *cobra.Command, _ []string) error {
	if c.lists {
		titles, syllables, err := terms.TrainLists(*c.corpus)
		if err != nil {
			return err
		}
		if err := c.write(cmd, "terms/titles.tsv", titles); err != nil {
			return err
		}
		return c.write(cmd, "roman/syllables.tsv", syllables)
	}
	if c.taggers == "" {
		return problem.New(problem.Invalid, "--taggers is missing. See '%s --help' for how to make them.", cmd.CommandPath())
	}
	var taggers [tagger.Folds]terms.HeldBack
	for k := range taggers {
		var err error
		if taggers[k].Classical, err = tagger.Open(filepath.Join(c.taggers, fmt.Sprintf("fold%d.weights", k)), text.Classical); err != nil {
			return err
		}
		if taggers[k].Modern, err = tagger.Open(filepath.Join(c.taggers, fmt.Sprintf("modern-fold%d.weights", k)), text.Modern); err != nil {
			return err
		}
	}
	progress, done := progressLog()
	model, err := terms.Train(cmd.Context(), *c.corpus, taggers, progress)
	done()
	if err != nil {
		return err
	}
	return c.write(cmd, "terms/pairing.model", model)
}

func (c *trainTermsCommand) write(cmd *cobra.Command, name string, content []byte) error {
	path := filepath.Join(c.out, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return fileProblem(path, "written", err)
	}
	if err := os.WriteFile(path, content, 0o666); err != nil {
		return fileProblem(path, "written", err)
	}
	cmd.PrintErrln("Wrote", path)
	return nil
}
