package library

import (
	"slices"

	"zhengming/data"
	"zhengming/pipeline/ingest"
	"zhengming/pipeline/text"
)

// addTo gives a stored chapter those of the imported translations that are of its text and
// that it lacks. It returns the ones that need a chapter of their own.
func (im *importer) addTo(stored data.Chapter, imported ingest.Chapter) (left []ingest.Translation, err error) {
	source, err := im.tx.Document(stored.DocumentID)
	if err != nil {
		return nil, err
	}
	had, err := storedPairs(im.tx, stored, source)
	if err != nil {
		return nil, err
	}
	added := false
	for _, t := range imported.Translations {
		pairs := pairsOf(t.Translator, imported.Source, t.Translation)
		if slices.ContainsFunc(had, func(other []string) bool { return slices.Equal(pairs, other) }) {
			im.Skipped++
		} else if links := moveLinks(t.Links, imported.Source, source); links == nil {
			left = append(left, t)
		} else {
			t.Links, added = links, true
			if err := addTranslation(im.tx, stored, source, im.translation(t)); err != nil {
				return nil, err
			}
		}
	}
	if added {
		run, err := im.tx.QueueRun(stored, false)
		im.Runs = append(im.Runs, run)
		return left, err
	}
	return left, nil
}

func storedPairs(tx *data.Tx, chapter data.Chapter, source *text.Document) (all [][]string, err error) {
	translations, err := tx.Translations(chapter.ID)
	if err != nil {
		return nil, err
	}
	for _, t := range translations {
		translation, _, err := storedTranslation(tx, t)
		if err != nil {
			return nil, err
		}
		all = append(all, pairsOf(t.Translator, source, translation))
	}
	return all, nil
}

// pairsOf is what every format keeps of a translation: whose it is, and the words of its paired links.
func pairsOf(translator string, source *text.Document, t text.Translation) []string {
	pairs := []string{translator}
	for _, link := range t.Links {
		if from, to := source.Plain(link.Source).Text, t.Plain(link.Target).Text; from != "" && to != "" {
			pairs = append(pairs, from, to)
		}
	}
	return pairs
}

// moveLinks carries links over to another copy of their source. It returns nil if that reads
// otherwise, or has no sentence break where a link needs one.
func moveLinks(links []text.Link, from, to *text.Document) []text.Link {
	was, is := from.Plain(from.Whole()), to.Plain(to.Whole())
	if was.Text != is.Text {
		return nil
	}
	starts := map[int]int{len(is.Text): len(to.Text)} // by offset in the text as it reads
	for _, sentence := range slices.Backward(to.Sentences) {
		if at := is.Find(sentence.Span).Start; at < len(is.Text) {
			starts[at] = sentence.Start
		}
	}
	var moved []text.Link
	at := 0
	for _, link := range links {
		end, ok := starts[was.Find(text.Span{Start: link.Source.End, End: len(from.Text)}).Start]
		if !ok {
			return nil
		}
		if link.Source = (text.Span{Start: at, End: end}); !link.Source.Empty() || !link.Target.Empty() {
			moved = append(moved, link)
		}
		at = end
	}
	return moved
}
