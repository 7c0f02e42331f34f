package data

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"zhengming/pipeline/hanzi"
	"zhengming/pipeline/text"
)

// rulings are the verdicts that overrule what the models found. They are applied on
// reading, so that withdrawing one brings back what it hid.
type rulings struct {
	rejected  map[int64]bool
	types     map[int64]text.TermType
	spellings map[termWording]bool
}

func (tx *Tx) rulingsOn(mentions []storedMention) (rulings, error) {
	r := rulings{map[int64]bool{}, map[int64]text.TermType{}, map[termWording]bool{}}
	terms := map[int64]bool{}
	for _, m := range mentions {
		terms[m.TermID] = true
	}
	if len(terms) == 0 {
		return r, nil
	}
	verdicts, err := scan(tx.orm.Raw(`
		SELECT v.aspect, v.id, v.value FROM json_each(?1) t CROSS JOIN verdicts v ON v.aspect IN (?2, ?3) AND v.id = t.value WHERE v.value != ''
		UNION ALL
		SELECT v.aspect, s.term_id, s.wording FROM json_each(?1) t CROSS JOIN spellings s ON s.term_id = t.value
		CROSS JOIN verdicts v ON v.aspect = ?4 AND v.id = s.rendering_id WHERE v.value = ?5`,
		jsonIDs(slices.Collect(maps.Keys(terms))), TermState, TermType, RenderingState, Rejected), verdictFields)
	for _, v := range verdicts {
		switch v.On {
		case TermState:
			r.rejected[v.ID] = State(v.Value) == Rejected
		case TermType:
			r.types[v.ID] = text.TermType(v.Value)
		default:
			r.spellings[termWording{v.ID, v.Value}] = true
		}
	}
	return r, err
}

// jsonIDs passes any number of IDs as one parameter, for json_each.
func jsonIDs(ids []int64) string {
	encoded, _ := json.Marshal(append([]int64{}, ids...)) // numbers always encode
	return string(encoded)
}

// apply changes a stored mention as the verdicts say. What a user decided about the
// mention itself outranks them.
func (r rulings) apply(m *Mention) (stands, changed bool) {
	if r.rejected[m.TermID] && !m.Decided() {
		return false, true
	}
	if termType := r.types[m.TermID]; termType != "" && termType != m.Type && !m.Confirmed {
		m.Type, changed = termType, true
	}
	for i, p := range m.Pairings {
		if !p.Confirmed && r.spellings[termWording{m.TermID, p.Rendering}] {
			m.Pairings[i].Pairing, changed = text.Pairing{Score: p.Score}, true
		}
	}
	return true, changed
}

// noteOverruled records the terms for which the models' own findings go with these mentions.
func (tx *Tx) noteOverruled(chapterID int64, mentions []storedMention) error {
	rules, err := tx.rulingsOn(mentions)
	if err != nil {
		return err
	}
	var terms []int64
	for _, m := range mentions {
		if _, changed := rules.apply(&m.Mention); changed {
			terms = append(terms, m.TermID)
		}
	}
	return tx.markOverruled(chapterID, terms)
}

// noteSteered does the same for a chapter that is stored whole. A run heeds
// the verdicts, so it may never have proposed what they rule out.
func (tx *Tx) noteSteered(chapter Chapter) error {
	ruled, err := scan(tx.orm.Raw(`
		SELECT t.id, t.key FROM verdicts v CROSS JOIN terms t ON t.id = v.id WHERE v.aspect = ?1 AND v.value = ?2 OR v.aspect = ?3 AND v.value != ''
		UNION
		SELECT t.id, t.key FROM verdicts v CROSS JOIN renderings r ON r.id = v.id CROSS JOIN terms t ON t.id = r.term_id WHERE v.aspect = ?4 AND v.value = ?2`,
		TermState, Rejected, TermType, RenderingState), func(t *termWording) []any { return []any{&t.term, &t.wording} })
	if len(ruled) == 0 {
		return err
	}
	source, err := tx.Document(chapter.DocumentID)
	if err != nil {
		return err
	}
	folded, characters := hanzi.FoldString(source.Plain(source.Whole()).Text), charactersOf(source.Text)
	var terms []int64
	for _, t := range ruled {
		if characters.spell(t.wording) && strings.Contains(folded, t.wording) {
			terms = append(terms, t.term)
		}
	}
	return tx.markOverruled(chapter.ID, terms)
}

func (tx *Tx) markOverruled(chapterID int64, termIDs []int64) error {
	if len(termIDs) == 0 {
		return nil
	}
	return tx.orm.Exec("INSERT OR IGNORE INTO overruled SELECT value, ? FROM json_each(?)", chapterID, jsonIDs(termIDs)).Error
}

// rerunOverruled queues the chapters that lost findings to verdicts on the terms, now
// withdrawn, and restarts the runs under way, which began with those verdicts.
func (tx *Tx) rerunOverruled(termIDs []int64) error {
	if len(termIDs) == 0 {
		return nil
	}
	const overruled = "FROM overruled WHERE term_id IN (SELECT value FROM json_each(?1)) AND chapter_id IN (SELECT id FROM live_chapters)"
	chapters, err := all[Chapter](tx.orm.Raw("SELECT * FROM chapters WHERE id IN (SELECT chapter_id "+overruled+
		" UNION SELECT chapter_id FROM runs WHERE state = ?2)", jsonIDs(termIDs), Running))
	if err != nil {
		return err
	}
	for _, chapter := range chapters {
		if _, err := tx.QueueRun(chapter, false); err != nil {
			return err
		}
	}
	return tx.orm.Exec("DELETE "+overruled, jsonIDs(termIDs)).Error
}
