// Package testenv finds what tests need from outside the repository.
// A test skips where its need is not met, except in CI, where it fails.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Shared returns a path under the folder that ZHENGMING_SHARED names, which holds
// corpus/ and formats/.
func Shared(tb testing.TB, parts ...string) string {
	tb.Helper()
	dir := os.Getenv("ZHENGMING_SHARED")
	if dir == "" {
		missing(tb, "ZHENGMING_SHARED is not set")
	}
	return filepath.Join(append([]string{dir}, parts...)...)
}

// Program returns the path of the first of the named programs that is installed.
func Program(tb testing.TB, names ...string) string {
	tb.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	missing(tb, names[0]+" is not installed")
	return ""
}

// Installed returns the path of a file that 'npm ci' puts under the repository's root.
func Installed(tb testing.TB, name string) string {
	tb.Helper()
	for _, root := range []string{".", "..", "../..", "../../.."} {
		path := filepath.Join(root, name)
		if _, err := os.Stat(path); err == nil {
			return path
		}
	}
	missing(tb, name+" is not installed: run npm ci")
	return ""
}

func missing(tb testing.TB, reason string) {
	tb.Helper()
	if os.Getenv("CI") != "" {
		tb.Fatal(reason)
	}
	tb.Skip(reason)
}
