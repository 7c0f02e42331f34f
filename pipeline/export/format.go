// Package export writes sentences and glossary entries, as they arrive, in the
// formats that other tools open. All output is UTF-8.
package export

import (
	"slices"
	"strings"

	"zhengming/problem"
)

// Format is a file format, by the name that --format and addresses give it.
type Format string

// The formats.
const (
	CSV       Format = "csv"
	XLSX      Format = "xlsx"
	TMX       Format = "tmx"
	TBX       Format = "tbx"
	OmegaT    Format = "omegat"
	TEI       Format = "tei"
	JSONLines Format = "jsonl"
)

// SentenceFormats lists what Sentences writes.
func SentenceFormats() []Format { return []Format{CSV, XLSX, TMX, TEI, JSONLines} }

// GlossaryFormats lists what Glossary writes.
func GlossaryFormats() []Format { return []Format{CSV, XLSX, TBX, TMX, OmegaT, JSONLines} }

// ParseFormat finds a format among those on offer by its name or its file extension.
func ParseFormat(name string, offered []Format) (Format, error) {
	key := strings.ToLower(strings.TrimPrefix(name, "."))
	if i := slices.IndexFunc(offered, func(f Format) bool { return string(f) == key || f.Extension() == "."+key }); i >= 0 {
		return offered[i], nil
	}
	return "", problem.New(problem.Invalid, "%q is not a format for this export. Choose one of %s.", name, Names(offered))
}

// Names joins the formats' names for a message.
func Names(formats []Format) string {
	names := make([]string, len(formats))
	for i, f := range formats {
		names[i] = string(f)
	}
	return strings.Join(names, ", ")
}

// Extension is the usual end of a file's name, with its dot.
func (f Format) Extension() string {
	switch f {
	case OmegaT:
		return ".txt"
	case TEI:
		return ".xml"
	default:
		return "." + string(f)
	}
}

// MediaType is the value for a Content-Type header.
func (f Format) MediaType() string {
	return map[Format]string{
		CSV:       "text/csv; charset=utf-8",
		XLSX:      "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
		TMX:       "application/x-tmx+xml",
		TBX:       "application/x-tbx+xml",
		OmegaT:    "text/tab-separated-values; charset=utf-8",
		TEI:       "application/tei+xml",
		JSONLines: "application/jsonl; charset=utf-8",
	}[f]
}

// Label is what a page calls the format.
func (f Format) Label() string {
	return map[Format]string{
		CSV:       "CSV",
		XLSX:      "Excel (XLSX)",
		TMX:       "TMX",
		TBX:       "TBX",
		OmegaT:    "OmegaT",
		TEI:       "TEI P5",
		JSONLines: "JSON Lines",
	}[f]
}
