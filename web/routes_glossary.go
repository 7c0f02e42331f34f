package web

import (
	"zhengming/handlers"
	"zhengming/web/auth"
	"zhengming/web/urls"
)

func glossaryRoutes(s *handlers.Site) []route {
	return []route{
		get(urls.Glossary, auth.Visitor, s.GlossaryShow),
		get(urls.TermPattern, auth.Visitor, s.TermShow),
		get(urls.GlossaryAPI, auth.Visitor, s.GlossaryAPI),
		get(urls.TermAPIPattern, auth.Visitor, s.TermAPI),

		get(urls.TermExportPattern, auth.Reader, s.TermExport).with(long),

		get(urls.GlossaryReview, auth.Editor, s.GlossaryReview),
		post(urls.GlossaryJudge, auth.Editor, s.GlossaryJudge),
		get(urls.GlossaryAdd, auth.Editor, s.EntryNew),
		post(urls.GlossaryAdd, auth.Editor, s.EntryAdd),
		get(urls.GlossaryHistory, auth.Editor, s.GlossaryHistory),
		post(urls.GlossaryUndoPattern, auth.Editor, s.GlossaryUndo),

		post(urls.TermPattern, auth.Editor, s.TermUpdate),
		post(urls.TermFindPattern, auth.Editor, s.TermFind),
		post(urls.TermJoinPattern, auth.Editor, s.TermJoin),
		post(urls.TermPartPattern, auth.Editor, s.TermPart),
		post(urls.TermLabelPattern, auth.Editor, s.TermLabel),
		post(urls.TermAssignPattern, auth.Editor, s.TermAssign),
	}
}
