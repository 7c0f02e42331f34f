package cli

import (
	"context"
	"io"
	"maps"
	"net/url"

	"github.com/spf13/cobra"

	"zhengming/data"
	"zhengming/library"
	"zhengming/pipeline/export"
	"zhengming/problem"
)

func newExport() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export glossary|sentences",
		Short: "Write the library's glossary or sentences to a file",
		Example: `  zhengming export glossary --work Shiji --confirmed -o shiji.tbx
  zhengming export sentences --translator Watson -o watson.tmx`,
		RunE: func(*cobra.Command, []string) error {
			return problem.New(problem.Invalid, "Say what to export: 'zhengming export glossary' or 'zhengming export sentences'.")
		},
	}
	glossary := exportCommand{write: (*library.Library).ExportGlossary}
	sentences := exportCommand{write: (*library.Library).ExportSentences}
	sentencesCmd := sentences.command("sentences", "Write the aligned sentences, or those that have the terms selected", export.SentenceFormats())
	sentencesCmd.Flags().StringVar(&sentences.lang, "target-lang", "", "translations in en, zh or all (default: en for TMX, else all)")
	cmd.AddCommand(glossary.command("glossary", "Write the terms with their renderings", export.GlossaryFormats()), sentencesCmd)
	return cmd
}

type exportCommand struct {
	write                     func(*library.Library, context.Context, io.Writer, export.Format, library.Selection) (export.Report, error)
	db                        database
	out                       output
	work, chapter, translator string
	query, termType, state    string
	lang                      string
	confirmed                 bool
}

func (c *exportCommand) command(name, short string, formats []export.Format) *cobra.Command {
	cmd := &cobra.Command{Use: name, Short: short, Args: exactly(), RunE: c.run}
	flags := cmd.Flags()
	c.db.flag(flags)
	c.out.flags(cmd, formats...)
	flags.StringVar(&c.work, "work", "", "only the work of this `TITLE`")
	flags.StringVar(&c.chapter, "chapter", "", "only the chapter of this `NUMBER` or title")
	flags.StringVar(&c.translator, "translator", "", "only the translations by `NAME`")
	flags.StringVar(&c.query, "search", "", "only the terms that a search for `TEXT` finds")
	flags.StringVar(&c.termType, "type", "", "only terms of a `TYPE`: person, place, office or title")
	flags.StringVar(&c.state, "state", "", "only terms in a `STATE`: unchecked, confirmed or rejected")
	flags.BoolVar(&c.confirmed, "confirmed", false, "only the entries, or links, that have been confirmed")
	return cmd
}

func (c *exportCommand) run(cmd *cobra.Command, _ []string) error {
	return c.db.withExisting(cmd, func(ctx context.Context, lib *library.Library) error {
		if err := c.out.check(lib.Path(), lib.Path()+"-wal", lib.Path()+"-shm"); err != nil {
			return err
		}
		place, err := lib.FindPlace(ctx, c.work, c.chapter, c.translator)
		if err != nil {
			return err
		}
		values := place.Values()
		maps.Copy(values, url.Values{"q": {c.query}, "type": {c.termType}, "state": {c.state}})
		selection := library.Selection{Confirmed: c.confirmed}
		if selection.Filter, err = data.ParseFilter(values); err != nil {
			return err
		}
		if selection.Langs, err = library.ParseLangs(c.lang); err != nil {
			return err
		}
		return c.out.export(cmd, func(w io.Writer) (export.Report, error) { return c.write(lib, ctx, w, c.out.format, selection) })
	})
}
