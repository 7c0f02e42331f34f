package library

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"runtime/debug"
	"sync"
	"time"

	"zhengming/data"
	"zhengming/pipeline/text"
	"zhengming/problem"
	"zhengming/web/auth"
)

const (
	// shortRun is the size in bytes, some 30,000 characters, up to which a run has a
	// worker to itself, so that a chapter never waits behind a book.
	shortRun = 100_000
	// maxAttempts is how often a run may die with its process before it counts as failed.
	maxAttempts = 3
	// A worker shows that it is alive every heartbeat. After silence, another takes its run.
	heartbeat = 5 * time.Second
	silence   = 12 * heartbeat
	// pollEvery is how soon a worker notices what another process has queued.
	pollEvery = time.Second
)

// Work restarts the runs that were interrupted, then carries out queued runs until
// ctx ends. It is for the server; a command calls Finish.
func (l *Library) Work(ctx context.Context) {
	ctx = auth.AsOwner(ctx)
	if err := l.db.Update(ctx, (*data.Tx).RequeueRunning); err != nil && ctx.Err() == nil {
		slog.Error("interrupted runs were not restarted", "error", err)
	}
	l.workers(ctx)
}

func (l *Library) workers(ctx context.Context) {
	var workers sync.WaitGroup
	for _, maxSize := range []int{shortRun, math.MaxInt} {
		workers.Go(func() {
			for ctx.Err() == nil {
				changed := l.queue.next()
				if !l.takeRun(ctx, maxSize) {
					pause(ctx, changed, pollEvery)
				}
			}
		})
	}
	workers.Wait()
}

func pause(ctx context.Context, changed <-chan struct{}, longest time.Duration) {
	select {
	case <-ctx.Done():
	case <-changed:
	case <-time.After(longest):
	}
}

// Finish works until the given runs have ended, and returns the first failure.
// A server on the same file may share the work.
func (l *Library) Finish(ctx context.Context, runs []data.Run, progress text.Progress) error {
	ctx, stop := context.WithCancel(auth.AsOwner(ctx))
	var working sync.WaitGroup
	defer working.Wait()
	defer stop()
	working.Go(func() { l.workers(ctx) })
	for i, run := range runs {
		var last RunStatus
		err := l.WatchRun(ctx, run.ID, func(status RunStatus) error {
			last = status
			progress.Report("Finding terms", i, len(runs))
			return nil
		})
		if err != nil {
			return err
		}
		if last.State != data.Done {
			return problem.New(problem.Invalid, "The run on %s %s ended as %s. %s", last.Work.Title, last.Chapter.Name(), last.State, last.Reason)
		}
	}
	return nil
}

// takeRun carries out one run, and reports whether there was one.
func (l *Library) takeRun(ctx context.Context, maxSize int) bool {
	run, found, err := l.claim(ctx, maxSize)
	if found && run.State == data.Running {
		err = l.settle(ctx, run, l.attempt(ctx, run))
	}
	if found {
		l.queue.announce()
	}
	if err != nil && ctx.Err() == nil {
		slog.Error("the queue of runs is stuck", "error", err)
	}
	return found && err == nil
}

func (l *Library) claim(ctx context.Context, maxSize int) (run data.Run, found bool, err error) {
	look := func(tx *data.Tx) (err error) {
		run, found, err = tx.NextRun(maxSize, time.Now().Add(-silence))
		return err
	}
	if err := l.db.View(ctx, look); err != nil || !found {
		return run, false, err // an idle worker never takes the write lock
	}
	err = l.db.Update(ctx, func(tx *data.Tx) error {
		if err := look(tx); err != nil || !found {
			return err
		}
		run.State, run.Claim, run.Attempts, run.SeenAt = data.Running, run.Claim+1, run.Attempts+1, time.Now().Unix()
		if run.Attempts > maxAttempts {
			run.State = data.Failed
			run.Reason = fmt.Sprintf("Zhengming stopped %d times while working on this chapter. It may need more memory than there is; if so, divide it.", maxAttempts)
		}
		return tx.SaveRun(run)
	})
	return run, found && err == nil, err
}

// errLostClaim says that the run was cancelled, or that another worker has it.
var errLostClaim = errors.New("the run is no longer this worker's")

// updateClaimed changes a run, with whatever else change writes, if it is still this worker's.
func (l *Library) updateClaimed(ctx context.Context, claimed data.Run, change func(*data.Tx, *data.Run) error) error {
	return l.db.Update(ctx, func(tx *data.Tx) error {
		run, err := tx.Run(claimed.ID)
		if problem.Is(err, problem.NotFound) || err == nil && (run.State != data.Running || run.Claim != claimed.Claim) {
			return errLostClaim
		} else if err != nil {
			return err
		}
		if err := change(tx, &run); err != nil {
			return err
		}
		return tx.SaveRun(run)
	})
}

// attempt executes the run, under a heartbeat, and turns a panic into an error.
func (l *Library) attempt(ctx context.Context, run data.Run) (err error) {
	ctx, cancel := context.WithCancel(ctx)
	report, end := l.queue.begin(run.ID, cancel)
	var beating sync.WaitGroup
	defer beating.Wait()
	defer cancel()
	defer end()
	beating.Go(func() {
		for pause(ctx, nil, heartbeat); ctx.Err() == nil; pause(ctx, nil, heartbeat) {
			err := l.updateClaimed(ctx, run, func(_ *data.Tx, run *data.Run) error {
				run.SeenAt = time.Now().Unix()
				return nil
			})
			if errors.Is(err, errLostClaim) {
				cancel()
			}
		}
	})
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return l.execute(ctx, run, report)
}

// settle records how an attempt ended. One that succeeded has done so itself.
func (l *Library) settle(ctx context.Context, claimed data.Run, outcome error) error {
	if outcome == nil || errors.Is(outcome, errLostClaim) {
		return nil
	}
	err := l.updateClaimed(context.WithoutCancel(ctx), claimed, func(_ *data.Tx, run *data.Run) error {
		p, isProblem := problem.As(outcome)
		switch {
		case errors.Is(outcome, context.Canceled), errors.Is(outcome, errChapterChanged):
			run.State, run.Attempts = data.Queued, run.Attempts-1
		case isProblem:
			run.State, run.Reason = data.Failed, p.Message
		default:
			slog.Error("a run failed", "run", run.ID, "error", outcome)
			run.State, run.Reason = data.Failed, "Zhengming has a fault, which its log describes. Your texts and corrections are safe."
		}
		return nil
	})
	if errors.Is(err, errLostClaim) {
		return nil
	}
	return err
}
