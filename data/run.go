package data

import (
	"time"

	"gorm.io/gorm"
)

// RunState is where a run stands.
type RunState string

// The states of a run.
const (
	Queued    RunState = "queued"
	Running   RunState = "running"
	Done      RunState = "done"
	Failed    RunState = "failed"
	Cancelled RunState = "cancelled"
)

// Active reports whether the run is still to finish.
func (s RunState) Active() bool { return s == Queued || s == Running }

// Run is one pass of the pipeline over a chapter.
type Run struct {
	ID        int64
	ChapterID int64
	State     RunState
	// Realign has every translation aligned again, and not only the new ones.
	Realign bool
	// Size is the source's length in bytes.
	Size int
	// Attempts counts the starts that ended neither in a result nor in a clean stop.
	Attempts int
	// Claim rises each time that a worker takes the run. Only the latest may finish it.
	Claim int
	// SeenAt is when its worker last showed that it was alive, in Unix seconds.
	SeenAt int64
	// Reason says why the run failed.
	Reason    string
	CreatedAt time.Time
}

// Run returns one run of a chapter that the user may see.
func (tx *Tx) Run(id int64) (Run, error) {
	return one[Run](tx.orm.Where("id = ? AND EXISTS (?)", id, tx.chapters().Select("1").Where("id = runs.chapter_id")), "run")
}

// LastRun returns a chapter's latest run.
func (tx *Tx) LastRun(chapterID int64) (Run, error) {
	return one[Run](tx.orm.Where("chapter_id = ?", chapterID).Order("id DESC"), "run")
}

// ActiveRuns counts the runs that are queued or running.
func (tx *Tx) ActiveRuns() (int, error) {
	var n int64
	err := tx.activeRuns().Count(&n).Error
	return int(n), err
}

// QueueRun returns the chapter's unfinished run, adding one if there is none.
// A run that is under way sees that its chapter has changed, and starts again.
func (tx *Tx) QueueRun(chapter Chapter, realign bool) (Run, error) {
	if err := tx.TouchChapter(chapter.ID); err != nil {
		return Run{}, err
	}
	active, err := all[Run](tx.activeRuns().Where("chapter_id = ?", chapter.ID))
	if err != nil {
		return Run{}, err
	}
	run := Run{ChapterID: chapter.ID, State: Queued}
	if len(active) > 0 {
		run = active[0]
	}
	run.Realign = run.Realign || realign
	if err := tx.orm.Raw("SELECT size FROM documents WHERE id = ?", chapter.DocumentID).Scan(&run.Size).Error; err != nil {
		return Run{}, err
	}
	err = tx.orm.Save(&run).Error
	return run, err
}

func (tx *Tx) activeRuns() *gorm.DB {
	return tx.orm.Model(&Run{}).Where("state IN ?", []RunState{Queued, Running})
}

// NextRun returns the oldest run of at most maxSize that is queued, or whose worker
// has not been seen since the given time.
func (tx *Tx) NextRun(maxSize int, deadSince time.Time) (run Run, found bool, err error) {
	runs, err := all[Run](tx.activeRuns().Where("size <= ? AND (state = ? OR seen_at < ?)", maxSize, Queued, deadSince.Unix()).Order("id").Limit(1))
	if len(runs) == 0 {
		return Run{}, false, err
	}
	return runs[0], true, nil
}

// SaveRun stores a run that was read in the same transaction.
func (tx *Tx) SaveRun(run Run) error { return tx.orm.Save(&run).Error }

// RequeueRunning puts back the runs that a stopped server left unfinished.
func (tx *Tx) RequeueRunning() error {
	return tx.orm.Model(&Run{}).Where("state = ?", Running).Update("state", Queued).Error
}

// CancelHiddenRuns cancels the runs of chapters that are in the bin.
func (tx *Tx) CancelHiddenRuns() error {
	return tx.activeRuns().Where("NOT EXISTS (SELECT 1 FROM live_chapters WHERE id = runs.chapter_id)").Update("state", Cancelled).Error
}
