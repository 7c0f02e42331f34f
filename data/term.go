package data

import (
	"encoding/json"
	"strings"

	"zhengming/pipeline/hanzi"
	"zhengming/pipeline/roman"
	"zhengming/pipeline/text"
)

// Vocabulary finds the IDs of terms and of their renderings, adding those that are new.
// It lasts for one writing transaction.
type Vocabulary struct {
	statements
	// terms are by key, oldest first. Two may share one: 范 and 範.
	terms      map[string][]*storedTerm
	forms      map[hanzi.Written]FormID
	renderings map[termWording]int64
	spellings  map[termWording]SpellingID
}

// FormID names a written form and its term. A term's traditional and simplified
// spellings are two forms of it.
type FormID struct{ Term, Form int64 }

// SpellingID names a wording and the rendering that it is a spelling of.
type SpellingID struct{ Rendering, Spelling int64 }

type storedTerm struct {
	id int64
	hanzi.Written
}

type termWording struct {
	term    int64
	wording string
}

// Vocabulary returns the library's vocabulary, to add to.
func (tx *Tx) Vocabulary() *Vocabulary {
	return &Vocabulary{statements: tx.statements(), terms: map[string][]*storedTerm{}, forms: map[hanzi.Written]FormID{},
		renderings: map[termWording]int64{}, spellings: map[termWording]SpellingID{}}
}

// Expect reads what there is of many terms at once, which Form would do one by one.
func (v *Vocabulary) Expect(written ...string) error {
	var keys []string
	for _, term := range written {
		key := hanzi.FoldString(term)
		if _, read := v.terms[key]; !read {
			keys, v.terms[key] = append(keys, key), nil
		}
	}
	if len(keys) == 0 {
		return nil
	}
	encoded, err := json.Marshal(keys)
	if err != nil {
		return err
	}
	if err := v.readForms(string(encoded)); err != nil {
		return err
	}
	return v.readSpellings(string(encoded))
}

const termsWithKeys = " FROM json_each(?) k CROSS JOIN terms t ON t.key = k.value "

func (v *Vocabulary) readForms(keys string) error {
	type row struct {
		term   storedTerm
		formID int64
		form   hanzi.Written
	}
	rows, err := scan(v.tx.orm.Raw("SELECT t.id, t.form, t.traditional, f.id, f.written, f.traditional"+termsWithKeys+"CROSS JOIN forms f ON f.term_id = t.id ORDER BY t.id", keys),
		func(r *row) []any {
			return []any{&r.term.id, &r.term.Term, &r.term.Traditional, &r.formID, &r.form.Term, &r.form.Traditional}
		})
	for i, r := range rows {
		if key := hanzi.FoldString(r.term.Term); i == 0 || rows[i-1].term.id != r.term.id {
			v.terms[key] = append(v.terms[key], &r.term)
		}
		v.forms[r.form] = FormID{r.term.id, r.formID}
	}
	return err
}

func (v *Vocabulary) readSpellings(keys string) error {
	type row struct {
		termWording
		SpellingID
		key string
	}
	rows, err := scan(v.tx.orm.Raw("SELECT t.id, s.wording, r.id, s.id, r.key"+termsWithKeys+
		"CROSS JOIN spellings s ON s.term_id = t.id CROSS JOIN renderings r ON r.id = s.rendering_id", keys),
		func(r *row) []any { return []any{&r.term, &r.wording, &r.Rendering, &r.Spelling, &r.key} })
	for _, r := range rows {
		v.spellings[r.termWording], v.renderings[termWording{r.term, r.key}] = r.SpellingID, r.Rendering
	}
	return err
}

// Form finds or adds a written form. The type, which may be empty, is for a term that is new.
func (v *Vocabulary) Form(written hanzi.Written, termType text.TermType) (id FormID, err error) {
	if _, known := v.forms[written]; !known {
		err = v.Expect(written.Term)
	}
	if id, known := v.forms[written]; known || err != nil {
		return id, err
	}
	if id.Term, err = v.term(written, termType); err != nil {
		return id, err
	}
	id.Form, err = v.add("INSERT INTO forms (term_id, written, traditional) VALUES (?, ?, ?)", id.Term, written.Term, written.Traditional)
	v.forms[written] = id
	return id, err
}

func (v *Vocabulary) term(written hanzi.Written, termType text.TermType) (id int64, err error) {
	key := hanzi.FoldString(written.Term)
	for _, term := range v.terms[key] {
		if !hanzi.SameTerm(written, term.Written) {
			continue
		}
		if written.Traditional && !term.Traditional {
			term.Written = written
			_, err = v.add("UPDATE terms SET form = ?, traditional = 1 WHERE id = ?", written.Term, term.id)
		}
		return term.id, err
	}
	id, err = v.add("INSERT INTO terms (key, form, traditional, type, romanised) VALUES (?, ?, ?, ?, ?)",
		key, written.Term, written.Traditional, string(termType), strings.Join(roman.Keys(written.Term), " "))
	v.terms[key] = append(v.terms[key], &storedTerm{id, written})
	return id, err
}

// Spelling finds or adds a wording for a term that Form gave, which is written so.
func (v *Vocabulary) Spelling(termID int64, written, wording string) (id SpellingID, err error) {
	if id, ok := v.spellings[termWording{termID, wording}]; ok || wording == "" {
		return id, nil
	}
	key := termWording{termID, roman.RenderingKey(written, singular(wording))}
	if id.Rendering = v.renderings[key]; id.Rendering == 0 {
		if id.Rendering, err = v.add("INSERT INTO renderings (term_id, key) VALUES (?, ?)", termID, key.wording); err != nil {
			return id, err
		}
	}
	id.Spelling, err = v.add("INSERT INTO spellings (term_id, rendering_id, wording) VALUES (?, ?, ?)", termID, id.Rendering, wording)
	v.spellings[termWording{termID, wording}], v.renderings[key] = id, id.Rendering
	return id, err
}

// singular takes the ending from each word that looks plural. Chinese has no plural, so
// "ministers of War" is no other choice than "minister of War". The result is only a key.
func singular(wording string) string {
	words := strings.Fields(strings.ToLower(wording))
	for i, word := range words {
		switch stem := strings.TrimSuffix(word, "s"); {
		case len(word) < 4 || stem == word || strings.HasSuffix(stem, "s"):
		case strings.HasSuffix(stem, "ie"):
			words[i] = strings.TrimSuffix(stem, "ie") + "y"
		case strings.HasSuffix(stem, "sse"), strings.HasSuffix(stem, "che"), strings.HasSuffix(stem, "she"):
			words[i] = strings.TrimSuffix(stem, "e")
		default:
			words[i] = stem
		}
	}
	return strings.Join(words, " ")
}
