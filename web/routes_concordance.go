package web

import (
	"zhengming/handlers"
	"zhengming/web/auth"
	"zhengming/web/urls"
)

func concordanceRoutes(s *handlers.Site) []route {
	return []route{
		get(urls.Concordance, auth.Visitor, s.ConcordanceShow),
		get(urls.ConcordanceAPI, auth.Visitor, s.ConcordanceAPI),
		get(urls.Compare, auth.Visitor, s.CompareShow),
		get(urls.Consistency, auth.Visitor, s.ConsistencyShow),

		get(urls.ConcordanceExport, auth.Reader, s.ConcordanceExport).with(long),
		get(urls.CompareExport, auth.Reader, s.CompareExport).with(long),
		get(urls.ConsistencyExport, auth.Reader, s.ConsistencyExport).with(long),

		// These change nothing. They take POST because a passage may be too long for an address.
		get(urls.Lookup, auth.Reader, s.LookupShow),
		post(urls.Lookup, auth.Reader, s.LookupShow),
		post(urls.LookupTerms, auth.Reader, s.LookupTermsExport).with(long),
		post(urls.LookupSentences, auth.Reader, s.LookupSentencesExport).with(long),
	}
}
