package views

import (
	"fmt"
	"strconv"
	"strings"

	"zhengming/data"
	"zhengming/library"
)

// The strip is stripWidth by stripHeight units, and has stripJumps places to jump to.
const (
	stripWidth  = 1000
	stripHeight = 12
	stripJumps  = 100
)

// stripLayer is all the stretches of one state, as an SVG path.
type stripLayer struct{ Class, Path string }

// stripLayers draws each state at a height of its own, so that colour is not the only sign.
func stripLayers(r *library.Reading, column library.Column) []stripLayer {
	states := []struct {
		class       string
		top, height int
		holds       func(data.Stretch) bool
	}{
		{"sure", 4, 4, func(s data.Stretch) bool { return s.Omitted+s.Added < s.Links }},
		{"confirmed", 3, 6, func(s data.Stretch) bool { return s.Confirmed*2 >= s.Links && s.Omitted < s.Links }},
		{"omitted", 10, 2, func(s data.Stretch) bool { return s.Omitted > 0 }},
		{"added", 0, 2, func(s data.Stretch) bool { return s.Added > 0 }},
		{"doubtful", 2, 8, func(s data.Stretch) bool { return s.Doubtful > 0 }},
	}
	layers := make([]stripLayer, len(states))
	for i, state := range states {
		var path strings.Builder
		for _, stretch := range column.Strip {
			if state.holds(stretch) {
				x := min(stripX(r, stretch.Source.Start), stripWidth-3)
				width := max(stripX(r, stretch.Source.End)-x, 3)
				fmt.Fprintf(&path, "M%d %dh%dv%dh-%dz", x, state.top, width, state.height, width)
			}
		}
		layers[i] = stripLayer{state.class, path.String()}
	}
	return layers
}

func stripX(r *library.Reading, offset int) int { return offset * stripWidth / r.Size }

func stripBox(columns int) string {
	return "0 0 " + strconv.Itoa(stripWidth) + " " + strconv.Itoa(columns*stripHeight)
}
