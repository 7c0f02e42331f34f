package library

import (
	"context"
	"time"

	"zhengming/data"
)

// RunStatus is a run as its page shows it.
type RunStatus struct {
	data.Run
	Progress
	Work    data.Work
	Chapter data.Chapter
}

// RunStatus returns where a run stands.
func (l *Library) RunStatus(ctx context.Context, id int64) (RunStatus, error) {
	return data.Get(ctx, l.db, func(tx *data.Tx) (status RunStatus, err error) {
		if status.Run, err = tx.Run(id); err != nil {
			return status, err
		}
		if status.Progress = l.queue.progress(id); status.Stage == "" {
			status.Stage = "Waiting for its turn"
		}
		status.Work, status.Chapter, err = chapterInWork(tx, status.ChapterID)
		return status, err
	})
}

// WatchRun calls each with the run's status at once, and again whenever it changes,
// until the run has ended.
func (l *Library) WatchRun(ctx context.Context, id int64, each func(RunStatus) error) error {
	var last RunStatus
	for {
		changed := l.queue.next()
		status, err := l.RunStatus(ctx, id)
		if err == nil && (status.State != last.State || status.Progress != last.Progress) {
			err = each(status)
		}
		if last = status; err != nil || !status.State.Active() {
			return err
		}
		pause(ctx, changed, 100*time.Millisecond)
	}
}

// CancelRun stops a run. The chapter keeps its texts, and whatever an earlier run found.
func (l *Library) CancelRun(ctx context.Context, id int64) error {
	defer l.queue.announce()
	defer l.queue.stop(id)
	return l.db.Update(ctx, func(tx *data.Tx) error {
		run, err := tx.Run(id)
		if err != nil || !run.State.Active() {
			return err
		}
		run.State = data.Cancelled
		return tx.SaveRun(run)
	})
}

// Rerun queues a chapter for the whole pipeline again. Every decision is kept.
func (l *Library) Rerun(ctx context.Context, chapterID int64) (data.Run, error) {
	return l.requeue(ctx, chapterID, true)
}

// RetryRun queues again what a failed or cancelled run was to do.
func (l *Library) RetryRun(ctx context.Context, id int64) (data.Run, error) {
	status, err := l.RunStatus(ctx, id)
	if err != nil {
		return data.Run{}, err
	}
	return l.requeue(ctx, status.ChapterID, status.Realign)
}

func (l *Library) requeue(ctx context.Context, chapterID int64, realign bool) (run data.Run, err error) {
	err = l.queueRuns(ctx, func(tx *data.Tx) error {
		chapter, err := tx.Chapter(chapterID)
		if err != nil {
			return err
		}
		run, err = tx.QueueRun(chapter, realign)
		return err
	})
	return run, err
}
