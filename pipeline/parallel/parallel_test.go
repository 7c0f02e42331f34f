package parallel

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestForVisitsEachIndexOnce(t *testing.T) {
	visits := make([]int, 1000)
	err := For(t.Context(), len(visits), func(_, i int) error {
		visits[i]++
		return nil
	})
	if err != nil || slices.Min(visits) != 1 || slices.Max(visits) != 1 {
		t.Errorf("got %v, with %d to %d visits", err, slices.Min(visits), slices.Max(visits))
	}
}

func TestForStopsAtAnErrorOrACancel(t *testing.T) {
	failure := errors.New("failed")
	if err := For(t.Context(), 1<<30, func(_, _ int) error { return failure }); !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	if err := For(ctx, 1<<30, func(_, _ int) error { cancel(); return nil }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestPanicInAnyWorkerReachesTheCaller(t *testing.T) {
	defer func() {
		if cause := fmt.Sprint(recover()); !strings.Contains(cause, "bad link") {
			t.Errorf("recovered %q", cause)
		}
	}()
	_ = For(t.Context(), 100, func(_, _ int) error { panic("bad link") })
}
