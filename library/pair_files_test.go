package library

import (
	"fmt"
	"strings"
	"testing"
)

func TestFilesPairByNameOrNumber(t *testing.T) {
	for _, c := range []struct{ sources, english, want string }{
		{"shiji-10.txt,shiji-07.txt", "watson 7.docx,watson 10.docx", "7|:shiji-07.txt=watson 7.docx 10|:shiji-10.txt=watson 10.docx"},
		{"gaozu.zh.txt,xiangyu.zh.txt", "Xiangyu.en.txt,gaozu.en.txt", "|gaozu:gaozu.zh.txt=gaozu.en.txt |xiangyu:xiangyu.zh.txt=Xiangyu.en.txt"},
		{"７ 項羽本紀.txt,８ 高祖本紀.txt", "Watson 1993 ch8 Gaozu.pdf,Watson 1993 ch7 Xiang Yu.pdf", "7|項羽本紀:７ 項羽本紀.txt=Watson 1993 ch7 Xiang Yu.pdf 8|高祖本紀:８ 高祖本紀.txt=Watson 1993 ch8 Gaozu.pdf"},
		{"mengzi 1a.txt,mengzi 1b.txt", "lau 1B.txt", "1A|:mengzi 1a.txt= 1B|:mengzi 1b.txt=lau 1B.txt"},
		{"1.1.txt,1.2.txt", "1.2.txt", "1.1|:1.1.txt= 1.2|:1.2.txt=1.2.txt"},
		{"source.txt", "watson.txt", "|:source.txt=watson.txt"},
		{"1.txt,2.txt", "3.txt", "3.txt does not match"},
		{"1.txt,2.txt", "1 lau.txt,1 legge.txt", "match the same source"},
		{"1.txt,1.txt", "1.txt", "Two source files"},
	} {
		sets, err := PairFiles(strings.Split(c.sources, ","), strings.Split(c.english, ","), nil)
		var pairs []string
		for _, set := range sets {
			pairs = append(pairs, fmt.Sprintf("%s|%s:%s=%s", set.Number, set.Title, set.Source, set.English))
		}
		if got := strings.Join(pairs, " "); err == nil && got != c.want || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s with %s: got %q, %v; want %q", c.sources, c.english, got, err, c.want)
		}
	}
}
