package main

import (
	"bufio"
	"compress/bzip2"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

type mapping map[rune][]rune

type sources struct {
	// opencc holds OpenCC's character tables by name.
	opencc map[string]mapping
	// unihan holds the values of each Unihan field.
	unihan map[string]map[rune][]string
}

func readSources(unihan, opencc string) (*sources, error) {
	src := &sources{opencc: map[string]mapping{}, unihan: map[string]map[rune][]string{}}
	for _, name := range []string{"Readings", "Variants"} {
		if err := src.readUnihan(filepath.Join(unihan, "Unihan_"+name+".txt.bz2")); err != nil {
			return nil, err
		}
	}
	for _, name := range []string{"TSCharacters", "STCharacters", "TWVariants", "HKVariants", "JPVariants"} {
		table, err := readOpenCC(filepath.Join(opencc, name+".ocd2"))
		if err != nil {
			return nil, err
		}
		src.opencc[name] = table
	}
	return src, nil
}

func (s *sources) readUnihan(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	lines := bufio.NewScanner(bzip2.NewReader(file))
	for lines.Scan() {
		if fields := strings.Fields(lines.Text()); len(fields) > 2 && fields[0] != "#" {
			if s.unihan[fields[1]] == nil {
				s.unihan[fields[1]] = map[rune][]string{}
			}
			s.unihan[fields[1]][codePoint(fields[0])] = fields[2:]
		}
	}
	return lines.Err()
}

// codePoint reads "U+4E00", which may be followed by "<" and its authorities.
func codePoint(field string) rune {
	digits, _, _ := strings.Cut(field[2:], "<")
	n, _ := strconv.ParseInt(digits, 16, 32) // Unihan is machine-checked
	return rune(n)
}

func readOpenCC(path string) (mapping, error) {
	dir, err := os.MkdirTemp("", "opencc")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	plain := filepath.Join(dir, "table.txt")
	if err := exec.Command("opencc_dict", "-i", path, "-o", plain, "-f", "ocd2", "-t", "text").Run(); err != nil {
		return nil, fmt.Errorf("opencc_dict %s: %w", path, err)
	}
	content, err := os.ReadFile(plain)
	table := mapping{}
	for line := range strings.Lines(string(content)) {
		chars := []rune(strings.Join(strings.Fields(line), ""))
		table[chars[0]] = chars[1:]
	}
	return table, err
}

// script is 1 if only traditional texts have r, and -1 if only simplified ones do.
func (s *sources) script(r rune) int8 {
	if forms, ok := s.opencc["STCharacters"][r]; ok && !slices.Contains(forms, r) {
		return -1
	}
	if forms, ok := s.opencc["TSCharacters"][r]; ok && !slices.Contains(forms, r) {
		return 1
	}
	return 0
}

// readingLine lists the readings of r and of its class, the usual one first, with tones and then without.
func (s *sources) readingLine(r rune, class []rune) string {
	var toned []string
	for _, char := range append([]rune{r}, class...) {
		for _, field := range []string{"kMandarin", "kTGHZ2013", "kXHC1983", "kHanyuPinyin"} {
			for _, value := range s.unihan[field][char] {
				toned = append(toned, strings.Split(value[strings.LastIndex(value, ":")+1:], ",")...)
			}
		}
	}
	if len(toned) == 0 {
		return ""
	}
	// A particle's neutral tone (地 de, 子 zi) is never its reading in a name.
	usual := toned[max(0, slices.IndexFunc(toned, func(t string) bool { return toneless(t) != t }))]
	marked, readings := []string{usual}, []string{toneless(usual)}
	for _, t := range toned {
		if !slices.Contains(readings, toneless(t)) {
			marked, readings = append(marked, t), append(readings, toneless(t))
		}
	}
	return strings.Join(marked, " ") + "|" + strings.Join(readings, " ")
}

// toneless does not call hanzi.Toneless, as that package cannot be built without its table.
func toneless(pinyin string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) && r != '\u0308' {
			return -1
		}
		return r
	}, norm.NFD.String(pinyin)))
}
