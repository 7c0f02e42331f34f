package urls

import (
	"net/url"
	"strconv"
)

// The library's addresses and patterns.
const (
	Home     = "/"
	Health   = "/healthz"
	SignIn   = "/sign-in"
	SignOut  = "/sign-out"
	Backup   = "/backup"
	Add      = "/add"
	AddMany  = "/add-many"
	PairMany = "/add-many/pairs"
	Bin      = "/bin"

	WorkPattern           = "/works/:id"
	PublishPattern        = "/works/:id/published"
	ChapterDetailsPattern = "/chapters/:id/details"
	ChapterPlacePattern   = "/chapters/:id/place"
	AddTranslationPattern = "/chapters/:id/translations"
	RerunPattern          = "/chapters/:id/runs"
	OriginalPattern       = "/chapters/:id/files/:document"
	TranslationPattern    = "/translations/:id"
	RunPattern            = "/runs/:id"
	RunEventsPattern      = "/runs/:id/events"
	CancelRunPattern      = "/runs/:id/cancel"
	RetryRunPattern       = "/runs/:id/retry"
	DeletePattern         = "/bin/:thing/:id"
	RestorePattern        = "/bin/:thing/:id/restore"
	PurgePattern          = "/bin/:thing/:id/purge"
)

// SignInFor is the sign-in page, leading on to next.
func SignInFor(next string) string { return withQuery(SignIn, url.Values{"next": {next}}) }

// InWork is Add or AddMany with the work filled in.
func InWork(path, title, edition string) string {
	return withQuery(path, url.Values{"work": {title}, "edition": {edition}})
}

// AfterDeleting is a page with a notice that offers to undo a deletion.
func AfterDeleting(path, thing string, id int64) string {
	return withQuery(path, url.Values{"deleted": {thing}, "id": {strconv.FormatInt(id, 10)}})
}

// Work is a work's table of contents.
func Work(id int64) string { return fill(WorkPattern, id) }

// WorkAt is a work's table of contents, at one chapter.
func WorkAt(id, chapterID int64) string { return Work(id) + "#" + ChapterAnchor(chapterID) }

// ChapterAnchor is the element ID of a chapter in its work's table of contents.
func ChapterAnchor(id int64) string { return "chapter-" + strconv.FormatInt(id, 10) }

// Publish opens or closes a work to visitors.
func Publish(id int64) string { return fill(PublishPattern, id) }

// ChapterDetails is where a chapter and its translations are managed.
func ChapterDetails(id int64) string { return fill(ChapterDetailsPattern, id) }

// ChapterPlace moves a chapter in its work.
func ChapterPlace(id int64) string { return fill(ChapterPlacePattern, id) }

// AddTranslation is the form that adds a translation to a chapter.
func AddTranslation(chapterID int64) string { return fill(AddTranslationPattern, chapterID) }

// Rerun queues a chapter again.
func Rerun(chapterID int64) string { return fill(RerunPattern, chapterID) }

// Original downloads a file as it was uploaded.
func Original(chapterID, documentID int64) string {
	return fill(OriginalPattern, chapterID, documentID)
}

// Translation is the form for a translation's details.
func Translation(id int64) string { return fill(TranslationPattern, id) }

// Run is a run's progress page.
func Run(id int64) string { return fill(RunPattern, id) }

// RunEvents streams a run's progress.
func RunEvents(id int64) string { return fill(RunEventsPattern, id) }

// CancelRun stops a run.
func CancelRun(id int64) string { return fill(CancelRunPattern, id) }

// RetryRun queues a stopped run again.
func RetryRun(id int64) string { return fill(RetryRunPattern, id) }

// Delete asks about, and then moves to the bin, a work, a chapter or a translation.
func Delete(thing string, id int64) string { return binned(DeletePattern, thing, id) }

// Restore takes a thing out of the bin.
func Restore(thing string, id int64) string { return binned(RestorePattern, thing, id) }

// Purge asks about, and then deletes for good, a thing in the bin.
func Purge(thing string, id int64) string { return binned(PurgePattern, thing, id) }

func binned(pattern, thing string, id int64) string {
	return fill(pattern, thing, strconv.FormatInt(id, 10))
}
