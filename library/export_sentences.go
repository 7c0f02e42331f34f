package library

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"sort"
	"strconv"

	"zhengming/data"
	"zhengming/pipeline/export"
	"zhengming/pipeline/text"
)

// ExportSentences writes the selected links, a translation at a time. It holds no
// transaction while it writes, so a slow reader delays nobody.
func (l *Library) ExportSentences(ctx context.Context, w io.Writer, format export.Format, s Selection) (export.Report, error) {
	plan, err := inGlossary(ctx, l, func(tx *data.Tx, g *data.Glossary) (*sentenceExport, error) { return planSentences(tx, g, format, s) })
	if err != nil {
		return export.Report{}, err
	}
	return export.Sentences(w, format, func(yield func(export.Row, error) bool) {
		for _, t := range plan.translations {
			rows, err := data.Get(ctx, l.db, func(tx *data.Tx) ([]export.Row, error) { return plan.rows(tx, t) })
			if err != nil {
				yield(export.Row{}, err)
				return
			}
			for _, row := range rows {
				if !yield(row, nil) {
					return
				}
			}
		}
	}, export.Options{Title: plan.title})
}

type sentenceExport struct {
	title        string
	translations []*data.Shelved
	// origins are by translation.
	origins map[int64]export.Origin
	// terms, unless it is nil, has those of which a link must have one.
	terms             map[int64]bool
	confirmed, marked bool
}

func planSentences(tx *data.Tx, g *data.Glossary, format export.Format, s Selection) (plan *sentenceExport, err error) {
	plan = &sentenceExport{translations: g.TranslationsIn(s.Filter), confirmed: s.Confirmed, marked: format == export.TEI}
	if plan.title, err = placeTitle(tx, s.Filter); err != nil {
		return nil, err
	}
	if s.Langs == nil && format == export.TMX && slices.ContainsFunc(plan.translations, func(t *data.Shelved) bool { return t.Lang == text.English }) {
		s.Langs = []text.Lang{text.English}
	}
	plan.translations = slices.DeleteFunc(plan.translations, func(t *data.Shelved) bool { return s.Langs != nil && !slices.Contains(s.Langs, t.Lang) })
	plan.origins = originsOf(plan.translations)
	if s.Query != "" || s.Type != "" || s.State != "" {
		ids, err := g.Search(s.Filter)
		plan.terms = make(map[int64]bool, len(ids))
		for _, id := range ids {
			plan.terms[id] = true
		}
		return plan, err
	}
	return plan, nil
}

// originsOf numbers the chapters, and the translations of one, that share a name, or an import would run them together.
func originsOf(translations []*data.Shelved) map[int64]export.Origin {
	origins, chapters, taken := map[int64]export.Origin{}, map[int64]string{}, map[string]int{}
	distinct := func(scope, name string) string {
		if taken[scope+"\x00"+name]++; taken[scope+"\x00"+name] > 1 {
			return fmt.Sprintf("%s (%d)", cmp.Or(name, data.Translation{}.Name()), taken[scope+"\x00"+name])
		}
		return name
	}
	for _, t := range translations {
		if chapters[t.ChapterID] == "" {
			chapters[t.ChapterID] = distinct("work "+t.Chapter.Work.Title, joinChapterName(t.Chapter.Chapter))
		}
		origins[t.ID] = export.Origin{
			Work: t.Chapter.Work.Title, Chapter: chapters[t.ChapterID], Translator: distinct(fmt.Sprint(t.ChapterID, t.Lang), t.Translator),
		}
	}
	return origins
}

func (e *sentenceExport) rows(tx *data.Tx, t *data.Shelved) (rows []export.Row, err error) {
	aligned := export.Aligned{Origin: e.origins[t.ID]}
	if aligned.Source, err = tx.Document(t.Chapter.DocumentID); err != nil {
		return nil, err
	}
	var links []data.Link
	if aligned.Translation, links, err = storedTranslation(tx, t.Translation); err != nil {
		return nil, err
	}
	var mentions []data.Mention
	if e.marked || e.terms != nil {
		if mentions, err = tx.Mentions(t.ChapterID, data.Everywhere()); err != nil {
			return nil, err
		}
	}
	for _, m := range mentions {
		var pairing text.Pairing
		if i := slices.IndexFunc(m.Pairings, func(p data.Pairing) bool { return p.TranslationID == t.ID }); i >= 0 {
			pairing = m.Pairings[i].Pairing
		}
		aligned.Mentions, aligned.Pairings = append(aligned.Mentions, m.Mention), append(aligned.Pairings, pairing)
	}
	cite := citer(t, aligned.Source, aligned.Translation.Document)
	for row := range aligned.Each() {
		link := links[0]
		if links = links[1:]; (link.Confirmed || !e.confirmed) && e.wants(mentions, link.Source) {
			row.Confirmed, row.Citation = link.Confirmed, cite(link.Link, row.Paragraph)
			rows = append(rows, row)
		}
	}
	return rows, nil
}

func (e *sentenceExport) wants(mentions []data.Mention, source text.Span) bool {
	from := func(offset int) int {
		return sort.Search(len(mentions), func(i int) bool { return mentions[i].Start >= offset })
	}
	return e.terms == nil || slices.ContainsFunc(mentions[from(source.Start):from(source.End)], func(m data.Mention) bool { return e.terms[m.TermID] })
}

// citer is citeLink for every link of a book in turn, which cannot afford to search the whole for each.
func citer(t *data.Shelved, source, target *text.Document) func(link text.Link, paragraph int) string {
	has := func(doc *text.Document, kind text.AsideKind) bool {
		return slices.ContainsFunc(doc.Asides, func(a text.Aside) bool { return a.Kind == kind })
	}
	numbered, paged := has(source, text.SectionNumber), has(target, text.PageNumber)
	return func(link text.Link, paragraph int) string {
		section, translation := "", t.Name()
		if numbered {
			section = source.LabelAt(text.SectionNumber, link.Source.Start)
		}
		if paged {
			translation = citeTranslation(t.Translation, target, link.Target.Start)
		}
		return citeSection(*t.Chapter.Work, t.Chapter.Chapter, cmp.Or(section, strconv.Itoa(paragraph))) + "; " + translation
	}
}

// storedTranslation returns a translation as the pipeline has it, and its links as they are stored.
func storedTranslation(tx *data.Tx, t data.Translation) (translation text.Translation, links []data.Link, err error) {
	if translation.Document, err = tx.Document(t.DocumentID); err != nil {
		return translation, nil, err
	}
	links, err = tx.Links(t.ID, data.Everywhere())
	for _, link := range links {
		translation.Links = append(translation.Links, link.Link)
	}
	return translation, links, err
}
