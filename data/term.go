package data

import (
	"strings"

	"zhengming/pipeline/hanzi"
	"zhengming/pipeline/roman"
	"zhengming/pipeline/text"
)

// Vocabulary finds the IDs of terms and of their renderings, adding those that are new.
// It lasts for one writing transaction.
type Vocabulary struct {
	statements
	forms     map[hanzi.Written]FormID
	spellings map[termWording]SpellingID
}

// FormID names a written form and its term. A term's traditional and simplified
// spellings are two forms of it.
type FormID struct{ Term, Form int64 }

// SpellingID names a wording and the rendering that it is a spelling of.
type SpellingID struct{ Rendering, Spelling int64 }

type termWording struct {
	term    int64
	wording string
}

// Vocabulary returns the library's vocabulary, to add to.
func (tx *Tx) Vocabulary() *Vocabulary {
	return &Vocabulary{statements: tx.statements(), forms: map[hanzi.Written]FormID{}, spellings: map[termWording]SpellingID{}}
}

// Form finds or adds a written form. The type, which may be empty, is for a term that is new.
func (v *Vocabulary) Form(written hanzi.Written, termType text.TermType) (id FormID, err error) {
	if id, ok := v.forms[written]; ok {
		return id, nil
	}
	found, err := v.find("SELECT term_id, id FROM forms WHERE written = ? AND traditional = ?", []any{written.Term, written.Traditional}, &id.Term, &id.Form)
	if err == nil && !found {
		if id.Term, err = v.term(written, termType); err == nil {
			id.Form, err = v.add("INSERT INTO forms (term_id, written, traditional) VALUES (?, ?, ?)", id.Term, written.Term, written.Traditional)
		}
	}
	v.forms[written] = id
	return id, err
}

// term finds or adds the term of a new form. Two terms may share a key: 范 and 範.
func (v *Vocabulary) term(written hanzi.Written, termType text.TermType) (int64, error) {
	key := hanzi.FoldString(written.Term)
	for id := int64(0); ; {
		var other hanzi.Written
		found, err := v.find("SELECT id, form, traditional FROM terms WHERE key = ? AND id > ? ORDER BY id LIMIT 1", []any{key, id}, &id, &other.Term, &other.Traditional)
		switch {
		case err != nil:
			return 0, err
		case !found:
			return v.add("INSERT INTO terms (key, form, traditional, type, romanised) VALUES (?, ?, ?, ?, ?)",
				key, written.Term, written.Traditional, string(termType), strings.Join(roman.Keys(written.Term), " "))
		case !hanzi.SameTerm(written, other):
		case written.Traditional && !other.Traditional:
			return id, v.tx.orm.Exec("UPDATE terms SET form = ?, traditional = 1 WHERE id = ?", written.Term, id).Error
		default:
			return id, nil
		}
	}
}

// Spelling finds or adds a wording for a term, which is written as given.
func (v *Vocabulary) Spelling(termID int64, written, wording string) (id SpellingID, err error) {
	if id, ok := v.spellings[termWording{termID, wording}]; ok || wording == "" {
		return id, nil
	}
	found, err := v.find("SELECT rendering_id, id FROM spellings WHERE term_id = ? AND wording = ?", []any{termID, wording}, &id.Rendering, &id.Spelling)
	if err == nil && !found {
		if id.Rendering, err = v.rendering(termID, roman.RenderingKey(written, singular(wording))); err == nil {
			id.Spelling, err = v.add("INSERT INTO spellings (term_id, rendering_id, wording) VALUES (?, ?, ?)", termID, id.Rendering, wording)
		}
	}
	v.spellings[termWording{termID, wording}] = id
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

func (v *Vocabulary) rendering(termID int64, key string) (id int64, err error) {
	if found, err := v.find("SELECT id FROM renderings WHERE term_id = ? AND key = ?", []any{termID, key}, &id); found || err != nil {
		return id, err
	}
	return v.add("INSERT INTO renderings (term_id, key) VALUES (?, ?)", termID, key)
}
