package ingest

import (
	"html"
	"io"
	"slices"
	"strings"
	"testing"

	"zhengming/pipeline/export"
	"zhengming/pipeline/text"
	"zhengming/testenv"
)

// zuozhuan returns the whole book as one translation's pairs.
func zuozhuan(b *testing.B) (chapters []Chapter, rows []export.Row) {
	for _, c := range mustReadPairs(b, fileAt(b, testenv.Shared(b, "corpus", "train", "english", "zuozhuan.jsonl.gz"))) {
		main := slices.MaxFunc(c.Translations, func(a, b Translation) int { return len(a.Text) - len(b.Text) })
		c.Translations = []Translation{main}
		chapters = append(chapters, c)
		rows = slices.AppendSeq(rows, export.Aligned{Source: c.Source, Translation: main.Translation, Origin: export.Origin{Chapter: c.Title}}.Each())
	}
	return chapters, rows
}

func BenchmarkReadText(b *testing.B) {
	chapters, _ := zuozhuan(b)
	var book string
	for _, c := range chapters {
		book += c.Translations[0].Text + "\n\n"
	}
	o := office{b, b.TempDir()}
	o.write("book.txt", book)
	o.write("book.xml", "<TEI><text><body><p>"+strings.ReplaceAll(html.EscapeString(book), "\n\n", "</p><p>")+"</p></body></text></TEI>")
	o.write("book.fodt", typeset(book, "The Tso Chuen", "See the commentary. "))
	for _, format := range []string{"txt", "xml", "docx", "html", "pdf"} {
		b.Run(format, func(b *testing.B) {
			if format != "txt" && format != "xml" {
				o.convert(format, "book.fodt")
			}
			file := fileAt(b, o.dir, "book."+format)
			mustRead(b, file, text.English)
			for b.Loop() {
				mustRead(b, file, text.English)
			}
		})
	}
}

func BenchmarkSentences(b *testing.B) {
	chapters, rows := zuozhuan(b)
	for _, format := range export.SentenceFormats() {
		b.Run("write/"+string(format), func(b *testing.B) {
			for b.Loop() {
				if _, err := export.Sentences(io.Discard, format, export.All(rows), export.Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
		if format != export.TEI {
			b.Run("read/"+string(format), func(b *testing.B) {
				file := exported(b, chapters, format)
				for b.Loop() {
					mustReadPairs(b, file)
				}
			})
		}
	}
}

// BenchmarkGlossary makes an entry, with its example, of the first words of each of the book's links.
func BenchmarkGlossary(b *testing.B) {
	_, rows := zuozhuan(b)
	var entries []export.Entry
	for _, row := range rows {
		if term, words := []rune(row.Source.Text), strings.Fields(row.Target.Text); len(term) > 2 && len(words) > 0 && count(string(term[:2])).han == 2 {
			entries = append(entries, export.Entry{Term: string(term[:2]), Rendering: words[0], Example: row.Source.Text, ExampleTranslation: row.Target.Text})
		}
	}
	for _, format := range export.GlossaryFormats() {
		var file strings.Builder
		write := func(b *testing.B) {
			file.Reset()
			if _, err := export.Glossary(&file, format, export.All(entries), export.Options{}); err != nil {
				b.Fatal(err)
			}
		}
		write(b)
		b.Run("write/"+string(format), func(b *testing.B) {
			for b.Loop() {
				write(b)
			}
		})
		b.Run("read/"+string(format), func(b *testing.B) {
			for b.Loop() {
				mustReadGlossary(b, file.String())
			}
		})
	}
}
