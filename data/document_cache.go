package data

import (
	"container/list"
	"sync"

	"zhengming/pipeline/text"
)

// cachedTextBytes is how much text stays in memory: some hundred and fifty books.
const cachedTextBytes = 160 << 20

type revision struct{ document, number int64 }

type cachedDocument struct {
	revision
	doc *text.Document
}

// documentCache keeps the documents read most lately. A revision never changes, so
// nothing is ever stale, even when another process writes to the database.
type documentCache struct {
	mu     sync.Mutex
	recent list.List // of cachedDocument, newest first
	byID   map[int64]*list.Element
	bytes  int
}

func newDocumentCache() *documentCache { return &documentCache{byID: map[int64]*list.Element{}} }

func (c *documentCache) get(key revision) *text.Document {
	c.mu.Lock()
	defer c.mu.Unlock()
	element := c.byID[key.document]
	if element == nil || element.Value.(cachedDocument).revision != key {
		return nil
	}
	c.recent.MoveToFront(element)
	return element.Value.(cachedDocument).doc
}

func (c *documentCache) put(key revision, doc *text.Document) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if old := c.byID[key.document]; old != nil {
		c.remove(old)
	}
	c.byID[key.document] = c.recent.PushFront(cachedDocument{key, doc})
	for c.bytes += len(doc.Text); c.bytes > cachedTextBytes && c.recent.Len() > 1; {
		c.remove(c.recent.Back())
	}
}

func (c *documentCache) remove(element *list.Element) {
	entry := c.recent.Remove(element).(cachedDocument)
	delete(c.byID, entry.document)
	c.bytes -= len(entry.doc.Text)
}
