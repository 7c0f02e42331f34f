package lexicon

// irregular returns the base of an irregular inflection, or "". Forms that are also
// romanised syllables (sang, hung, won) are left out.
func irregular(word string) string {
	switch word {
	case "arose", "arisen":
		return "arise"
	case "is", "are", "was", "were", "been", "being", "am":
		return "be"
	case "became":
		return "become"
	case "began", "begun":
		return "begin"
	case "broke", "broken":
		return "break"
	case "brought":
		return "bring"
	case "built":
		return "build"
	case "bought":
		return "buy"
	case "caught":
		return "catch"
	case "children":
		return "child"
	case "chose", "chosen":
		return "choose"
	case "came":
		return "come"
	case "dying":
		return "die"
	case "did", "done", "does", "doing":
		return "do"
	case "drew", "drawn":
		return "draw"
	case "drank":
		return "drink"
	case "drove", "driven":
		return "drive"
	case "dwelt":
		return "dwell"
	case "ate", "eaten":
		return "eat"
	case "fell", "fallen":
		return "fall"
	case "felt":
		return "feel"
	case "fought":
		return "fight"
	case "fled":
		return "flee"
	case "flew", "flown":
		return "fly"
	case "feet":
		return "foot"
	case "forgot", "forgotten":
		return "forget"
	case "got", "gotten":
		return "get"
	case "gave", "given":
		return "give"
	case "went", "gone", "goes", "going":
		return "go"
	case "grew", "grown":
		return "grow"
	case "has", "had", "having", "hath":
		return "have"
	case "heard":
		return "hear"
	case "hid", "hidden":
		return "hide"
	case "held":
		return "hold"
	case "kept":
		return "keep"
	case "knew", "known":
		return "know"
	case "led":
		return "lead"
	case "left":
		return "leave"
	case "lost":
		return "lose"
	case "made":
		return "make"
	case "men":
		return "man"
	case "met":
		return "meet"
	case "oxen":
		return "ox"
	case "paid":
		return "pay"
	case "rode", "ridden":
		return "ride"
	case "rose", "risen":
		return "rise"
	case "ran":
		return "run"
	case "said", "saith":
		return "say"
	case "saw", "seen":
		return "see"
	case "sought":
		return "seek"
	case "sold":
		return "sell"
	case "sent":
		return "send"
	case "shot":
		return "shoot"
	case "sat":
		return "sit"
	case "slew", "slain":
		return "slay"
	case "slept":
		return "sleep"
	case "spoke", "spoken":
		return "speak"
	case "stood":
		return "stand"
	case "stole", "stolen":
		return "steal"
	case "struck":
		return "strike"
	case "swore", "sworn":
		return "swear"
	case "took", "taken":
		return "take"
	case "taught":
		return "teach"
	case "told":
		return "tell"
	case "thieves":
		return "thief"
	case "thought":
		return "think"
	case "threw", "thrown":
		return "throw"
	case "teeth":
		return "tooth"
	case "understood":
		return "understand"
	case "used", "using":
		return "use"
	case "wore", "worn":
		return "wear"
	case "wept":
		return "weep"
	case "wives":
		return "wife"
	case "withdrew", "withdrawn":
		return "withdraw"
	case "women":
		return "woman"
	case "wrote", "written":
		return "write"
	}
	return ""
}
