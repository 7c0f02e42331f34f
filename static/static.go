// Package static embeds the stylesheet and the scripts.
package static

import (
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"io/fs"
	"path"
	"sync"
)

//go:embed css js icon.svg
var sources embed.FS

const (
	// Prefix begins the address of every file.
	Prefix = "/static/"
	// Stylesheet is all of css/, joined in order of name.
	Stylesheet = "zhengming.css"
)

type bundle struct {
	files   map[string][]byte
	version string
}

var load = sync.OnceValue(func() bundle {
	b := bundle{files: map[string][]byte{}}
	hash := sha256.New()
	names, _ := fs.Glob(sources, "*/*") // the pattern is well formed, and embedded files can be read
	for _, name := range append(names, "icon.svg") {
		content, _ := sources.ReadFile(name)
		hash.Write(content)
		if isStyle, _ := path.Match("css/*", name); isStyle {
			name = Stylesheet
		}
		b.files[name] = append(b.files[name], content...)
	}
	b.version = hex.EncodeToString(hash.Sum(nil)[:6])
	return b
})

// Version changes whenever any file does.
func Version() string { return load().version }

// URL is a file's address. It holds Version, so browsers may keep the file for ever.
func URL(name string) string { return Prefix + Version() + "/" + name }

// File returns the content of Stylesheet, of "icon.svg", or of a script such as "js/form.js".
func File(name string) ([]byte, bool) {
	content, found := load().files[name]
	return content, found
}
