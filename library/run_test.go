package library

import (
	"context"
	"math"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"zhengming/data"
	"zhengming/pipeline/text"
	"zhengming/problem"
	"zhengming/web/auth"
)

// idle is a library holding the sample, queued, with no workers: a test takes each step itself.
type idle struct {
	*Library
	ctx context.Context
	t   *testing.T
	run data.Run
}

func newIdle(t *testing.T) *idle {
	t.Helper()
	l := &idle{ctx: auth.AsOwner(t.Context()), t: t}
	var err error
	l.Library, err = Open(l.ctx, filepath.Join(t.TempDir(), "library.db"))
	l.must(err)
	t.Cleanup(func() { l.must(l.Close()) })
	l.must(l.OfferSample(l.ctx))
	l.run = l.status(1).Run
	return l
}

func (l *idle) must(err error) {
	l.t.Helper()
	if err != nil {
		l.t.Fatal(err)
	}
}

func (l *idle) status(id int64) RunStatus {
	l.t.Helper()
	status, err := l.RunStatus(l.ctx, id)
	l.must(err)
	return status
}

func (l *idle) claimed() data.Run {
	l.t.Helper()
	run, found, err := l.claim(l.ctx, math.MaxInt)
	if l.must(err); !found {
		l.t.Fatal("no run is waiting")
	}
	return run
}

// expect checks the run's state, and that there is a whole result if it is done and none otherwise.
func (l *idle) expect(state data.RunState) {
	l.t.Helper()
	if got := l.status(l.run.ID); got.State != state {
		l.t.Fatalf("the run is %s (%s), want %s", got.State, got.Reason, state)
	}
	l.must(l.db.View(l.ctx, func(tx *data.Tx) error {
		mentions, err := tx.Mentions(l.run.ChapterID, data.Everywhere())
		l.must(err)
		links, err := tx.Links(1, data.Everywhere())
		if done := state == data.Done; (len(links) > 0) != done || (len(mentions) > 0) != done {
			l.t.Errorf("a run that is %s has stored %d links and %d mentions", state, len(links), len(mentions))
		}
		return err
	}))
}

func TestCancelledRunStoresNothingAndCanBeRetried(t *testing.T) {
	l := newIdle(t)
	run := l.claimed()
	l.must(l.CancelRun(l.ctx, run.ID))
	l.must(l.settle(l.ctx, run, l.attempt(l.ctx, run)))
	l.expect(data.Cancelled)

	var err error
	l.run, err = l.RetryRun(l.ctx, run.ID)
	l.must(err)
	l.must(l.Finish(l.ctx, []data.Run{l.run}, nil))
	l.expect(data.Done)
}

func TestRunStartsAgainIfItsChapterIsEditedMeanwhile(t *testing.T) {
	l := newIdle(t)
	run := l.claimed()
	edit := sync.OnceFunc(func() {
		l.must(l.db.Update(l.ctx, func(tx *data.Tx) error { return tx.TouchChapter(run.ChapterID) }))
	})
	l.must(l.settle(l.ctx, run, l.execute(l.ctx, run, func(stage string, _, _ int) {
		if stage == "Saving" {
			edit()
		}
	})))
	l.expect(data.Queued)
	l.takeRun(l.ctx, math.MaxInt)
	l.expect(data.Done)
}

func TestRunThatKeepsKillingItsProcessStopsWithAReason(t *testing.T) {
	l := newIdle(t)
	for range maxAttempts {
		l.claimed()
		l.must(l.db.Update(l.ctx, (*data.Tx).RequeueRunning)) // as the next start does
	}
	l.takeRun(l.ctx, math.MaxInt)
	l.expect(data.Failed)
	if reason := l.status(l.run.ID).Reason; !strings.Contains(reason, "stopped 3 times") {
		t.Errorf("the reason is %q", reason)
	}
}

func TestCleanStopsAreNotHeldAgainstARun(t *testing.T) {
	l := newIdle(t)
	stopped, stop := context.WithCancel(l.ctx)
	stop()
	for range maxAttempts + 1 {
		run := l.claimed()
		l.must(l.settle(stopped, run, l.attempt(stopped, run)))
	}
	l.takeRun(l.ctx, math.MaxInt)
	l.expect(data.Done)
}

func TestRunOfADeadCommandIsTakenOverAndItsOldWorkerIgnored(t *testing.T) {
	l := newIdle(t)
	old := l.claimed()
	if _, found, _ := l.claim(l.ctx, math.MaxInt); found {
		t.Fatal("a run was taken from a living worker")
	}
	old.SeenAt = time.Now().Add(-2 * silence).Unix()
	l.must(l.db.Update(l.ctx, func(tx *data.Tx) error { return tx.SaveRun(old) }))
	l.claimed()
	l.must(l.settle(l.ctx, old, l.attempt(l.ctx, old)))
	l.expect(data.Running)
}

func TestPanicFailsOneRunAndNotTheServer(t *testing.T) {
	l := newIdle(t)
	l.must(l.db.Update(l.ctx, func(tx *data.Tx) error {
		broken := &text.Document{Lang: text.Classical, Text: "廉頗者。", Sentences: []text.Sentence{{Span: text.Span{End: 9999}}}}
		return tx.ReviseDocument(1, broken)
	}))
	l.takeRun(l.ctx, math.MaxInt)
	l.expect(data.Failed)
}

func TestShortWorkerLeavesBooksAlone(t *testing.T) {
	l := newIdle(t)
	if l.takeRun(l.ctx, l.run.Size-1) {
		t.Error("a worker took a run above its size")
	}
	l.expect(data.Queued)
}

func TestFullQueueRefusesMoreAndSaysWhy(t *testing.T) {
	l := newIdle(t)
	l.must(l.db.Update(l.ctx, func(tx *data.Tx) error {
		for range maxActiveRuns {
			l.must(tx.SaveRun(data.Run{ChapterID: l.run.ChapterID, State: data.Queued}))
		}
		return nil
	}))
	if _, err := l.Rerun(l.ctx, l.run.ChapterID); !problem.Is(err, problem.Busy) {
		t.Errorf("got %v", err)
	}
}

func TestSampleIsOfferedOnlyOnce(t *testing.T) {
	l := newIdle(t)
	item, err := l.Item(l.ctx, data.AWork, 1)
	l.must(err)
	l.must(l.Delete(l.ctx, item))
	l.must(l.Purge(l.ctx, item))
	l.must(l.OfferSample(l.ctx))
	if works, err := l.Works(l.ctx); err != nil || len(works) != 0 {
		t.Errorf("the library holds %v (%v)", works, err)
	}
}
