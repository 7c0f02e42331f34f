package cli

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"zhengming/data/sample"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"zhengming": func() { os.Exit(Main()) }})
}

// TestCommands runs each script in testdata, with the sample's files in sample/.
func TestCommands(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", Setup: func(env *testscript.Env) error {
		for _, name := range []string{"XDG_DATA_HOME", "HOME", "AppData"} {
			env.Setenv(name, filepath.Join(env.WorkDir, "data"))
		}
		dir := filepath.Join(env.WorkDir, "sample")
		if err := os.MkdirAll(dir, 0o700); err != nil {
			return err
		}
		for _, file := range sample.Files() {
			if err := os.WriteFile(filepath.Join(dir, file.Name), []byte(file.Text), 0o600); err != nil {
				return err
			}
		}
		return nil
	}})
}
