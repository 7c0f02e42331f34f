package library

import (
	"os"
	"path/filepath"
	"runtime"

	"zhengming/problem"
)

// DefaultPath is the database in the user's data folder.
func DefaultPath() (string, error) {
	dir, err := dataFolder()
	if err != nil {
		return "", problem.New(problem.Invalid, "There is no folder for your data (%v). Name a database with --db.", err)
	}
	return filepath.Join(dir, "zhengming", "library.db"), nil
}

func dataFolder() (string, error) {
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return os.UserConfigDir() // AppData, and Application Support
	}
	if dir := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		return dir, nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}
