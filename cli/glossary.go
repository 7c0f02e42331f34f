package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"zhengming/pipeline"
	"zhengming/pipeline/align"
	"zhengming/pipeline/export"
	"zhengming/pipeline/hanzi"
	"zhengming/pipeline/ingest"
	"zhengming/pipeline/terms"
	"zhengming/pipeline/text"
	"zhengming/problem"
)

type glossaryCommand struct {
	in                              input
	out                             output
	modern, glossary, method, model string
}

func newGlossary() *cobra.Command {
	var c glossaryCommand
	cmd := &cobra.Command{
		Use:   "glossary SOURCE TRANSLATION",
		Short: "List a text's terms with their English renderings",
		Long: `List the names, places, offices and titles of a Classical Chinese text, with their renderings
in its English translation.

There is one row for each written term and rendering, the most frequent term first. Its score is
the probability that the pair is right. A term that is never rendered has an empty rendering.
One of the files may be "-", for standard input.`,
		Example: `  zhengming glossary shiji-81.txt watson.txt -o terms.csv
  zhengming glossary shiji-81.txt watson.txt --modern baihua.txt --glossary mine.csv -o terms.tbx`,
		Args: exactly("SOURCE", "TRANSLATION"),
		RunE: c.run,
	}
	cmd.Flags().StringVar(&c.modern, "modern", "", "a modern Chinese translation, as further evidence, in `FILE`")
	cmd.Flags().StringVar(&c.glossary, "glossary", "", "your own glossary, whose terms and renderings are kept to, in `FILE`")
	cmd.Flags().StringVar(&c.method, "method", string(terms.Joint), "joint, or paper (Wu, Zhao and Che: capitalised English terms only)")
	cmd.Flags().StringVar(&c.model, "model", "", "the recogniser: a name or a weights file, as for the tag command")
	c.in.flags(cmd)
	c.out.flags(cmd, export.GlossaryFormats()...)
	return cmd
}

func (c *glossaryCommand) run(cmd *cobra.Command, args []string) error {
	method, err := terms.ParseMethod(c.method)
	if err != nil {
		return err
	}
	paths := []string{args[0], args[1], c.modern, c.glossary}
	if first := slices.Index(paths, "-"); first >= 0 && slices.Contains(paths[first+1:], "-") {
		return problem.New(problem.Invalid, "Only one of the files can come from standard input. Name a file for the others.")
	}
	if err := c.out.check(append(paths, c.model)...); err != nil {
		return err
	}
	in, err := c.read(cmd, args[0], args[1])
	if err != nil {
		return err
	}
	progress, done := progressBar()
	result, err := pipeline.Run(cmd.Context(), in, pipeline.Options{Terms: method, Model: c.model, Progress: progress})
	done()
	if err != nil {
		return err
	}
	for i, links := range result.Links {
		if align.Unrelated(links) {
			cmd.PrintErrf("zhengming: %s does not seem to be a translation of %s. Check that they are the same chapter of the same work.\n",
				in.Translations[i].Name, in.Source.Name)
		}
	}
	return c.out.glossary(cmd, export.All(glossaryEntries(in.Source, in.Translations[0].Document, result)))
}

func (c *glossaryCommand) read(cmd *cobra.Command, source, translation string) (in pipeline.Input, err error) {
	if in.Source, err = c.in.read(cmd, source, text.Classical); err != nil {
		return in, err
	}
	doc, err := c.in.read(cmd, translation, text.English)
	if err != nil {
		return in, err
	}
	in.Translations = []pipeline.Translation{{Document: doc}}
	if c.modern != "" {
		if doc, err = c.in.read(cmd, c.modern, text.Modern); err != nil {
			return in, err
		}
		in.Translations = append(in.Translations, pipeline.Translation{Document: doc})
	}
	if c.glossary == "" {
		return in, nil
	}
	file, err := load(cmd, c.glossary)
	if err != nil {
		return in, err
	}
	entries, err := ingest.ReadGlossary(cmd.Context(), file, c.in.encodingOf(file))
	in.Known = ingest.Known(entries)
	return in, err
}

// glossaryEntries lists the first translation's pairs, each with the link of its surest mention as an example.
func glossaryEntries(source, translation *text.Document, result *pipeline.Result) []export.Entry {
	var entries []export.Entry
	links := result.Links[0]
	for _, e := range terms.Glossary(result.Mentions, result.Pairings[0]) {
		at, _ := slices.BinarySearchFunc(links, result.Mentions[e.Example].Start+1, func(l text.Link, end int) int { return l.Source.End - end })
		entries = append(entries, export.Entry{
			Term: e.Term, Reading: hanzi.Pinyin(e.Term), Type: e.Type, Rendering: e.Rendering, Count: e.Count, Score: e.Score, State: export.Unchecked,
			Example: source.Plain(links[at].Source).Text, ExampleTranslation: translation.Plain(links[at].Target).Text,
		})
	}
	return entries
}
