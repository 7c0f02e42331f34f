//go:build linux

package bench

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"zhengming/library/librarytest"
	"zhengming/pipeline/align"
	"zhengming/pipeline/text"
	"zhengming/testenv"
	"zhengming/web/webtest"
)

// BenchmarkAlignAgainstHunalign times both as whole processes, in turn. hunalign is given
// its text already split and stemmed, and that work is not counted.
func BenchmarkAlignAgainstHunalign(b *testing.B) {
	hunalign := peer(b, "HUNALIGN")
	program, dictionary := webtest.Build(b), testenv.Shared(b, "bench", "hunalign.dic")
	compare := func(name string, book texts) {
		b.Run(name, func(b *testing.B) {
			source, english := book.saved(b)
			peerSource, peerEnglish := forHunalign(book).saved(b)
			var ours, theirs cost
			for b.Loop() {
				ours.add(b, program, "align", source, english, "--format", "jsonl")
				theirs.add(b, hunalign, dictionary, peerSource, peerEnglish)
			}
			ours.report(b, "zhengming")
			theirs.report(b, "hunalign")
			b.ReportMetric(theirs.wall.Seconds()/ours.wall.Seconds(), "times-as-fast")
		})
	}
	compare("zuozhuan", corpusBook(b, "zuozhuan"))
	// The tables were trained on the Zuozhuan, but have seen none of this.
	compare("unseen", devCase(b, "book.whole/all").times(4))
}

// BenchmarkAlignWindow realigns 20 links between 20 fixed ones on each side, as after an edit.
func BenchmarkAlignWindow(b *testing.B) {
	source, english := devCase(b, "shiji-watson.running/7").documents()
	links, err := align.Align(b.Context(), source, english, align.Options{})
	librarytest.Check(b, err)
	var took latencies
	for n := 0; b.Loop(); n++ {
		window := slices.Clone(links[n%(len(links)-60):][:60])
		first, last := window[0], window[59]
		for k := range window {
			window[k] = window[k].Shift(-first.Source.Start, -first.Target.Start)
		}
		took.time(func() {
			_, err = align.Align(b.Context(),
				source.Slice(text.Span{Start: first.Source.Start, End: last.Source.End}),
				english.Slice(text.Span{Start: first.Target.Start, End: last.Target.End}),
				align.Options{Fixed: slices.Delete(window, 20, 40)})
		})
		librarytest.Check(b, err)
	}
	took.report(b, "realign")
}

// forHunalign gives a sentence a line, stemmed as its dictionary is, and pads the source to
// the translation's length, without which hunalign fails.
func forHunalign(t texts) texts {
	source, english := t.documents()
	ending := regexp.MustCompile(`(ing|ed|es|s|e)$`)
	lines := func(doc *text.Document, token string) (lines []string, letters int) {
		tokens := regexp.MustCompile(token)
		for _, sentence := range doc.Sentences {
			words := tokens.FindAllString(strings.ReplaceAll(strings.ToLower(sentence.Of(doc.Text)), "'", ""), -1)
			for k, word := range words {
				if utf8.RuneCountInString(word) > 4 {
					words[k] = ending.ReplaceAllString(word, "")
				}
				letters += utf8.RuneCountInString(words[k])
			}
			if len(words) == 0 {
				words = []string{"x"}
			}
			lines = append(lines, strings.Join(words, " "))
		}
		return lines, letters
	}
	sourceLines, chars := lines(source, `\pL`)
	englishLines, letters := lines(english, `\pL+`)
	for k, line := range sourceLines {
		sourceLines[k] += " " + strings.Repeat("_", len(strings.Fields(line))*(letters-chars)/chars)
	}
	return texts{strings.Join(sourceLines, "\n") + "\n", strings.Join(englishLines, "\n") + "\n"}
}
