//go:build linux

package bench

import (
	"os"
	"os/exec"
	"runtime/debug"
	"strings"
	"syscall"
	"testing"
	"time"

	"zhengming/library/librarytest"
)

// peer returns the binary that an environment variable names, or skips the benchmark.
func peer(b *testing.B, variable string) string {
	b.Helper()
	if os.Getenv(variable) == "" {
		b.Skip(variable + " is not set")
	}
	return os.Getenv(variable)
}

// forgetPeak resets this process's peak memory, which Linux counts in that of a child
// that it starts. What it holds at that moment still counts, as a floor.
func forgetPeak(b *testing.B) {
	b.Helper()
	debug.FreeOSMemory()
	librarytest.Check(b, os.WriteFile("/proc/self/clear_refs", []byte("5"), 0))
}

func peakMegabytes(state *os.ProcessState) float64 {
	return float64(state.SysUsage().(*syscall.Rusage).Maxrss) / 1024
}

// cost is what the runs of a program took.
type cost struct {
	runs      int
	wall, cpu time.Duration
	peak      float64
}

func (c *cost) add(b *testing.B, program string, args ...string) {
	b.Helper()
	forgetPeak(b)
	var messages strings.Builder
	cmd, start := exec.Command(program, args...), time.Now()
	cmd.Stderr = &messages
	if err := cmd.Run(); err != nil {
		b.Fatalf("%s: %v: %s", cmd, err, &messages)
	}
	c.runs++
	c.wall += time.Since(start)
	c.cpu += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	c.peak = max(c.peak, peakMegabytes(cmd.ProcessState))
}

func (c *cost) report(b *testing.B, name string) {
	b.ReportMetric(c.wall.Seconds()/float64(c.runs), name+"-s")
	b.ReportMetric(c.cpu.Seconds()/float64(c.runs), name+"-cpu-s")
	b.ReportMetric(c.peak, name+"-MB")
	b.ReportMetric(0, "ns/op")
}
