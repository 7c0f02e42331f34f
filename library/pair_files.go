package library

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"zhengming/problem"
)

// FileSet names the files of one chapter. A translation that it lacks is "".
type FileSet struct {
	ChapterDetails
	Source, English, Modern string
}

// PairFiles matches translations to sources by their file names, and returns the
// chapters in the order of their numbers. Names match by what sets them apart from
// the others in their own language or, failing that, by their numbers alone.
func PairFiles(sources, english, modern []string) ([]FileSet, error) {
	if len(sources) == 0 {
		return nil, problem.New(problem.Invalid, "Choose the Classical Chinese files.")
	}
	order := collate.New(language.English, collate.Numeric)
	sources = slices.SortedFunc(slices.Values(sources), order.CompareString)
	names := parseNames(sources)
	sets := make([]FileSet, len(sources))
	for i, name := range names {
		if i > 0 && sources[i] == sources[i-1] {
			return nil, problem.New(problem.Invalid, "Two source files are named %s. Rename one.", sources[i])
		}
		sets[i] = FileSet{ChapterDetails: ChapterDetails{Number: name.number, Title: name.title}, Source: sources[i]}
	}
	englishErr := assign(names, english, func(i int) *string { return &sets[i].English })
	return sets, cmp.Or(englishErr, assign(names, modern, func(i int) *string { return &sets[i].Modern }))
}

func assign(sources []fileName, translations []string, slot func(int) *string) (err error) {
	for i, name := range parseNames(translations) {
		switch found := name.among(sources); {
		case len(found) != 1:
			err = cmp.Or(err, problem.New(problem.Invalid, "%s does not match exactly one source file. Give the two the same name or chapter number.", translations[i]))
		case *slot(found[0]) != "":
			err = cmp.Or(err, problem.New(problem.Invalid, "%s and %s match the same source file. Add the second to its chapter afterwards.", *slot(found[0]), translations[i]))
		default:
			*slot(found[0]) = translations[i]
		}
	}
	return err
}

// fileName is what tells a file from the others in its group.
type fileName struct{ number, title string }

// among returns the indexes of the sources that the name matches best.
func (n fileName) among(sources []fileName) (found []int) {
	for _, matches := range []func(fileName) bool{
		func(s fileName) bool { return s.number == n.number && strings.EqualFold(s.title, n.title) },
		func(s fileName) bool { return s.number == n.number && n.number != "" },
		func(s fileName) bool { return len(sources) == 1 && (s.number == "" || n.number == "") },
	} {
		for i, source := range sources {
			if matches(source) {
				found = append(found, i)
			}
		}
		if len(found) > 0 {
			break
		}
	}
	return found
}

var (
	namePart = regexp.MustCompile(`[0-9]+[A-Ca-c]\b|[0-9]+|\p{Han}+|\p{Latin}+`)
	// languageWord is a part of a name that only says which side the file is.
	languageWord = regexp.MustCompile(`(?i)^(zh|lzh|cn|en|eng|src|source|translation|chinese|english|modern|classical|原文|[譯译]文|英[文譯译]|白[話话]文?)$`)
)

func parseNames(files []string) []fileName {
	parts := make([][]string, len(files))
	for i, file := range files {
		parts[i] = namePart.FindAllString(norm.NFKC.String(strings.TrimSuffix(file, path.Ext(file))), -1)
		parts[i] = slices.DeleteFunc(parts[i], languageWord.MatchString)
	}
	// What all the names begin or end with is the book's or the translator's name, or a
	// year. A short number stays: it is a volume, as in 1.1 and 1.2.
	for _, end := range []func([]string) int{func([]string) int { return 0 }, func(p []string) int { return len(p) - 1 }} {
		differs := func(p []string) bool {
			return len(p) < 2 || p[end(p)][0] <= '9' && len(p[end(p)]) < 4 || !strings.EqualFold(p[end(p)], parts[0][end(parts[0])])
		}
		for len(files) > 1 && !slices.ContainsFunc(parts, differs) {
			for i, p := range parts {
				parts[i] = slices.Delete(p, end(p), end(p)+1)
			}
		}
	}
	names := make([]fileName, len(files))
	for i := range files {
		var numbers, words []string
		for _, part := range parts[i] {
			if part[0] <= '9' {
				numbers = append(numbers, cmp.Or(strings.ToUpper(strings.TrimLeft(part, "0")), "0"))
			} else {
				words = append(words, part)
			}
		}
		names[i] = fileName{strings.Join(numbers, "."), strings.Join(words, " ")}
	}
	return names
}
