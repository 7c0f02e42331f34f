// Package parallel spreads a loop over the cores.
//
// The pipeline starts goroutines only through it, because it carries a panic back to
// the caller, where a run can fail without taking the server down.
package parallel

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Workers is the most goroutines that For uses.
func Workers() int { return runtime.GOMAXPROCS(0) }

// For calls fn for each i in [0, n), taking them in order, and waits. worker is below
// Workers, and no two calls share one at once, so it can index scratch space.
// It stops at the first error or when ctx ends.
func For(ctx context.Context, n int, fn func(worker, i int) error) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var next atomic.Int64
	var panicked atomic.Pointer[string]
	work := func(worker int) {
		defer func() {
			if cause := recover(); cause != nil {
				report := fmt.Sprintf("%v\n%s", cause, debug.Stack())
				panicked.CompareAndSwap(nil, &report)
				stop(nil)
			}
		}()
		for i := int(next.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
			if err := fn(worker, i); err != nil {
				stop(err)
			}
		}
	}
	var others sync.WaitGroup
	for worker := 1; worker < min(n, Workers()); worker++ {
		others.Go(func() { work(worker) })
	}
	work(0)
	others.Wait()
	if report := panicked.Load(); report != nil {
		panic(*report)
	}
	return context.Cause(ctx)
}

// Do is For over a few different jobs.
func Do(ctx context.Context, jobs ...func() error) error {
	return For(ctx, len(jobs), func(_, i int) error { return jobs[i]() })
}
