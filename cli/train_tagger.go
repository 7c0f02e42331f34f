package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"zhengming/pipeline/corpus"
	"zhengming/pipeline/tagger"
	"zhengming/pipeline/tagger/torch"
	"zhengming/problem"
)

func newTrainTagger(dir *corpus.Dir) *cobra.Command {
	var (
		opts         tagger.TrainOptions
		out          output
		lang, labels string
	)
	cmd := &cobra.Command{
		Use:   "tagger",
		Short: "Train a term recogniser, or fine-tune one on your own labels",
		Long: `Train a term recogniser from --corpus, or fine-tune one on your own --labels.

It prints the score on held-back text, and writes a weights file that --model loads
in any build. Every model but crf needs the torch build to train.`,
		Example: `  zhengming-torch train tagger --corpus corpus --lang modern
  zhengming-torch train tagger --labels ours.jsonl -o ours.weights`,
		Args: exactly(),
		PreRunE: func(cmd *cobra.Command, _ []string) error {
			if labels == "" {
				return nil
			}
			return cmd.Flags().SetAnnotation("corpus", cobra.BashCompOneRequiredFlag, []string{"false"})
		},
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if opts.Lang, err = chineseNamed(lang); err != nil {
				return err
			}
			opts.HoldBack = cmd.Flags().Changed("hold-back")
			switch {
			case opts.Fold < 0 || opts.Fold >= tagger.Folds:
				return problem.New(problem.Invalid, "--hold-back is %d, and must be from 0 to %d.", opts.Fold, tagger.Folds-1)
			case !(opts.Effort > 0 && opts.Effort <= 100):
				return problem.New(problem.Invalid, "--effort is %g, and must be more than 0 and at most 100.", opts.Effort)
			case labels != "" && out.path == "":
				return problem.New(problem.Invalid, "Name the fine-tuned weights file with -o.")
			}
			out.path = cmp.Or(out.path, tagger.FileName(opts.Model, opts.Lang))
			if err := out.checkPath([]string{labels, opts.Model}); err != nil {
				return err
			}
			var done func()
			opts.Progress, done = progressLog()
			trained, report, err := trainTagger(cmd.Context(), *dir, labels, opts)
			if done(); err != nil {
				return err
			}
			if err := out.write(cmd, trained.Write); err != nil {
				return err
			}
			if device := torch.Device(); device != "" && opts.Model != tagger.CRF {
				report += "Trained by libtorch on " + device + ".\n"
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "%sWrote %s.\n", report, out.path)
			return err
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&opts.Model, "model", tagger.Default, "one of "+strings.Join(tagger.Models(), ", ")+"; with --labels, also a weights file to start from")
	flags.StringVar(&lang, "lang", "classical", "the model's Chinese: classical or modern")
	flags.StringVar(&labels, "labels", "", "fine-tune on `FILE`, which has rows as 'zhengming tag' writes them; needs no --corpus")
	flags.IntVar(&opts.Fold, "hold-back", 0, "measure on this `FOLD` of train/terms (0 to 2), and never learn from the held-back text")
	flags.Float64Var(&opts.Effort, "effort", 1, "scale the length of training")
	flags.StringVarP(&out.path, "output", "o", "", "write the weights to `FILE` (default: MODEL.LANG.weights)")
	return cmd
}

// trainTagger trains or, given labels, fine-tunes. It also returns the scores, as lines.
func trainTagger(ctx context.Context, dir corpus.Dir, labels string, opts tagger.TrainOptions) (*tagger.Tagger, string, error) {
	if labels == "" {
		trained, score, err := tagger.Train(ctx, dir, opts)
		return trained, fmt.Sprintf("Held back: %v.\n", score), err
	}
	start, err := tagger.Open(opts.Model, opts.Lang)
	if err != nil {
		return nil, "", err
	}
	rows, err := corpus.ReadRows[corpus.Labelled](labels)
	if err != nil {
		return nil, "", err
	}
	tuned, before, after, err := start.FineTune(ctx, tagger.Labels{Name: labels, Rows: rows}, opts)
	return tuned, fmt.Sprintf("Held back, before: %v.\nHeld back, after: %v.\n", before, after), err
}
