package evaluate

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"zhengming/pipeline/corpus"
	"zhengming/pipeline/hanzi"
	"zhengming/pipeline/tagger"
	"zhengming/pipeline/terms"
	"zhengming/pipeline/text"
)

// Terms repeats Wu, Zhao and Che's experiments on dev/glossary, checks the joint method's
// probabilities and its results on short texts, and returns the tables in Markdown.
func Terms(ctx context.Context, dir corpus.Dir, progress text.Progress) (string, error) {
	cases, err := readTermCases(ctx, dir)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	for _, table := range []struct {
		title, columns string
		rows           func(*termCase, context.Context) ([]string, error)
	}{
		{"Table 3: from the classical text, and with the modern one", "method | route | P | R | F1", (*termCase).routes},
		{"Table 4: F + H with each recogniser", "recogniser | route | recognition P | R | F1 | pairing P | R | F1", (*termCase).recognisers},
		{"Terms that the modern text keeps", "as written | in either script | paired with a modern form", (*termCase).kept},
		{"Calibration of the pairings", "probability | mentions | mean probability | right", (*termCase).calibration},
		{fmt.Sprintf("Pairs F1 on excerpts of %d sentence pairs", excerptRows), "as part of the whole | alone", (*termCase).excerpts},
	} {
		fmt.Fprintf(&out, "%s\n\n| set | %s |\n|%s\n", table.title, table.columns, strings.Repeat("---|", 2+strings.Count(table.columns, "|")))
		for i, c := range cases {
			progress.Report(table.title, i, len(cases))
			rows, err := table.rows(c, ctx)
			if err != nil {
				return "", err
			}
			for _, row := range rows {
				fmt.Fprintf(&out, "| %s | %s |\n", c.name, row)
			}
		}
		out.WriteString("\n")
	}
	return out.String(), nil
}

func routeName(withModern bool) string {
	if withModern {
		return "modern"
	}
	return "classical"
}

func (c *termCase) routes(ctx context.Context) (rows []string, err error) {
	for _, method := range []terms.Method{terms.Paper, terms.Joint} {
		for _, withModern := range []bool{false, true} {
			result, err := c.run(ctx, withModern, method, "")
			if err != nil {
				return nil, err
			}
			rows = append(rows, fmt.Sprintf("%s | %s | %v", method, routeName(withModern), scoreEnglishTerms(result.Result, c.gold)))
		}
	}
	return rows, nil
}

func (c *termCase) recognisers(ctx context.Context) (rows []string, err error) {
	for _, withModern := range []bool{true, false} {
		for _, model := range []string{tagger.CRF, tagger.LSTMCRF, tagger.PlainBiLSTMCRF} {
			result, err := c.run(ctx, withModern, terms.Paper, model)
			if err != nil {
				return nil, err
			}
			rows = append(rows, fmt.Sprintf("%s | %s | %v | %v",
				model, routeName(withModern), c.scoreRecognition(result.Mentions), scoreEnglishTerms(result.Result, c.gold)))
		}
	}
	return rows, nil
}

// goldMentions returns the first occurrence in its row of each gold term, in order, with the gold's rendering.
func (c *termCase) goldMentions() (mentions []text.Mention, renderings map[text.Span]string) {
	renderings = map[text.Span]string{}
	for i, row := range c.rowSpans() {
		free := row.Of(c.source.Text)
		for _, t := range slices.SortedStableFunc(slices.Values(c.gold[i].Terms), func(a, b corpus.Term) int { return len(b.Term) - len(a.Term) }) {
			if at := strings.Index(free, t.Term); at >= 0 {
				span := text.Span{Start: at, End: at + len(t.Term)}.Shift(row.Start)
				mentions, renderings[span] = append(mentions, text.Mention{Span: span, Term: t.Term, Type: t.Type, Score: 1}), t.Rendering
				free = strings.ReplaceAll(free, t.Term, strings.Repeat(" ", len(t.Term)))
			}
		}
	}
	slices.SortFunc(mentions, func(a, b text.Mention) int { return a.Start - b.Start })
	return mentions, renderings
}

// kept gives the shares of the gold's mentions that the linked modern sentences have.
func (c *termCase) kept(ctx context.Context) ([]string, error) {
	mentions, _ := c.goldMentions()
	links := c.modern.Links
	forms, err := terms.Pair(ctx, c.source, mentions, text.Translation{Document: c.modern.Document, Links: links}, nil)
	if err != nil {
		return nil, err
	}
	var written, folded, paired float64
	each := 100 / float64(max(1, len(mentions)))
	for i, m := range mentions {
		for links[0].Source.End <= m.Start {
			links = links[1:]
		}
		modern := c.modern.Plain(links[0].Target).Text
		if strings.Contains(modern, m.Term) {
			written += each
		}
		if strings.Contains(hanzi.FoldString(modern), hanzi.FoldString(m.Term)) {
			folded += each
		}
		if !forms[i].Empty() {
			paired += each
		}
	}
	return []string{fmt.Sprintf("%.1f | %.1f | %.1f", written, folded, paired)}, nil
}

// calibration compares probability with accuracy, over the gold's mentions that were recognised.
func (c *termCase) calibration(ctx context.Context) (rows []string, err error) {
	result, err := c.run(ctx, false, terms.Joint, "")
	if err != nil {
		return nil, err
	}
	_, renderings := c.goldMentions()
	limits := []float64{0, 0.6, 0.8, 0.95, 1}
	bins := make([]struct{ n, sum, right float64 }, len(limits)-1)
	for i, m := range result.Mentions {
		if gold, ok := renderings[m.Span]; ok {
			p := result.Pairings[0][i]
			at, _ := slices.BinarySearch(limits[1:len(bins)], p.Score)
			bins[at].n, bins[at].sum = bins[at].n+1, bins[at].sum+p.Score
			if newTermPair("", gold) == newTermPair("", p.Rendering) {
				bins[at].right++
			}
		}
	}
	for i, b := range bins {
		rows = append(rows, fmt.Sprintf("%.2f to %.2f | %.0f | %.2f | %.2f", limits[i], limits[i+1], b.n, b.sum/max(1, b.n), b.right/max(1, b.n)))
	}
	return rows, nil
}

// excerptRows is the length of a short chapter.
const excerptRows = 60

// excerpts scores each stretch of the text twice: from a run on all of it, and from a run on the stretch alone.
func (c *termCase) excerpts(ctx context.Context) ([]string, error) {
	whole, err := c.run(ctx, false, terms.Joint, "")
	if err != nil {
		return nil, err
	}
	var together, alone termScore
	byRow := mentionsByRow(whole.Mentions, c.rowSpans())
	for from := 0; from < len(c.gold); from += excerptRows {
		to := min(from+excerptRows, len(c.gold))
		first, last := byRow[from].Start, byRow[to-1].End
		together = together.plus(scorePairs(whole.Mentions[first:last], whole.Pairings[0][first:last], c.gold[from:to]))
		part, err := excerpt(c.gold[from:to]).run(ctx, false, terms.Joint, "")
		if err != nil {
			return nil, err
		}
		alone = alone.plus(scorePairs(part.Mentions, part.Pairings[0], c.gold[from:to]))
	}
	return []string{fmt.Sprintf("%.1f | %.1f", together.f1(), alone.f1())}, nil
}
