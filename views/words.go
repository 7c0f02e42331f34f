package views

import (
	"context"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"zhengming/web/auth"
)

// number writes n with commas: "12,400".
func number(n int) string { return message.NewPrinter(language.English).Sprint(n) }

// count writes n with a noun whose plural takes -s: "1 link", "3 links".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return number(n) + " " + noun
}

// listOf joins the parts that are not empty with a middle dot.
func listOf(parts ...string) string {
	var kept []string
	for _, part := range parts {
		if part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, " · ")
}

// editing reports whether the page is for someone who may change things.
func editing(ctx context.Context) bool { return auth.From(ctx).Can(auth.Editor) }
