package segment

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"zhengming/pipeline/text"
	"zhengming/testenv"
)

// hardWrap breaks a paragraph into lines of 70 columns. It divides long English words.
func hardWrap(paragraph string) string {
	lines := []string{""}
	for _, token := range regexp.MustCompile(`\[\d+\]|[!-Z\\^-~\x{A1}-\x{2FF}]+|.`).FindAllString(paragraph, -1) {
		last := &lines[len(lines)-1]
		switch room := 70 - columns(*last); {
		case columns(token) <= room || token == " ":
			*last += token
		case room > 4 && len(token) > 8 && strings.Trim(token, "abcdefghijklmnopqrstuvwxyz") == "":
			*last += token[:3] + "-"
			lines = append(lines, token[3:])
		default:
			lines = append(lines, token)
		}
	}
	return strings.Join(lines, "\n")
}

func TestAMessyChapterReadsAsTheCleanOne(t *testing.T) {
	for _, c := range []struct {
		file, title, note string
		lang              text.Lang
	}{
		{"source.txt", "陳涉世家", "見漢書，字作某。", text.Classical},
		{"translation.txt", "THE HOUSE OF CHEN SHE", "Following the Han shu. See the commentary, which has much to say on this line.", text.English},
	} {
		data, err := os.ReadFile(testenv.Shared(t, "corpus", "dev", "align", "shiji-watson.paragraphs", "48", c.file))
		if err != nil {
			t.Fatal(err)
		}
		each := func(separator string, change func(i int, paragraph string) string) string {
			paragraphs := strings.Split(strings.TrimSpace(string(data)), "\n\n")
			for i, p := range paragraphs {
				paragraphs[i] = change(i+1, p)
			}
			return strings.Join(paragraphs, separator)
		}
		indented := each("\n", func(_ int, p string) string { return hardWrap("    " + p) })
		var pages []string
		for lines := range slices.Chunk(strings.Split(indented, "\n"), 25) {
			pages = append(pages, fmt.Sprintf("%d  %s\n\n%s\n\n", 40+len(pages), c.title, strings.Join(lines, "\n")))
		}
		want := strings.Split(reading(Split(string(data), c.lang, Options{})), "|")
		for name, messy := range map[string]string{
			"a line a paragraph": c.title + "\n" + each("\n", func(_ int, p string) string { return p }),
			"wrapped":            c.title + "\n\n" + each("\n\n", func(_ int, p string) string { return hardWrap(p) }),
			"double-spaced":      strings.ReplaceAll(each("\n\n", func(_ int, p string) string { return hardWrap(p) }), "\n", "\n\n"),
			"indented":           indented,
			"paged":              strings.Join(pages, "\f"),
			"numbered":           each("\n\n", func(i int, p string) string { return hardWrap(fmt.Sprintf("48.%d %s", i, p)) }),
			"annotated": each("\n\n", func(i int, p string) string {
				return fmt.Sprintf("%s[%d]\n\n%s", hardWrap(p), i, hardWrap(fmt.Sprintf("[%d] %s", i, c.note)))
			}),
		} {
			got := strings.Split(reading(Split(messy, c.lang, Options{})), "|")
			for i := range want {
				if i >= len(got) || got[i] != want[i] || i == len(want)-1 && len(got) > len(want) {
					t.Errorf("%s, %s: got %q, want %q", c.file, name, got[min(i, len(got)-1)], want[i])
					break
				}
			}
		}
	}
}
