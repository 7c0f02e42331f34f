package ingest

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// readJSONLines takes each object's strings and numbers as cells, under their keys.
func readJSONLines(ctx context.Context, str string, t *table) error {
	number := 0
	for line := range strings.Lines(str) {
		number++
		if err := ctx.Err(); err != nil {
			return err
		}
		if strings.TrimSpace(line) == "" {
			continue
		}
		var object map[string]jsonCell
		if err := json.Unmarshal([]byte(line), &object); err != nil {
			return t.badRow(number, "is not one whole JSON object. Write each object on a line of its own, with no commas or brackets between them.")
		}
		cells := make([]string, 0, len(t.headings))
		for _, key := range slices.Sorted(maps.Keys(object)) {
			if value := object[key]; value.nested && roleOf(key).text() {
				return t.badRow(number, "has a list or an object for %q. Give it a string.", key)
			} else if !value.nested {
				cells = t.set(cells, key, value.text)
			}
		}
		t.add(number, cells)
	}
	return nil
}

type jsonCell struct {
	text   string
	nested bool
}

func (c *jsonCell) UnmarshalJSON(data []byte) error {
	switch data[0] {
	case '"':
		return json.Unmarshal(data, &c.text)
	case '[', '{':
		c.nested = true
	case 'n':
	default:
		c.text = string(data)
	}
	return nil
}
