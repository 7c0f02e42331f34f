package library

import (
	"strconv"
	"strings"

	"zhengming/data"
	"zhengming/pipeline/text"
)

// citeSource cites the place of an offset in a chapter, as in "Shiji 81.3".
func citeSource(work data.Work, chapter data.Chapter, source *text.Document, offset int) string {
	return citeSection(work, chapter, sectionAt(source, offset))
}

// sectionAt is the section's number, if the file numbers its sections, and else the paragraph's.
func sectionAt(source *text.Document, offset int) string {
	if section := source.LabelAt(text.SectionNumber, offset); section != "" {
		return section
	}
	return strconv.Itoa(source.ParagraphAt(offset))
}

func citeSection(work data.Work, chapter data.Chapter, section string) string {
	switch {
	case chapter.Number == "" && chapter.Title != "":
		return work.Title + ", " + chapter.Title + " " + section
	case chapter.Number == "", strings.HasPrefix(section, chapter.Number+"."):
		return work.Title + " " + section
	default:
		return work.Title + " " + chapter.Number + "." + section
	}
}

// citeTranslation cites the place of an offset in a translation, as in "Watson 1993, p. 12".
func citeTranslation(translation data.Translation, target *text.Document, offset int) string {
	if page := target.LabelAt(text.PageNumber, offset); page != "" {
		return translation.Name() + ", p. " + page
	}
	return translation.Name()
}

// citeLink cites both sides of a link: "Shiji 81.3; Watson 1993, p. 12".
func citeLink(work data.Work, chapter data.Chapter, source *text.Document, translation data.Translation, target *text.Document, link text.Link) string {
	return citeSource(work, chapter, source, link.Source.Start) + "; " + citeTranslation(translation, target, link.Target.Start)
}
