package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"zhengming/library/librarytest"
	"zhengming/pipeline/corpus"
	"zhengming/pipeline/segment"
	"zhengming/pipeline/text"
	"zhengming/testenv"
)

// texts are a source and its English translation.
type texts struct{ source, english string }

// corpusRows returns a book of train/english.
func corpusRows(b *testing.B, name string) []corpus.Pair {
	b.Helper()
	rows, err := corpus.ReadRows[corpus.Pair](testenv.Shared(b, "corpus", "train", "english", name+".jsonl.gz"))
	librarytest.Check(b, err)
	return rows
}

// corpusBook returns a book of train/english as one running text a side.
func corpusBook(b *testing.B, name string) texts {
	b.Helper()
	var source, english strings.Builder
	for _, row := range corpusRows(b, name) {
		source.WriteString(row.Chinese)
		english.WriteString(row.English + " ")
	}
	return texts{source.String(), english.String()}
}

// devCase returns a case of dev/align, such as "shiji-watson.running/48".
func devCase(b *testing.B, name string) texts {
	b.Helper()
	read := func(file string) string {
		content, err := os.ReadFile(testenv.Shared(b, "corpus", "dev", "align", name, file))
		librarytest.Check(b, err)
		return string(content)
	}
	return texts{read("source.txt"), read("translation.txt")}
}

// times returns the texts n times over.
func (t texts) times(n int) texts {
	return texts{strings.Repeat(t.source+"\n\n", n), strings.Repeat(t.english+"\n\n", n)}
}

func (t texts) documents() (source, english *text.Document) {
	return segment.Split(t.source, text.Classical, segment.Options{}), segment.Split(t.english, text.English, segment.Options{})
}

// saved writes the texts to files, and returns their paths.
func (t texts) saved(b *testing.B) (source, english string) {
	b.Helper()
	dir := b.TempDir()
	source, english = filepath.Join(dir, "source.txt"), filepath.Join(dir, "translation.txt")
	librarytest.Check(b, os.WriteFile(source, []byte(t.source), 0o600))
	librarytest.Check(b, os.WriteFile(english, []byte(t.english), 0o600))
	return source, english
}

// latencies are the times that requests took.
type latencies []time.Duration

// time runs fn and adds how long it took.
func (l *latencies) time(fn func()) {
	start := time.Now()
	fn()
	*l = append(*l, time.Since(start))
}

// report gives the median and the 95th percentile, as NAME-p50-ms and NAME-p95-ms.
func (l latencies) report(b *testing.B, name string) {
	b.Helper()
	slices.Sort(l)
	for _, percent := range []int{50, 95} {
		b.ReportMetric(l[(len(l)*percent+99)/100-1].Seconds()*1000, fmt.Sprintf("%s-p%d-ms", name, percent))
	}
	b.ReportMetric(0, "ns/op")
}
