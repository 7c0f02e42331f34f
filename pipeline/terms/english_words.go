package terms

// isFunctionWord reports whether a lower-case word is a pronoun, preposition, conjunction,
// auxiliary or sentence adverb.
func isFunctionWord(word string) bool {
	switch word {
	case "about", "accordingly", "after", "afterwards", "again", "against", "all", "already", "also", "although", "among",
		"and", "another", "any", "are", "as", "at", "be", "because", "been", "before", "behind", "being", "besides",
		"between", "both", "but", "by", "can", "cannot", "could", "did", "do", "does", "during", "each", "either", "even",
		"ever", "every", "finally", "for", "formerly", "from", "furthermore", "had", "has", "have", "having", "he",
		"hence", "her", "here", "him", "his", "how", "however", "i", "if", "in", "indeed", "instead", "into", "is", "it",
		"its", "just", "later", "let", "many", "may", "me", "meanwhile", "might", "more", "moreover", "most", "much",
		"must", "my", "neither", "never", "nevertheless", "next", "no", "none", "nor", "not", "nothing", "now", "oh", "on",
		"once", "one", "only", "or", "other", "others", "otherwise", "our", "out", "over", "perhaps", "rather", "several",
		"shall", "she", "should", "since", "so", "some", "someone", "soon", "still", "such", "than", "that", "their",
		"them", "then", "there", "thereafter", "therefore", "thereupon", "these", "they", "this", "those", "though",
		"through", "throughout", "thus", "to", "too", "under", "unless", "until", "up", "upon", "us", "was", "we", "were",
		"what", "whatever", "when", "whenever", "where", "whereas", "wherever", "whether", "which", "while", "who",
		"whoever", "whom", "whose", "why", "will", "with", "within", "without", "would", "yes", "yet", "you", "your":
		return true
	}
	return false
}

// isEnglishTitle reports whether a lower-case word is one of those in English titles and
// place names that happen to be spelt like Chinese syllables.
func isEnglishTitle(word string) bool {
	switch word {
	case "king", "duke", "queen", "lake", "gate", "house", "sea", "chinese", "mountain", "sage", "nine", "jade", "palace",
		"mansion", "region", "baron", "people":
		return true
	}
	return false
}
