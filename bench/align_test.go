//go:build linux

package bench

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
	"unicode/utf8"

	"zhengming/library/librarytest"
	"zhengming/pipeline/align"
	"zhengming/pipeline/segment"
	"zhengming/pipeline/text"
	"zhengming/testenv"
)

// BenchmarkAlignAgainstHunalign times both as whole processes, in turn. hunalign is given
// its text already split and stemmed, and that work is not counted.
func BenchmarkAlignAgainstHunalign(b *testing.B) {
	hunalign := os.Getenv("HUNALIGN")
	if hunalign == "" {
		b.Skip("HUNALIGN is not set")
	}
	program, dictionary := alignProgram(b), testenv.Shared(b, "bench", "hunalign.dic")
	compare := func(name string, book texts) {
		b.Run(name, func(b *testing.B) {
			source, english := book.saved(b)
			peerSource, peerEnglish := forHunalign(book).saved(b)
			var ours, theirs alignCost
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

// BenchmarkAlignCommand times a chapter, a book and ten books, start-up included.
func BenchmarkAlignCommand(b *testing.B) {
	program, book := alignProgram(b), corpusBook(b, "zuozhuan")
	measure := func(name string, t texts) {
		b.Run(name, func(b *testing.B) {
			source, english := t.saved(b)
			var cost alignCost
			for b.Loop() {
				cost.add(b, program, "align", source, english, "--format", "jsonl")
			}
			cost.report(b, "zhengming")
		})
	}
	measure("chapter", devCase(b, "shiji-watson.running/7"))
	measure("book", book)
	measure("ten-books", book.times(10))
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

func (t texts) documents() (source, english *text.Document) {
	return segment.Split(t.source, text.Classical, segment.Options{}), segment.Split(t.english, text.English, segment.Options{})
}

func alignProgram(b *testing.B) string {
	b.Helper()
	program := filepath.Join(b.TempDir(), "zhengming")
	if out, err := exec.Command("go", "build", "-o", program, "..").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	return program
}

// alignCost is what the runs of a program took.
type alignCost struct {
	runs      int
	wall, cpu time.Duration
	peakKB    int64
}

func (c *alignCost) add(b *testing.B, program string, args ...string) {
	b.Helper()
	cmd, start := exec.Command(program, args...), time.Now()
	librarytest.Check(b, cmd.Run())
	c.runs++
	c.wall += time.Since(start)
	c.cpu += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	c.peakKB = max(c.peakKB, cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
}

func (c *alignCost) report(b *testing.B, name string) {
	b.ReportMetric(c.wall.Seconds()/float64(c.runs), name+"-s")
	b.ReportMetric(c.cpu.Seconds()/float64(c.runs), name+"-cpu-s")
	b.ReportMetric(float64(c.peakKB)/1024, name+"-MB")
	b.ReportMetric(0, "ns/op")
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
