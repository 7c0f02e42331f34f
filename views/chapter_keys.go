package views

import (
	"slices"
	"strings"
)

// command is something that a key, or a button, does in the reader.
type command struct {
	// Run is the script's name for it, then any argument. In that, # stands for the key.
	Run string
	// Keys are parted by spaces. The first is the one on the button.
	Keys string
	Help string
	// Button is its label, if it has a button.
	Button string
	// Modes say what must be in hand: a "link", a "term", or selected "characters" of the
	// source or "words" of a translation. With none, it holds wherever its key is free.
	Modes string
	Edits bool
}

type commandGroup struct {
	Title    string
	Commands []command
}

const digits = "0 1 2 3 4 5 6 7 8 9"

func commandGroups(editor bool) []commandGroup {
	groups := []commandGroup{
		{"Reading", readingCommands()},
		{"Links", editsIn("link", linkCommands())},
		{"Terms", editsIn("term", termCommands())},
		{"Selected text", editsIn("characters words", selectionCommands())},
	}
	for i := range groups {
		groups[i].Commands = slices.DeleteFunc(groups[i].Commands, func(c command) bool { return c.Edits && !editor })
	}
	return slices.DeleteFunc(groups, func(g commandGroup) bool { return len(g.Commands) == 0 })
}

func editsIn(modes string, commands []command) []command {
	for i := range commands {
		if commands[i].Edits = true; commands[i].Modes == "" {
			commands[i].Modes = modes
		}
	}
	return commands
}

func readingCommands() []command {
	return []command{
		{Run: "doubtful +", Keys: "n", Help: "Next link to check", Button: "Next to check"},
		{Run: "doubtful -", Keys: "p", Help: "Previous link to check"},
		{Run: "link +", Keys: "j ArrowDown", Help: "Next link"},
		{Run: "link -", Keys: "k ArrowUp", Help: "Previous link"},
		{Run: "column +", Keys: "l ArrowRight", Help: "Translation to the right"},
		{Run: "column -", Keys: "h ArrowLeft", Help: "Translation to the left"},
		{Run: "term +", Keys: "t", Help: "Next term"},
		{Run: "term -", Keys: "T", Help: "Previous term"},
		{Run: "open", Keys: "o", Help: "Open the term’s page", Modes: "term"},
		{Run: "find", Keys: "/", Help: "Find a section or a phrase"},
		{Run: "copy citation", Keys: "y", Help: "Copy the citation", Button: "Cite"},
		{Run: "copy address", Keys: "Y", Help: "Copy the address", Button: "Address"},
		{Run: "select source", Keys: "v", Help: "Select in the Chinese", Edits: true},
		{Run: "select target", Keys: "V", Help: "Select in the translation", Edits: true},
		{Run: "history undo", Keys: "u Ctrl+Z", Help: "Undo", Button: "Undo", Edits: true},
		{Run: "history redo", Keys: "U Ctrl+Shift+Z Ctrl+Y", Help: "Redo", Button: "Redo", Edits: true},
		{Run: "escape", Keys: "Escape", Help: "Back to the link"},
		{Run: "help", Keys: "?", Help: "These keys", Button: "Keys"},
	}
}

func linkCommands() []command {
	return []command{
		{Run: "accept", Keys: "Enter", Help: "Confirm, and go to the next to check", Button: "Confirm"},
		{Run: "confirm", Keys: "c", Help: "Confirm, and go to the next link"},
		{Run: "shape #", Keys: digits, Help: "Two digits: so many Chinese sentences go with so many of the translation, as they are numbered"},
		{Run: "edit merge-previous", Keys: "M", Help: "Merge with the link above", Button: "Merge ↑"},
		{Run: "edit merge-next", Keys: "m", Help: "Merge with the link below", Button: "Merge ↓"},
		{Run: "edit split", Keys: "s", Help: "Split after the first sentence of each side", Button: "Split"},
		{Run: "edit source-up", Keys: "[", Help: "Move the first Chinese sentence up", Button: "Chinese ↑"},
		{Run: "edit source-down", Keys: "]", Help: "Move the last Chinese sentence down", Button: "Chinese ↓"},
		{Run: "edit target-up", Keys: ",", Help: "Move the translation’s first sentence up", Button: "Translation ↑"},
		{Run: "edit target-down", Keys: ".", Help: "Move the translation’s last sentence down", Button: "Translation ↓"},
		{Run: "edit omitted", Keys: "x", Help: "This Chinese is not translated", Button: "Not translated"},
		{Run: "edit added", Keys: "X", Help: "This translation is not in the Chinese", Button: "Added"},
		{Run: "join", Keys: "g", Help: "This Chinese goes with the translation where you press g next", Button: "Goes with"},
		{Run: "edit doubt", Keys: "C", Help: "Mark as a link to check", Button: "Doubt"},
	}
}

func termCommands() []command {
	return []command{
		{Run: "confirm-term", Keys: "Enter c", Help: "Confirm it and its rendering, and go to the next", Button: "Confirm"},
		{Run: "type person", Keys: "1", Help: "Make it, or the selection, a person", Button: "Person", Modes: "term characters"},
		{Run: "type place", Keys: "2", Help: "… a place", Button: "Place", Modes: "term characters"},
		{Run: "type office", Keys: "3", Help: "… an office", Button: "Office", Modes: "term characters"},
		{Run: "type title", Keys: "4", Help: "… a title", Button: "Title", Modes: "term characters"},
		{Run: "reject-term", Keys: "x", Help: "It is not a term", Button: "Not a term", Modes: "term characters"},
		{Run: "everywhere", Keys: "a", Help: "Have the next of these hold everywhere in the library", Modes: "term characters"},
		{Run: "select source", Keys: "v", Help: "Select it, to change its extent", Button: "Change extent"},
		{Run: "select target", Keys: "r", Help: "Select its rendering", Button: "Change rendering"},
		{Run: "render", Keys: "0", Help: "It has no rendering here", Button: "No rendering"},
	}
}

func selectionCommands() []command {
	return []command{
		{Run: "move +", Keys: "ArrowRight l", Help: "Next character or word"},
		{Run: "move -", Keys: "ArrowLeft h", Help: "Previous character or word"},
		{Run: "extend +", Keys: "Shift+ArrowRight L", Help: "Extend to the right"},
		{Run: "extend -", Keys: "Shift+ArrowLeft H", Help: "Extend to the left"},
		{Run: "sentence +", Keys: "ArrowDown j", Help: "Next sentence"},
		{Run: "sentence -", Keys: "ArrowUp k", Help: "Previous sentence"},
		{Run: "type", Keys: "Enter", Help: "In the Chinese: this is the term’s extent", Button: "Set extent", Modes: "characters"},
		{Run: "render", Keys: "Enter", Help: "In a translation: this renders the chosen term", Modes: "words"},
		{Run: "render #", Keys: digits[2:], Help: "… or the link’s first, second or later term", Modes: "words"},
		{Run: "break add", Keys: "b", Help: "Add a sentence break before it", Button: "Break here"},
		{Run: "break remove", Keys: "B", Help: "Remove the break before its sentence", Button: "Join to sentence before"},
		{Run: "correct", Keys: "e", Help: "Correct a typo in its sentence", Button: "Correct a typo"},
	}
}

// keyCaps returns a command's keys as they are printed.
func (c command) keyCaps() []string {
	if strings.Contains(c.Run, "#") {
		return []string{c.Keys[:1] + "–9"}
	}
	return strings.Fields(strings.NewReplacer("ArrowDown", "↓", "ArrowUp", "↑", "ArrowLeft", "←", "ArrowRight", "→", "Escape", "Esc").Replace(c.Keys))
}
