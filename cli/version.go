package cli

import (
	"runtime"
	"runtime/debug"
)

// release is set by the linker in a release build.
var release string

// version names the release or, in a build from a checkout, what Go recorded of it.
func version() string {
	name := release
	if info, ok := debug.ReadBuildInfo(); name == "" && ok && info.Main.Version != "(devel)" {
		name = info.Main.Version
	}
	if name == "" {
		name = "development"
	}
	return name + " (" + runtime.Version() + ", " + runtime.GOOS + "/" + runtime.GOARCH + ")"
}
