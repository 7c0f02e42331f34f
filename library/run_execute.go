package library

import (
	"context"
	"errors"

	"zhengming/data"
	"zhengming/pipeline"
	"zhengming/pipeline/align"
	"zhengming/pipeline/text"
)

// errChapterChanged says that an edit came in during a run, which must start again.
var errChapterChanged = errors.New("the chapter changed during the run")

// snapshot is a chapter as a run found it.
type snapshot struct {
	chapter      data.Chapter
	translations []data.Translation
	// links are the stored ones, by translation.
	links    [][]data.Link
	mentions []data.Mention
	input    pipeline.Input
}

// execute puts a chapter through the pipeline, and stores the whole result in one
// transaction with the run's end.
func (l *Library) execute(ctx context.Context, run data.Run, progress text.Progress) error {
	progress.Report("Reading the texts", 0, 1)
	before, err := data.Get(ctx, l.db, func(tx *data.Tx) (*snapshot, error) { return takeSnapshot(tx, run.ID) })
	if err != nil {
		return err
	}
	result, err := pipeline.Run(ctx, before.input, pipeline.Options{Progress: progress})
	if err != nil {
		return err
	}
	progress.Report("Saving", 1, 1)
	mentions := before.mergeMentions(result)
	return l.updateClaimed(ctx, run, func(tx *data.Tx, run *data.Run) error {
		if now, err := tx.Chapter(run.ChapterID); err != nil {
			return err
		} else if now.Version != before.chapter.Version {
			return errChapterChanged
		}
		if err := before.storeLinks(tx, result); err != nil {
			return err
		}
		run.State = data.Done
		return tx.ReplaceMentions(before.chapter, data.Everywhere(), mentions)
	})
}

func takeSnapshot(tx *data.Tx, runID int64) (s *snapshot, err error) {
	run, err := tx.Run(runID)
	if err != nil {
		return nil, err
	}
	s = new(snapshot)
	if s.chapter, err = tx.Chapter(run.ChapterID); err != nil {
		return nil, err
	}
	if s.input.Source, err = tx.Document(s.chapter.DocumentID); err != nil {
		return nil, err
	}
	if err := s.readTranslations(tx, run.Realign); err != nil {
		return nil, err
	}
	return s, s.readTerms(tx)
}

func (s *snapshot) readTranslations(tx *data.Tx, realign bool) (err error) {
	if s.translations, err = tx.Translations(s.chapter.ID); err != nil {
		return err
	}
	for _, translation := range s.translations {
		var input pipeline.Translation
		if input.Document, err = tx.Document(translation.DocumentID); err != nil {
			return err
		}
		links, err := tx.Links(translation.ID, data.Everywhere())
		if err != nil {
			return err
		}
		for _, link := range links {
			input.Links = append(input.Links, link.Link)
			if link.Confirmed {
				input.Fixed = append(input.Fixed, link.Link)
			}
		}
		if realign && len(input.Fixed) < len(links) {
			input.Links = nil
		}
		s.links, s.input.Translations = append(s.links, links), append(s.input.Translations, input)
	}
	return nil
}

func (s *snapshot) readTerms(tx *data.Tx) (err error) {
	if s.mentions, err = tx.Mentions(s.chapter.ID, data.Everywhere()); err != nil {
		return err
	}
	for _, m := range s.mentions {
		if m.Decided() {
			s.input.Fixed = append(s.input.Fixed, m.Mention)
		}
	}
	if s.input.Barred, err = tx.Rejections(s.chapter.ID, data.Everywhere()); err != nil {
		return err
	}
	s.input.Known, err = tx.KnownTerms(s.chapter)
	return err
}

// storeLinks stores the links of the translations that were aligned.
func (s *snapshot) storeLinks(tx *data.Tx, result *pipeline.Result) error {
	for i, translation := range s.translations {
		if s.input.Translations[i].Links != nil {
			continue
		}
		links := keepDecided(result.Links[i], s.links[i])
		if err := tx.ReplaceLinks(translation.ID, data.Everywhere(), data.Everywhere(), links); err != nil {
			return err
		}
		if err := tx.MarkAligned(translation.ID, align.Unrelated(result.Links[i])); err != nil {
			return err
		}
	}
	return nil
}
