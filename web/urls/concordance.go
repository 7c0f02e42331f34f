package urls

// The addresses of the pages that search the texts themselves.
const (
	Concordance = "/concordance"
	Lookup      = "/lookup"
)
