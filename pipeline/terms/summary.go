package terms

// summary is what the later rounds need to know of the ties in and beside a span.
type summary struct {
	// pattern is the hash of the tokens' roles, and voices has a bit for each voice among them.
	pattern, voices key
	// The roles of the first and last tokens, and of the two on either side.
	first, last, before, after, beforeThat, afterThat key
	spelt, meant                                      uint16
	// likelihood is that of the least likely spelling.
	likelihood float32
	rivalled   bool
	// strangers counts the capitalised words, and loose the other content words, that nothing ties to the term.
	strangers, loose int
	// names counts the content words that are romanised, and translated the others.
	names, translated int
	// The best evidence of each sort among the content words.
	share, byTerm, byChar float32
	company               key
}

// summarise describes a span of the current question's window.
func (a *asker) summarise(r run) summary {
	window := a.question.window
	role := func(j int) key {
		if !window.has(j) {
			return mark
		}
		return a.ties[j-window.from].role(a.tokens[j].word)
	}
	s := summary{
		first: role(r.from), last: role(r.to - 1), before: role(r.from - 1), after: role(r.to),
		beforeThat: role(r.from - 2), afterThat: role(r.to + 1),
	}
	for j := r.from; j < r.to; j++ {
		t, w := &a.ties[j-window.from], a.tokens[j].word
		s.pattern, s.voices = mix(s.pattern, role(j)), s.voices|1<<t.voice
		s.spelt, s.meant = s.spelt|t.spelt, s.meant|t.meant
		if t.voice > holds {
			s.likelihood, s.rivalled = min(s.likelihood, t.likelihood), s.rivalled || t.rivalled
		}
		if w.shape < number && t.voice < holds {
			continue
		}
		s.share, s.byTerm, s.byChar = max(s.share, t.share), max(s.byTerm, t.byTerm), max(s.byChar, t.byChar)
		s.company = max(s.company, a.company(t, w))
		if t.voice == inside || w.shape == foreign && (!w.common || t.voice > silent) || t.voice > holds && !w.common {
			s.names++
		} else {
			s.translated++
		}
		if t.voice < holds && !t.related() {
			s.strangers, s.loose = s.strangers+int(bit(w.shape >= capital)), s.loose+int(bit(w.shape < capital))
		}
	}
	return s
}
