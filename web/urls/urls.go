// Package urls builds every address of the site. A pattern, such as ChapterPattern,
// is what the router takes; the function of the same name fills it in.
package urls

import (
	"fmt"
	"net/url"
	"strings"
)

// fill puts values in the places of a pattern's parameters, in order.
func fill[Value int64 | string](pattern string, values ...Value) string {
	parts := strings.Split(pattern, "/")
	for i, part := range parts {
		if strings.HasPrefix(part, ":") {
			parts[i], values = url.PathEscape(fmt.Sprint(values[0])), values[1:]
		}
	}
	return strings.Join(parts, "/")
}

// withQuery adds the values that are not empty to a path.
func withQuery(path string, query url.Values) string {
	kept := url.Values{}
	for name, values := range query {
		for _, value := range values {
			if value != "" {
				kept.Add(name, value)
			}
		}
	}
	if len(kept) == 0 {
		return path
	}
	return path + "?" + kept.Encode()
}
