package data

import "zhengming/pipeline/hanzi"

// Term is a Chinese name, place, office or title. Its traditional and simplified
// spellings are one term.
type Term struct {
	ID int64
	// Key is Form folded. Two terms may share it: 范 and 範.
	Key  string
	Form string
	// Traditional is set once the term has been seen in a traditional text.
	Traditional bool
}

// termIDs finds or makes the term for each written form among the mentions.
func (tx *Tx) termIDs(chapter Chapter, mentions []Mention) (map[string]int64, error) {
	if len(mentions) == 0 {
		return nil, nil
	}
	source, err := tx.Document(chapter.DocumentID)
	if err != nil {
		return nil, err
	}
	traditional := hanzi.Traditional(source.Text)
	ids := map[string]int64{}
	for _, m := range mentions {
		if _, seen := ids[m.Term]; seen {
			continue
		}
		if ids[m.Term], err = tx.termID(hanzi.Written{Term: m.Term, Traditional: traditional}); err != nil {
			return nil, err
		}
	}
	return ids, nil
}

func (tx *Tx) termID(written hanzi.Written) (int64, error) {
	term := Term{Key: hanzi.FoldString(written.Term), Form: written.Term, Traditional: written.Traditional}
	candidates, err := all[Term](tx.orm.Where("key = ?", term.Key).Order("id"))
	if err != nil {
		return 0, err
	}
	for _, c := range candidates {
		if !hanzi.SameTerm(written, hanzi.Written{Term: c.Form, Traditional: c.Traditional}) {
			continue
		}
		if c.Traditional || !written.Traditional {
			return c.ID, nil
		}
		term.ID = c.ID
		break
	}
	err = tx.orm.Save(&term).Error
	return term.ID, err
}
