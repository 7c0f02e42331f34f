package library

import (
	"context"
	"sync"

	"zhengming/data"
	"zhengming/problem"
)

// maxActiveRuns is the length of queue at which nothing more is accepted.
const maxActiveRuns = 1000

// Progress is how far a run has come.
type Progress struct {
	Stage string
	// Fraction is of the stage, from 0 to 1.
	Fraction float64
}

// queue is what this process knows of the runs beyond what the database holds.
type queue struct {
	mu      sync.Mutex
	working map[int64]*job
	changed chan struct{} // closed and replaced when a run is queued or ends
}

type job struct {
	cancel   context.CancelFunc
	progress Progress
}

func newQueue() *queue { return &queue{working: map[int64]*job{}, changed: make(chan struct{})} }

// next returns a channel that closes at the next change. Take it before looking at
// the runs, or a change between the two is missed.
func (q *queue) next() <-chan struct{} {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.changed
}

func (q *queue) announce() {
	q.mu.Lock()
	defer q.mu.Unlock()
	close(q.changed)
	q.changed = make(chan struct{})
}

func (q *queue) begin(runID int64, cancel context.CancelFunc) (report func(string, int, int), end func()) {
	j := &job{cancel: cancel}
	q.mu.Lock()
	defer q.mu.Unlock()
	q.working[runID] = j
	report = func(stage string, done, total int) {
		q.mu.Lock()
		defer q.mu.Unlock()
		j.progress = Progress{stage, float64(done) / float64(max(total, 1))}
	}
	return report, func() {
		q.mu.Lock()
		defer q.mu.Unlock()
		if q.working[runID] == j {
			delete(q.working, runID)
		}
	}
}

func (q *queue) progress(runID int64) Progress {
	q.mu.Lock()
	defer q.mu.Unlock()
	if j := q.working[runID]; j != nil {
		return j.progress
	}
	return Progress{}
}

func (q *queue) stop(runID int64) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if j := q.working[runID]; j != nil {
		j.cancel()
	}
}

// queueRuns is Update for a change that queues runs: it is refused if the queue is
// full, and wakes the workers.
func (l *Library) queueRuns(ctx context.Context, fn func(*data.Tx) error) error {
	defer l.queue.announce()
	return l.db.Update(ctx, func(tx *data.Tx) error {
		if active, err := tx.ActiveRuns(); err != nil {
			return err
		} else if active >= maxActiveRuns {
			return problem.New(problem.Busy, "%d runs are waiting, and the limit is %d. Try again when some have finished.", active, maxActiveRuns)
		}
		return fn(tx)
	})
}
