package web

import (
	"zhengming/handlers"
	"zhengming/web/auth"
	"zhengming/web/urls"
)

func readerRoutes(s *handlers.Site) []route {
	return []route{
		get(urls.ChapterPattern, auth.Reader, s.ChapterShow),
		get(urls.ChapterPartPattern, auth.Reader, s.ChapterPart),
		get(urls.ChapterHistoryPattern, auth.Reader, s.ChapterHistory),
		get(urls.TermCardPattern, auth.Reader, s.TermCard),
		post(urls.ChapterEditPattern, auth.Editor, s.ChapterEdit),
		post(urls.ChapterUndoPattern, auth.Editor, s.ChapterUndo),
		post(urls.ChapterRedoPattern, auth.Editor, s.ChapterRedo),
	}
}
