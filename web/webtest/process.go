package webtest

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"zhengming/library/librarytest"
)

// Build compiles the real program, and returns its path.
func Build(tb testing.TB) string {
	tb.Helper()
	binary := filepath.Join(tb.TempDir(), "zhengming.exe") // Windows needs the ending, and others ignore it
	if output, err := exec.Command("go", "build", "-ldflags=-w", "-o", binary, "zhengming").CombinedOutput(); err != nil {
		tb.Fatalf("%v: %s", err, output)
	}
	return binary
}

// Process is the real program, serving a database.
type Process struct {
	*Client
	// Kill ends it as kill -9 does, and says what it used.
	Kill func() *os.ProcessState
}

// Start runs 'zhengming serve' on a free loopback port, until it is killed or the test ends.
func Start(tb testing.TB, binary, db string, flags ...string) *Process {
	tb.Helper()
	cmd := exec.Command(binary, append([]string{"serve", "--db", db, "--listen", "127.0.0.1:0"}, flags...)...)
	cmd.Stderr = os.Stderr
	stdout, err := cmd.StdoutPipe()
	librarytest.Check(tb, err)
	librarytest.Check(tb, cmd.Start())
	kill := sync.OnceValue(func() *os.ProcessState {
		_ = cmd.Process.Kill()
		_ = cmd.Wait() // it reports the kill
		return cmd.ProcessState
	})
	tb.Cleanup(func() { kill() })
	first, err := bufio.NewReader(stdout).ReadString('\n')
	_, address, found := strings.Cut(strings.TrimSpace(first), "Zhengming is at ")
	if !found {
		tb.Fatalf("the server began with %q (%v)", first, err)
	}
	return &Process{Client: NewClient(tb, address), Kill: kill}
}
