package text

// Progress is told how far a stage has come. It may be called from several
// goroutines at once. The stage is a phrase for users, such as "Aligning sentences".
type Progress func(stage string, done, total int)

// Report calls p, which may be nil.
func (p Progress) Report(stage string, done, total int) {
	if p != nil {
		p(stage, done, total)
	}
}
