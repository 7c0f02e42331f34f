package data

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"zhengming/pipeline/segment"
	"zhengming/pipeline/text"
	"zhengming/problem"
	"zhengming/web/auth"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// openTemp opens a new database, whose name would trip a careless connection string.
func openTemp(tb testing.TB) (context.Context, *DB) {
	tb.Helper()
	ctx := auth.AsOwner(tb.Context())
	db, err := Open(ctx, filepath.Join(tb.TempDir(), "史記 #1 100%.db"))
	must(tb, err)
	tb.Cleanup(func() { must(tb, db.Close()) })
	return ctx, db
}

func addWork(title string) func(*Tx) error {
	return func(tx *Tx) error {
		_, err := tx.WorkTitled(title, "")
		return err
	}
}

func titlesIn(tb testing.TB, path string) (titles []string) {
	tb.Helper()
	ctx := auth.AsOwner(tb.Context())
	db, err := Open(ctx, path)
	must(tb, err)
	defer db.Close()
	works, err := Get(ctx, db, (*Tx).Works)
	must(tb, err)
	for _, work := range works {
		titles = append(titles, work.Title)
	}
	return titles
}

func TestCommitsReachTheDiskBeforeTheyReturn(t *testing.T) {
	ctx, db := openTemp(t)
	var synchronous int
	must(t, db.Update(ctx, func(tx *Tx) error { return tx.orm.Raw("PRAGMA synchronous").Scan(&synchronous).Error }))
	if synchronous != 2 {
		t.Errorf("synchronous is %d, want 2 (FULL)", synchronous)
	}
}

func TestFailedUpdateStoresNothing(t *testing.T) {
	ctx, db := openTemp(t)
	failure := errors.New("half way")
	if err := db.Update(ctx, func(tx *Tx) error { return errors.Join(addWork("Shiji")(tx), failure) }); !errors.Is(err, failure) {
		t.Fatalf("got %v", err)
	}
	if titles := titlesIn(t, db.Path()); titles != nil {
		t.Errorf("stored %v", titles)
	}
}

func TestFullDiskIsExplainedAndLosesNothing(t *testing.T) {
	ctx, db := openTemp(t)
	must(t, db.Update(ctx, addWork("Shiji")))
	must(t, db.writer.Exec("PRAGMA max_page_count = 1").Error) // no more than it has now
	err := db.Update(ctx, addWork(strings.Repeat("左傳", 100_000)))
	if !problem.Is(err, problem.Busy) || !strings.Contains(err.Error(), "disk is full") {
		t.Errorf("got %v", err)
	}
	must(t, db.writer.Exec("PRAGMA max_page_count = 1000000").Error)
	must(t, db.Update(ctx, addWork("Zuozhuan")))
	if titles := titlesIn(t, db.Path()); !reflect.DeepEqual(titles, []string{"Shiji", "Zuozhuan"}) {
		t.Errorf("stored %v", titles)
	}
}

func TestDocumentComesBackAsItWasStored(t *testing.T) {
	ctx, db := openTemp(t)
	doc := segment.Split("𠮷者，\uE123山人也。①善射。\n\n王\x00召之。", text.Classical, segment.Options{})
	doc.Name, doc.Asides = "傳.txt", []text.Aside{{Span: text.Span{Start: 25, End: 28}, Kind: text.PageNumber, Label: "1"}}
	var id int64
	must(t, db.Update(ctx, func(tx *Tx) (err error) {
		id, err = tx.AddDocument(doc, Upload{Bytes: []byte(doc.Text)})
		return err
	}))
	got, err := Get(ctx, db, func(tx *Tx) (*text.Document, error) { return tx.Document(id) })
	must(t, err)
	if !reflect.DeepEqual(got, doc) {
		t.Errorf("got %+v, want %+v", got, doc)
	}
}

func TestBackupIsAWholeDatabaseAndOverwritesNothing(t *testing.T) {
	ctx, db := openTemp(t)
	must(t, db.Update(ctx, addWork("Shiji")))
	path := filepath.Join(t.TempDir(), "copy.db")
	must(t, db.Update(ctx, func(tx *Tx) error { return errors.Join(addWork("Unsaved")(tx), db.Backup(ctx, path)) }))
	if titles := titlesIn(t, path); !reflect.DeepEqual(titles, []string{"Shiji"}) {
		t.Errorf("the copy holds %v", titles)
	}
	if err := db.Backup(ctx, path); !problem.Is(err, problem.Conflict) {
		t.Errorf("a second backup to the same file gave %v", err)
	}
}

func TestOlderDatabaseIsCopiedThenMigrated(t *testing.T) {
	path := filepath.Join(t.TempDir(), "old.db")
	first, err := migrationFiles.ReadFile(migrations()[0])
	must(t, err)
	writeRaw(t, path, fmt.Sprintf("%s; INSERT INTO works (title, created_at) VALUES ('Shiji', '2027-01-02'); PRAGMA application_id = %d; PRAGMA user_version = 1", first, applicationID))
	if titles := titlesIn(t, path); !reflect.DeepEqual(titles, []string{"Shiji"}) {
		t.Errorf("the migrated database holds %v", titles)
	}
	copies, err := filepath.Glob(path + ".v1-*.bak")
	if must(t, err); len(copies) != 1 || !reflect.DeepEqual(titlesIn(t, copies[0]), []string{"Shiji"}) {
		t.Errorf("the copies are %v", copies)
	}
}

func TestFileThatIsNotOursToOpenIsRefusedUntouched(t *testing.T) {
	for want, write := range map[string]func(path string){
		"newer version": func(path string) {
			writeRaw(t, path, fmt.Sprintf("CREATE TABLE t (x); PRAGMA application_id = %d; PRAGMA user_version = 999", applicationID))
		},
		"is not a Zhengming database": func(path string) { writeRaw(t, path, "CREATE TABLE bookmarks (x)") },
		"not a Zhengming": func(path string) {
			must(t, os.WriteFile(path, []byte(strings.Repeat("廉頗者，趙之良將也。", 50)), 0o600))
		},
	} {
		path := filepath.Join(t.TempDir(), "other.db")
		write(path)
		before, err := os.ReadFile(path)
		must(t, err)
		if _, err := Open(t.Context(), path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
			t.Errorf("%s: the file was changed", want)
		}
	}
}

func writeRaw(tb testing.TB, path, statements string) {
	tb.Helper()
	orm, err := connect(path, "", 1)
	must(tb, err)
	_, err = orm.ConnPool.ExecContext(tb.Context(), statements)
	must(tb, errors.Join(err, disconnect(orm)))
}
