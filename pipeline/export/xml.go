package export

import (
	"strconv"
	"strings"
)

const xmlDeclaration = `<?xml version="1.0" encoding="UTF-8"?>` + "\n"

// text writes str as XML content, or as the value of an attribute in double quotes.
func (w *writer) text(str string, attribute bool) {
	str = w.clean(str)
	special := "&<>\r"
	if attribute {
		special += "\"\n\t"
	}
	for {
		i := strings.IndexAny(str, special)
		if i < 0 {
			w.put(str)
			return
		}
		w.put(str[:i], entity(str[i]))
		str = str[i+1:]
	}
}

func entity(c byte) string {
	switch c {
	case '&':
		return "&amp;"
	case '<':
		return "&lt;"
	case '>':
		return "&gt;"
	case '"':
		return "&quot;"
	default:
		return "&#" + strconv.Itoa(int(c)) + ";"
	}
}

// element writes str between two pieces of markup, or nothing if str is empty.
func (w *writer) element(open, str, end string) {
	if str != "" {
		w.put(open)
		w.text(str, false)
		w.put(end)
	}
}
