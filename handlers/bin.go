package handlers

import (
	"context"
	"strconv"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"zhengming/data"
	"zhengming/views"
	"zhengming/web/auth"
	"zhengming/web/urls"
)

// BinShow lists what has been deleted.
func (s *Site) BinShow(c echo.Context) error {
	items, err := s.Library.Bin(c.Request().Context())
	if err != nil {
		return err
	}
	return show(c, views.BinShow(items))
}

// BinAskDelete asks before an item goes to the bin.
func (s *Site) BinAskDelete(c echo.Context) error { return s.askAbout(c, views.BinDelete) }

// BinAskPurge asks before an item is deleted for good.
func (s *Site) BinAskPurge(c echo.Context) error { return s.askAbout(c, views.BinPurge) }

// BinDelete moves an item to the bin, and offers to undo that on the page above it.
func (s *Site) BinDelete(c echo.Context) error {
	return s.actOn(c, s.Library.Delete, func(item data.Item) string {
		above := map[data.Thing]string{
			data.AWork:        urls.Home,
			data.AChapter:     urls.Work(item.WorkID),
			data.ATranslation: urls.ChapterDetails(item.ChapterID),
		}
		return urls.AfterDeleting(above[item.Thing], string(item.Thing), item.ID)
	})
}

// BinRestore takes an item out of the bin.
func (s *Site) BinRestore(c echo.Context) error {
	return s.actOn(c, s.Library.Restore, func(item data.Item) string { return urls.Work(item.WorkID) })
}

// BinPurge deletes an item for good.
func (s *Site) BinPurge(c echo.Context) error {
	return s.actOn(c, s.Library.Purge, func(data.Item) string { return urls.Bin })
}

func (s *Site) askAbout(c echo.Context, question func(data.Item) templ.Component) error {
	item, err := s.item(c, c.Param("thing"), c.Param("id"))
	if err != nil {
		return err
	}
	return show(c, question(item))
}

func (s *Site) actOn(c echo.Context, action func(context.Context, data.Item) error, next func(data.Item) string) error {
	item, err := s.item(c, c.Param("thing"), c.Param("id"))
	if err != nil {
		return err
	}
	if err := action(c.Request().Context(), item); err != nil {
		return err
	}
	return seeOther(c, next(item))
}

func (s *Site) item(c echo.Context, thingName, number string) (data.Item, error) {
	thing, err := data.ParseThing(thingName)
	if err != nil {
		return data.Item{}, err
	}
	id, _ := strconv.ParseInt(number, 10, 64) // nothing has the ID 0
	return s.Library.Item(c.Request().Context(), thing, id)
}

// justDeleted returns the item that the address offers to restore, if it is still in the bin.
func (s *Site) justDeleted(c echo.Context) *data.Item {
	if !auth.From(c.Request().Context()).Can(auth.Editor) {
		return nil
	}
	if item, err := s.item(c, c.QueryParam("deleted"), c.QueryParam("id")); err == nil && item.DeletedAt != 0 {
		return &item
	}
	return nil
}
