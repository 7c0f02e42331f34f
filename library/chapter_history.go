package library

import (
	"context"
	"encoding/json"

	"zhengming/data"
)

// historyPage is how many decisions a page of a chapter's history holds.
const historyPage = 200

// ChapterDecisions is a page of what everyone has decided about a chapter, newest first.
type ChapterDecisions struct {
	ChapterInfo
	Decisions []PlacedDecision
	// Older is the ID to ask for the next page with, or 0.
	Older int64
}

// PlacedDecision is a decision with where it was made.
type PlacedDecision struct {
	data.Decision
	At Place
}

// ChapterDecisions returns the decisions that stand and are older than the given one,
// or the latest if that is 0.
func (l *Library) ChapterDecisions(ctx context.Context, chapterID, before int64) (ChapterDecisions, error) {
	return data.Get(ctx, l.db, func(tx *data.Tx) (page ChapterDecisions, err error) {
		if page.ChapterInfo, err = chapterInfo(tx, chapterID); err != nil {
			return page, err
		}
		decisions, err := tx.ChapterDecisions(chapterID, before, historyPage+1)
		if len(decisions) > historyPage {
			decisions, page.Older = decisions[:historyPage], decisions[historyPage-1].ID
		}
		for _, decision := range decisions {
			var after passage
			if err := json.Unmarshal([]byte(decision.After), &after); err != nil {
				return page, err
			}
			after.At.Revision = after.Revision
			page.Decisions = append(page.Decisions, PlacedDecision{decision, after.At})
		}
		return page, err
	})
}
