package auth

import (
	"maps"
	"strings"
	"sync"
	"time"
)

// Sign-in is refused for the rest of a window after this many failures in it: for
// one account from one address, for one address, and for one account from anywhere.
// The last is high so that a stranger cannot easily lock an editor out.
const (
	perPair    = 5
	perAddress = 25
	perAccount = 100
	// Window is how long failures are remembered.
	Window = 15 * time.Minute
)

// Attempts limits guesses at passwords. The zero value is ready to use.
type Attempts struct {
	mu     sync.Mutex
	counts map[guesser]tally
}

type guesser struct{ account, address string }

type tally struct {
	failures int
	until    time.Time
}

func limits(account, address string) map[guesser]int {
	account = HashToken(strings.ToLower(strings.TrimSpace(account))) // of a fixed size, whatever was typed
	return map[guesser]int{{account, address}: perPair, {"", address}: perAddress, {account, ""}: perAccount}
}

// Begin reports whether an attempt may go ahead. It counts as a failure until
// Succeed is called, so that attempts made side by side are limited too.
func (a *Attempts) Begin(account, address string) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	now := time.Now()
	maps.DeleteFunc(a.counts, func(_ guesser, t tally) bool { return now.After(t.until) })
	keys := limits(account, address)
	for key, limit := range keys {
		if a.counts[key].failures >= limit {
			return false
		}
	}
	if a.counts == nil {
		a.counts = map[guesser]tally{}
	}
	for key := range keys {
		t, seen := a.counts[key]
		if !seen {
			t.until = now.Add(Window)
		}
		t.failures++
		a.counts[key] = t
	}
	return true
}

// Succeed takes back the failure that Begin counted.
func (a *Attempts) Succeed(account, address string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for key := range limits(account, address) {
		if t, seen := a.counts[key]; seen {
			t.failures--
			a.counts[key] = t
		}
	}
}
