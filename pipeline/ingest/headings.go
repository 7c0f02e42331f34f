package ingest

import (
	"strings"
	"sync"
	"unicode"

	"zhengming/pipeline/hanzi"
	"zhengming/pipeline/text"
)

// role is what a column's heading says that it holds.
type role int

const (
	unknown role = iota
	// The languages of these four are settled by their content.
	sourceRole
	termRole
	targetRole
	modernRole

	langRole
	workRole
	chapterRole
	paragraphRole
	translatorRole
	readingRole
	typeRole
	stateRole
	noteRole
	ignoredRole
)

func (r role) text() bool { return sourceRole <= r && r <= modernRole }

// splitHeading parts "English (Watson)" into its name and what qualifies it.
func splitHeading(heading string) (name, qualifier string) {
	if i := strings.IndexAny(heading, "(（[:："); i > 0 {
		return heading[:i], strings.Trim(heading[i:], "()（）[]:： ")
	}
	return heading, ""
}

// headingKey is a heading's letters, in lower case and with Chinese folded.
func headingKey(heading string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) {
			return -1
		}
		return hanzi.Fold(unicode.ToLower(r))
	}, heading)
}

// among reports whether key is one of the words, which are parted by spaces.
func among(key, words string) bool {
	return key != "" && strings.Contains(" "+words+" ", " "+key+" ")
}

// byWord turns lists of words, parted by spaces, into a table by headingKey.
func byWord[T comparable](lists map[T]string) map[string]T {
	table := map[string]T{}
	for value, words := range lists {
		for word := range strings.FieldsSeq(words) {
			table[headingKey(word)] = value
		}
	}
	return table
}

var roles = sync.OnceValue(func() map[string]role {
	return byWord(map[role]string{
		sourceRole: "source sourcetext src original originaltext chinese chinesetext classical classicalchinese literarychinese wenyan hanzi characters " +
			"traditional simplified traditionalchinese simplifiedchinese zh lzh zho zhtw zhcn zhhk zhhant zhhans cn " +
			"原文 中文 漢字 漢語 漢文 古文 文言 文言文 繁體 簡體",
		termRole: "term terms chineseterm sourceterm headword 術語 詞條 詞語 詞彙 專名",
		targetRole: "target targettext targetterm tgt translation english englishtext englishterm englishtranslation rendering equivalent gloss meaning " +
			"en eng enus engb 英文 英語 英譯 譯文 譯名 翻譯 英文翻譯",
		modernRole:     "modern modernchinese vernacular baihua 白話 白話文 現代文 現代漢語 今譯 語譯",
		langRole:       "lang language targetlang targetlanguage",
		workRole:       "work book 書名 典籍",
		chapterRole:    "chapter juan 篇名 章節 卷次",
		paragraphRole:  "para paragraph 段落",
		translatorRole: "tr translator 譯者",
		readingRole:    "reading pinyin pronunciation 拼音 讀音",
		typeRole:       "type termtype category kind 類型 類別 分類",
		stateRole:      "state status 狀態",
		noteRole:       "note notes comment comments remark remarks definition 備註 註釋 說明",
		ignoredRole: "id no number index count frequency score confidence example exampletranslation context citation reference page date " +
			"romanisation romanization wadegiles french german japanese korean russian spanish italian latin fr de ja ko ru es it " +
			"序號 編號 出處 例句",
	})
})

func roleOf(heading string) role {
	name, qualifier := splitHeading(heading)
	if len(name) > 40 || strings.ContainsAny(name, "。？！") {
		return unknown
	}
	if r := roles()[headingKey(name)]; r != sourceRole || roles()[headingKey(qualifier)] != modernRole {
		return r
	}
	return modernRole // "Chinese (modern)"
}

var termTypes = sync.OnceValue(func() map[string]text.TermType {
	return byWord(map[text.TermType]string{
		text.Person: "person people per name personalname persname 人 人名 人物",
		text.Place:  "place placename loc location toponym state 地 地名 國名",
		text.Office: "office officialtitle official post 官 官名 官職 職官",
		text.Title:  "title 爵 爵位 封號 稱號",
	})
})

// termType reads a type's name. A category of the user's own is no type.
func termType(name string) text.TermType { return termTypes()[headingKey(name)] }
