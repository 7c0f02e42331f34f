package data

import (
	"database/sql"
	"slices"
	"strings"
	"unicode/utf8"

	"zhengming/pipeline/hanzi"
	"zhengming/pipeline/text"
)

// KnownTerms returns what users have said about the terms that a chapter may have, as
// evidence for a run on it. It costs what there is of that, whatever the library's size.
//
// Rejections hold everywhere. So does a term of two characters or more that a user
// added, or confirmed in the reader in this work. The rest are hints.
func (tx *Tx) KnownTerms(chapter Chapter) ([]text.KnownTerm, error) {
	known, err := scan(tx.orm.Raw(`
		SELECT k.term, coalesce(nullif(typed.value, ''), k.type), k.rendering, k.rejected, min(k.hint) FROM (
			SELECT m.term_id, m.written AS term, m.type, '' AS rendering, 0 AS rejected, c.work_id != @work AS hint
			FROM mentions m INDEXED BY mentions_decided CROSS JOIN live_chapters c ON c.id = m.chapter_id WHERE m.decided AND m.confirmed
		UNION ALL
			SELECT m.term_id, m.written, m.type, p.rendering, 0, 1
			FROM mentions m INDEXED BY mentions_decided `+joinPairings+` CROSS JOIN live_translations t ON t.id = p.translation_id
			WHERE m.decided AND p.confirmed AND p.rendering != '' AND t.lang = 'en'
		UNION ALL
			SELECT t.id, t.form, '', '', v.value = 'rejected', v.value != 'rejected'
			FROM verdicts v CROSS JOIN terms t ON t.id = v.id WHERE v.aspect IN ('term state', 'term type') AND v.value != ''
		UNION ALL
			SELECT t.id, t.form, '', '', 0, NOT EXISTS (SELECT 1 FROM verdicts WHERE aspect = 'term state' AND id = t.id AND value = 'confirmed')
			FROM verdicts v CROSS JOIN terms t ON t.id = v.id WHERE v.aspect = 'term added' AND v.value != ''
		UNION ALL
			SELECT t.id, t.form, '', s.wording, v.value = 'rejected', v.value != 'rejected'
			FROM verdicts v CROSS JOIN renderings r ON r.id = v.id CROSS JOIN terms t ON t.id = r.term_id
			CROSS JOIN spellings s ON s.term_id = t.id AND s.rendering_id = r.id
			WHERE v.aspect IN ('rendering state', 'rendering added') AND v.value != ''
			AND (v.value = 'rejected' OR NOT EXISTS (SELECT 1 FROM verdicts WHERE aspect = 'rendering state' AND id = r.id AND value = 'rejected'))
		) k
		LEFT JOIN verdicts typed ON typed.aspect = 'term type' AND typed.id = k.term_id
		WHERE k.rejected OR NOT EXISTS (SELECT 1 FROM verdicts WHERE aspect = 'term state' AND id = k.term_id AND value = 'rejected')
		GROUP BY 1, 2, 3, 4`, sql.Named("work", chapter.WorkID)),
		func(k *text.KnownTerm) []any {
			return []any{&k.Term, (*string)(&k.Type), &k.Rendering, &k.Rejected, &k.Hint}
		})
	if len(known) == 0 {
		return nil, err
	}
	source, err := tx.Document(chapter.DocumentID)
	if err != nil {
		return nil, err
	}
	present := map[rune]bool{}
	for _, r := range source.Text {
		present[hanzi.Fold(r)] = true
	}
	known = slices.DeleteFunc(known, func(k text.KnownTerm) bool {
		return strings.ContainsFunc(k.Term, func(r rune) bool { return !present[hanzi.Fold(r)] })
	})
	for i, k := range known {
		known[i].Hint = k.Hint || !k.Rejected && utf8.RuneCountInString(k.Term) == 1
	}
	return known, nil
}
