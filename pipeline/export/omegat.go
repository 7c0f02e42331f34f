package export

import (
	"iter"
	"slices"
	"strings"
)

// writeOmegaT writes a term, its rendering and a comment on each line. The format has
// no way to warn against a rendering, so rejected entries are left out.
func writeOmegaT(w *writer, entries iter.Seq2[Entry, error]) error {
	w.put("\uFEFF") // the mark spares OmegaT and Excel a guess at the encoding
	field := func(str string) string { return guard(strings.Join(strings.Fields(w.clean(str)), " ")) }
	for e, err := range entries {
		if err != nil {
			return err
		}
		if e.Rendering == "" || e.State == Rejected {
			continue
		}
		facts := slices.DeleteFunc([]string{string(e.Type), e.Reading, e.Translator, e.Citation, e.Note}, func(s string) bool { return s == "" })
		w.put(field(e.Term), "\t", field(e.Rendering), "\t", field(strings.Join(facts, "; ")), "\n")
		if w.Written++; w.err != nil {
			break
		}
	}
	return nil
}
