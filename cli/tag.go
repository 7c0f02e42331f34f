package cli

import (
	"bufio"
	"encoding/json"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"zhengming/pipeline/export"
	"zhengming/pipeline/tagger"
	"zhengming/pipeline/text"
	"zhengming/problem"
)

func newTag() *cobra.Command {
	var (
		in          input
		out         output
		model, lang string
	)
	cmd := &cobra.Command{
		Use:   "tag FILE",
		Short: "Find the names, places, offices and titles in a Chinese text",
		Long: `Find the names, places, offices and titles in a Chinese text, without a translation.

It writes a line of JSON for each line of FILE ("-" for standard input):

  {"text":"項羽至垓下。","spans":[[0,2,"person"],[3,5,"place"]],"scores":[0.999,0.998]}

A span's offsets count characters from the start of the line, and its score is the
probability that it is a term. A term that a line break cuts has a span on each line.`,
		Example: "  zhengming tag shiji-7.txt -o shiji-7.jsonl\n  zhengming tag baihua.txt --lang modern",
		Args:    exactly("FILE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			language, err := chineseNamed(lang)
			if err != nil {
				return err
			}
			if err := out.check(args[0], model); err != nil {
				return err
			}
			t, err := tagger.Open(model, language)
			if err != nil {
				return err
			}
			doc, err := in.read(cmd, args[0], language)
			if err != nil {
				return err
			}
			progress, done := progressBar()
			mentions, err := t.Tag(cmd.Context(), doc, tagger.Options{Progress: progress})
			if done(); err != nil {
				return err
			}
			return out.write(cmd, func(w io.Writer) error { return writeTagged(w, doc.Text, mentions) })
		},
	}
	cmd.Flags().StringVar(&model, "model", tagger.Default, "a weights file, or one of "+strings.Join(tagger.Models(), ", "))
	cmd.Flags().StringVar(&lang, "lang", "classical", "the text's Chinese: classical or modern")
	in.encodingFlag(cmd)
	out.flags(cmd, export.JSONLines)
	return cmd
}

func chineseNamed(name string) (text.Lang, error) {
	switch name {
	case "classical":
		return text.Classical, nil
	case "modern":
		return text.Modern, nil
	}
	return "", problem.New(problem.Invalid, "--lang is %q, and must be classical or modern.", name)
}

// writeTagged writes each line of str with the mentions on it.
func writeTagged(w io.Writer, str string, mentions []text.Mention) error {
	buffered := bufio.NewWriter(w)
	var spans, scores []byte
	at := 0
	for line := range strings.Lines(str) {
		bounds := text.Span{Start: at, End: at + len(strings.TrimSuffix(line, "\n"))}
		spans, scores = spans[:0], scores[:0]
		counted, chars := at, 0
		offset := func(to int) int64 {
			chars, counted = chars+utf8.RuneCountInString(str[counted:to]), to
			return int64(chars)
		}
		for len(mentions) > 0 && mentions[0].Start < bounds.End {
			m := mentions[0]
			if part := m.Clip(bounds); !part.Empty() {
				spans = strconv.AppendInt(append(spans, ",["...), offset(part.Start), 10)
				spans = strconv.AppendInt(append(spans, ','), offset(part.End), 10)
				spans = append(append(append(spans, `,"`...), m.Type...), `"]`...)
				scores = strconv.AppendFloat(append(scores, ','), m.Score, 'f', 3, 64)
			}
			if m.End > bounds.End {
				break
			}
			mentions = mentions[1:]
		}
		quoted, err := json.Marshal(bounds.Of(str))
		if err != nil {
			return err
		}
		row := append(append(buffered.AvailableBuffer(), `{"text":`...), quoted...)
		row = append(append(row, `,"spans":[`...), spans[min(1, len(spans)):]...)
		row = append(append(row, `],"scores":[`...), scores[min(1, len(scores)):]...)
		if _, err := buffered.Write(append(row, "]}\n"...)); err != nil {
			return err
		}
		at += len(line)
	}
	return buffered.Flush()
}
