package data

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"zhengming/pipeline/hanzi"
	"zhengming/pipeline/text"
)

// KnownTerms returns what users have said about the terms that a chapter may have, as
// evidence for a run on it.
//
// Rejections hold everywhere. So does a term of two characters or more that a user
// added, or confirmed in the reader in this work. The rest are hints.
func (tx *Tx) KnownTerms(chapter Chapter) ([]text.KnownTerm, error) {
	vouched, err := tx.vouchedMentions(chapter.WorkID)
	if err != nil {
		return nil, err
	}
	c, err := tx.catalogOfVerdicts()
	if err != nil || len(vouched) == 0 && c == nil {
		return nil, err
	}
	source, err := tx.Document(chapter.DocumentID)
	if err != nil {
		return nil, err
	}
	mayHave := charactersOf(source.Text).spell
	var known []text.KnownTerm
	for _, v := range vouched {
		if c != nil && v.termID < int64(len(c.terms)) {
			if c.terms[v.termID].rejected {
				continue
			}
			v.Type = cmp.Or(c.terms[v.termID].termType, v.Type)
		}
		if mayHave(v.Term) {
			known = append(known, v.KnownTerm)
		}
	}
	if c != nil {
		known = slices.Concat(known, c.knownTerms(mayHave))
	}
	for i, k := range known {
		known[i].Hint = k.Hint || !k.Rejected && utf8.RuneCountInString(k.Term) == 1
	}
	return known, nil
}

type vouchedTerm struct {
	termID int64
	text.KnownTerm
}

// vouchedMentions returns the terms and English renderings that users confirmed place by place.
func (tx *Tx) vouchedMentions(workID int64) ([]vouchedTerm, error) {
	return scan(tx.orm.Raw(`
		SELECT m.term_id, m.written, m.type, '', min(c.work_id != ?)
		FROM mentions m INDEXED BY mentions_decided CROSS JOIN live_chapters c ON c.id = m.chapter_id
		WHERE m.decided AND m.confirmed GROUP BY 1, 2, 3
		UNION ALL
		SELECT DISTINCT m.term_id, m.written, m.type, p.rendering, 1
		FROM mentions m INDEXED BY mentions_decided `+joinPairings+` CROSS JOIN live_translations t ON t.id = p.translation_id
		WHERE m.decided AND p.confirmed AND p.rendering != '' AND t.lang = 'en'`, workID),
		func(v *vouchedTerm) []any {
			return []any{&v.termID, &v.Term, (*string)(&v.Type), &v.Rendering, &v.Hint}
		})
}

// catalogOfVerdicts returns a catalog with all the verdicts, though its tallies may be old, or nil if there are none.
func (tx *Tx) catalogOfVerdicts() (*catalog, error) {
	var latest int64
	if err := tx.orm.Raw("SELECT coalesce(max(stamp), 0) FROM verdicts").Row().Scan(&latest); err != nil || latest == 0 {
		return nil, err
	}
	return tx.catalogSince(latest)
}

// knownTerms returns the verdicts on the terms that pass a test.
func (c *catalog) knownTerms(wanted func(term string) bool) (known []text.KnownTerm) {
	about := func(term *catalogTerm) text.KnownTerm {
		return text.KnownTerm{Term: c.forms[term.firstForm].Term, Type: term.termType}
	}
	for id := range c.terms {
		if term := &c.terms[id]; (term.state != "" || term.termType != "" || term.added) && wanted(term.key) {
			k := about(term)
			k.Rejected, k.Hint = term.rejected, !term.rejected && (!term.added || term.state != Confirmed)
			known = append(known, k)
		}
	}
	for _, s := range c.spellings {
		r := &c.renderings[s.rendering]
		if term := &c.terms[r.term]; (r.state != "" || r.added != 0) && !term.rejected && wanted(term.key) {
			k := about(term)
			k.Rendering, k.Rejected, k.Hint = s.wording, r.state == Rejected, r.state != Rejected
			known = append(known, k)
		}
	}
	return known
}

// characterSet holds folded characters by their low 16 bits, so it may hold a few too many.
type characterSet [1 << 16]bool

func charactersOf(s string) *characterSet {
	var set characterSet
	for _, r := range s {
		set[uint16(hanzi.Fold(r))] = true
	}
	return &set
}

// spell reports whether the set has all of a term's characters.
func (set *characterSet) spell(term string) bool {
	return !strings.ContainsFunc(term, func(r rune) bool { return !set[uint16(hanzi.Fold(r))] })
}
