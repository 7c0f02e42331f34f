package web

import (
	"zhengming/handlers"
	"zhengming/web/auth"
	"zhengming/web/urls"
)

func libraryRoutes(s *handlers.Site) []route {
	return []route{
		get(urls.Add, auth.Editor, s.ChapterNew),
		post(urls.Add, auth.Editor, s.ChapterAdd).with(upload),
		get(urls.AddMany, auth.Editor, s.ChapterNewMany),
		post(urls.PairMany, auth.Editor, s.ChapterPairMany),
		post(urls.AddMany, auth.Editor, s.ChapterAddMany).with(upload),
		get(urls.AddTranslationPattern, auth.Editor, s.TranslationNew),
		post(urls.AddTranslationPattern, auth.Editor, s.TranslationAdd).with(upload),

		get(urls.WorkPattern, auth.Reader, s.WorkShow),
		post(urls.WorkPattern, auth.Editor, s.WorkUpdate),
		post(urls.PublishPattern, auth.Editor, s.WorkPublish),
		get(urls.ChapterDetailsPattern, auth.Editor, s.ChapterDetails),
		post(urls.ChapterDetailsPattern, auth.Editor, s.ChapterUpdate),
		post(urls.ChapterPlacePattern, auth.Editor, s.ChapterMove),
		get(urls.OriginalPattern, auth.Editor, s.OriginalDownload).with(long),
		get(urls.TranslationPattern, auth.Editor, s.TranslationEdit),
		post(urls.TranslationPattern, auth.Editor, s.TranslationUpdate),

		get(urls.RunPattern, auth.Reader, s.RunShow),
		get(urls.RunEventsPattern, auth.Reader, s.RunEvents).with(long),
		post(urls.CancelRunPattern, auth.Editor, s.RunCancel),
		post(urls.RetryRunPattern, auth.Editor, s.RunRetry),
		post(urls.RerunPattern, auth.Editor, s.RunAgain),

		get(urls.Bin, auth.Editor, s.BinShow),
		get(urls.DeletePattern, auth.Editor, s.BinAskDelete),
		post(urls.DeletePattern, auth.Editor, s.BinDelete),
		post(urls.RestorePattern, auth.Editor, s.BinRestore),
		get(urls.PurgePattern, auth.Editor, s.BinAskPurge),
		post(urls.PurgePattern, auth.Editor, s.BinPurge).with(long),
	}
}
