package web

import (
	"zhengming/handlers"
	"zhengming/web/auth"
	"zhengming/web/urls"
)

func fileRoutes(s *handlers.Site) []route {
	return []route{
		post(urls.Preview, auth.Editor, s.TextPreview).with(upload),
		get(urls.Import, auth.Editor, s.ImportNew),
		post(urls.Import, auth.Editor, s.ImportPairs).with(upload),
		get(urls.ImportGlossary, auth.Editor, s.ImportGlossaryNew),
		post(urls.ImportGlossary, auth.Editor, s.ImportGlossary).with(upload),
		get(urls.Export, auth.Reader, s.ExportShow),
		get(urls.ExportGlossary, auth.Reader, s.ExportGlossary).with(long),
		get(urls.ExportSentences, auth.Reader, s.ExportSentences).with(long),
	}
}
