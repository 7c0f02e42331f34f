package cli

import (
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"zhengming/pipeline/text"
)

// progressBar draws each stage on standard error if that is a terminal, and is
// silent otherwise. Call done before printing anything else.
func progressBar() (progress text.Progress, done func()) {
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return nil, func() {}
	}
	bar := progressbar.NewOptions(1000,
		progressbar.OptionSetWriter(os.Stderr),
		progressbar.OptionThrottle(80*time.Millisecond),
		progressbar.OptionSetPredictTime(false),
		progressbar.OptionSetWidth(30))
	var mu sync.Mutex
	var shown string
	progress = func(stage string, n, total int) {
		mu.Lock()
		defer mu.Unlock()
		if stage != shown {
			shown = stage
			bar.Reset()
			bar.Describe(stage)
		}
		_ = bar.Set(min(999, 1000*n/max(total, 1))) // a bar that cannot be drawn is no reason to stop
	}
	return progress, func() { _ = bar.Clear() }
}

// progressLog is progressBar for long jobs: away from a terminal it prints a line
// as each stage begins.
func progressLog() (progress text.Progress, done func()) {
	if progress, done = progressBar(); progress != nil {
		return progress, done
	}
	var mu sync.Mutex
	var shown string
	return func(stage string, _, _ int) {
		mu.Lock()
		defer mu.Unlock()
		if stage != shown {
			shown = stage
			fmt.Fprintln(os.Stderr, stage)
		}
	}, done
}
