package urls

// The glossary's addresses and patterns.
const (
	Glossary    = "/glossary"
	Compare     = "/compare"
	TermPattern = "/terms/:id"
)

// Term is a term's page.
func Term(id int64) string { return fill(TermPattern, id) }
