package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"zhengming/library"
	"zhengming/pipeline/ingest"
	"zhengming/problem"
)

type importCommand struct {
	db       database
	in       input
	details  library.ImportDetails
	glossary bool
}

func newImport() *cobra.Command {
	var c importCommand
	cmd := &cobra.Command{
		Use:   "import FILE...",
		Short: "Load aligned pairs or a glossary into the library",
		Long: `Load aligned pairs from TMX, CSV, TSV, XLSX or JSON Lines. They are kept as confirmed
links, and their terms are then found. With --glossary, load your own glossary from
those formats or TBX; it guides every later run.

Columns are found by their headings or their content. A file may name the work,
chapter, paragraph and translator of each row, and the flags stand in where it does
not. If any row of any file is bad, nothing is stored.`,
		Example: `  zhengming import --work Shiji --translator Watson memory.tmx
  zhengming import books/*.jsonl.gz
  zhengming import --glossary offices.xlsx`,
		Args: func(cmd *cobra.Command, args []string) error { return exactly("FILE")(cmd, args[:min(len(args), 1)]) },
		RunE: func(cmd *cobra.Command, args []string) error {
			if c.glossary {
				return c.importGlossary(cmd, args)
			}
			return c.importPairs(cmd, args)
		},
	}
	flags := cmd.Flags()
	c.db.flag(flags)
	c.in.encodingFlag(cmd)
	flags.BoolVar(&c.glossary, "glossary", false, "the files are glossaries, not aligned pairs")
	flags.StringVar(&c.details.WorkDetails.Title, "work", "", "the work's `TITLE` (default: the file's name)")
	flags.StringVar(&c.details.Edition, "edition", "", "the work's `EDITION`")
	flags.StringVar(&c.details.Number, "chapter", "", "the chapter's `NUMBER`")
	flags.StringVar(&c.details.Translator, "translator", "", "the translator's `NAME`")
	flags.StringVar(&c.details.Year, "year", "", "the translation's `YEAR`")
	return cmd
}

func (c *importCommand) importPairs(cmd *cobra.Command, paths []string) error {
	files := make([]library.PairsFile, len(paths))
	for i, path := range paths {
		file, err := load(cmd, path)
		if err != nil {
			return err
		}
		if files[i], err = library.ReadPairs(cmd.Context(), file, c.in.encodingOf(file)); err != nil {
			return err
		}
	}
	return c.db.with(cmd, func(ctx context.Context, lib *library.Library) error {
		done, err := lib.ImportPairs(ctx, c.details, files...)
		if err != nil {
			return err
		}
		fmt.Fprintf(cmd.OutOrStdout(), "Imported %s, in %s and %s.\n",
			counted(done.Pairs, "pair", "pairs"), counted(done.Translations, "translation", "translations"), counted(done.Chapters, "new chapter", "new chapters"))
		if done.Skipped > 0 {
			fmt.Fprintf(cmd.OutOrStdout(), "Skipped %s that the library had already.\n", counted(done.Skipped, "translation", "translations"))
		}
		progress, end := progressBar()
		defer end()
		return lib.Finish(ctx, done.Runs, progress)
	})
}

func (c *importCommand) importGlossary(cmd *cobra.Command, paths []string) error {
	if c.details.WorkDetails != (library.WorkDetails{}) || c.details.Number != "" || c.details.Year != "" {
		return problem.New(problem.Invalid, "A glossary serves the whole library. Leave out --work, --edition, --chapter and --year.")
	}
	var entries []ingest.Entry
	for _, path := range paths {
		file, err := load(cmd, path)
		if err != nil {
			return err
		}
		more, err := ingest.ReadGlossary(cmd.Context(), file, c.in.encodingOf(file))
		if err != nil {
			return err
		}
		entries = append(entries, more...)
	}
	return c.db.with(cmd, func(ctx context.Context, lib *library.Library) error {
		decision, err := lib.ImportGlossary(ctx, entries, paths, c.details.Translator)
		if err == nil && decision == 0 {
			fmt.Fprintln(cmd.OutOrStdout(), "The glossary had all of these entries already.")
		} else if err == nil {
			fmt.Fprintf(cmd.OutOrStdout(), "Imported %s.\n", counted(len(entries), "entry", "entries"))
		}
		return err
	})
}

func counted(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprint(n, " ", many)
}
