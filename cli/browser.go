package cli

import (
	"os"
	"os/exec"
	"runtime"
)

// openBrowser shows an address on the user's desktop, if there is one. The address
// has been printed, so a failure needs no message.
func openBrowser(address string) {
	switch {
	case os.Getenv("SSH_CONNECTION") != "":
	case runtime.GOOS == "windows":
		_ = exec.Command("rundll32", "url.dll,FileProtocolHandler", address).Run()
	case runtime.GOOS == "darwin":
		_ = exec.Command("open", address).Run()
	case os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != "":
		_ = exec.Command("xdg-open", address).Run()
	}
}
