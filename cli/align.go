package cli

import (
	"github.com/spf13/cobra"

	"zhengming/pipeline/align"
	"zhengming/pipeline/export"
	"zhengming/pipeline/text"
	"zhengming/problem"
)

type alignCommand struct {
	in                 input
	out                output
	targetLang, method string
}

func newAlign() *cobra.Command {
	var c alignCommand
	cmd := &cobra.Command{
		Use:   "align SOURCE TRANSLATION",
		Short: "Align a text with its translation, sentence by sentence",
		Long: `Align a punctuated Classical Chinese text with its English or modern Chinese translation.

Each row links a run of source sentences to the run that renders it, and its score is the
probability that the link is right. A preface, a note or an untranslated passage comes out
as rows with one side empty. Either file may be "-", for standard input.`,
		Example: `  zhengming align shiji-81.txt watson.txt -o shiji-81.tmx
  zhengming align shiji-81.txt baihua.txt --target-lang zh --format jsonl`,
		Args: exactly("SOURCE", "TRANSLATION"),
		RunE: c.run,
	}
	cmd.Flags().StringVar(&c.targetLang, "target-lang", "en", "the translation's language: en, or zh for modern Chinese")
	cmd.Flags().StringVar(&c.method, "method", string(align.Lexical),
		"lexical; svm or maxent (Liang, Wang and Yang); or length (Gale and Church)")
	c.in.flags(cmd)
	c.out.flags(cmd, export.SentenceFormats()...)
	return cmd
}

func (c *alignCommand) run(cmd *cobra.Command, args []string) error {
	method, err := align.ParseMethod(c.method)
	if err != nil {
		return err
	}
	lang := text.Lang(c.targetLang)
	if lang != text.English && lang != text.Modern {
		return problem.New(problem.Invalid, "--target-lang cannot be %q. Choose en, or zh for modern Chinese.", c.targetLang)
	}
	if args[0] == "-" && args[1] == "-" {
		return problem.New(problem.Invalid, "Only one of the two texts can come from standard input. Name a file for the other.")
	}
	if err := c.out.check(args...); err != nil {
		return err
	}
	source, err := c.in.read(cmd, args[0], text.Classical)
	if err != nil {
		return err
	}
	target, err := c.in.read(cmd, args[1], lang)
	if err != nil {
		return err
	}
	progress, done := progressBar()
	links, err := align.Align(cmd.Context(), source, target, align.Options{Method: method, Progress: progress})
	done()
	if err != nil {
		return err
	}
	if align.Unrelated(links) {
		cmd.PrintErrf("zhengming: %s does not seem to be a translation of %s. Check that they are the same chapter of the same work.\n",
			target.Name, source.Name)
	}
	return c.out.sentences(cmd, export.Aligned{Source: source, Translation: text.Translation{Document: target, Links: links}}.Rows())
}
