package library

import (
	"context"
	"slices"

	"zhengming/data"
	"zhengming/pipeline/ingest"
	"zhengming/problem"
)

// Original returns one of a chapter's files as it was uploaded, byte for byte.
func (l *Library) Original(ctx context.Context, chapterID, documentID int64) (ingest.File, error) {
	return data.Get(ctx, l.db, func(tx *data.Tx) (ingest.File, error) {
		chapter, err := tx.Chapter(chapterID)
		if err != nil {
			return ingest.File{}, err
		}
		uploaded, err := tx.Uploaded(chapter)
		if err != nil {
			return ingest.File{}, err
		}
		if !slices.Contains(uploaded, documentID) {
			return ingest.File{}, problem.New(problem.NotFound, "This chapter has no such file.")
		}
		name, upload, err := tx.Upload(documentID)
		return ingest.File{Name: name, Bytes: upload.Bytes}, err
	})
}
