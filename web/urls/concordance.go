package urls

// The addresses of the pages that search the texts themselves.
const (
	Concordance       = "/concordance"
	ConcordanceExport = "/concordance/export"
	ConcordanceAPI    = "/api/concordance"
	Lookup            = "/lookup"
	LookupTerms       = "/lookup/terms"
	LookupSentences   = "/lookup/sentences"
)

// The addresses of the comparisons, beside Compare.
const (
	CompareExport     = "/compare/export"
	Consistency       = "/compare/consistency"
	ConsistencyExport = "/compare/consistency/export"
)
