package webtest

import (
	"net/url"
	"regexp"
)

var linkCell = regexp.MustCompile(`data-in="(\d+)" data-source="([\d ]+)" data-target="([\d ]+)" data-seen="([^"]+)"`)

// Confirmations returns, for each link on a page of the reader, the form that confirms
// it. The chapter must have had no typo corrected.
func Confirmations(page string) (forms []url.Values) {
	for _, cell := range linkCell.FindAllStringSubmatch(page, -1) {
		forms = append(forms, url.Values{"action": {"confirm"}, "revision": {"0"},
			"in": {cell[1]}, "source": {cell[2]}, "target": {cell[3]}, "seen": {cell[4]}})
	}
	return forms
}
