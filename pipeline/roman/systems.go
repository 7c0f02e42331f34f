// Package roman matches romanised spellings to the readings of Chinese characters.
package roman

import (
	"slices"
	"strings"
	"sync"
)

// System is a way of spelling Chinese.
type System int

// The systems. Legge changed his between the Chinese Classics (Tsin, Ch'ing-chow)
// and the Sacred Books of the East (Kau, Khung-ze).
const (
	Pinyin System = iota
	WadeGiles
	LeggeClassics
	LeggeSacredBooks
	systemCount
)

func (s System) String() string {
	return [...]string{"pinyin", "Wade-Giles", "Legge (Chinese Classics)", "Legge (Sacred Books)"}[s]
}

// rules says how a system writes whole pinyin syllables or, failing that, their
// initials and finals. Each entry is "pinyin=spelling,spelling", the usual spelling
// first. A part that is not listed is written as in pinyin; "0" is no initial.
type rules struct{ whole, initials, finals string }

func (s System) rules() rules {
	switch s {
	case WadeGiles:
		return rules{
			whole: "zi=tzu,tse,tze ci=tz'u,ts'u si=ssu,szu,ss,su,se yi=i,yi er=erh e=o,e,eh ye=yeh yan=yen you=yu " +
				"ge=ko,ke ke=k'o,k'e he=ho,he guo=kuo kuo=k'uo huo=huo shuo=shuo gui=kuei kui=k'uei yue=yueh,yo " +
				"zhi=chih chi=ch'ih shi=shih ri=jih",
			initials: "b=p p=p' d=t t=t' g=k k=k' j=ch,k,ts q=ch',k',ts' x=hs,s,h zh=ch ch=ch' r=j z=ts c=ts'",
			finals:   "e=e,o,eh ong=ung iong=iung ian=ien ie=ieh uo=o,uo ü=u,y üe=ueh,io üan=uan ün=un ui=ui,uei",
		}
	case LeggeClassics:
		return rules{
			whole:    "zi=tsze ci=ts'ze,tsze si=sze er=urh yi=e,yih,i wu=woo,wuh yu=yu,yuh yue=yueh,yoh you=yew yan=yen",
			initials: "0=,g,ng b=p p=p' d=t t=t' g=k k=k' j=k,ts q=k',ts' x=h,s zh=ch,ts ch=ch',ts',sh sh=sh,s r=j,y z=ts c=ts'",
			finals: "a=a,ah o=o,oh,ih,uh e=o,ih,oh,eh,ay i=e,ih,eih,ei u=oo,uh,ow ü=eu,euh,uh ai=ae,ih ei=ei,e,ih,uy " +
				"ao=aou,oh ou=ow,uh an=an,en,wan en=in,an,un eng=ing,ang,ung ong=ung,wang ia=ea,eah ie=eeh,eae,eay " +
				"iao=eaou iu=ew,euh ian=een iang=eang iong=eung ua=wa,wah uo=o,oh,wo,woh uai=wae ui=uy,wei,wuy " +
				"uan=wan,uen un=un,wan uang=wang üe=eueh,eoh,eeh üan=euen,uen ün=eun",
		}
	case LeggeSacredBooks:
		return rules{
			whole:    "zi=ze,tze,zze ci=zhze,tze si=sze er=r,erh yi=i,yi you=yu yan=yen",
			initials: "b=p p=ph d=t t=th g=k k=kh j=k,z,ts q=kh,zh,ts x=hs,h,s zh=k ch=kh r=z,r,j z=z,ts c=zh,ts",
			finals: "e=o,e,eh i=i,ih ou=au en=an eng=ang,ung ong=ung ie=ieh ian=ien iong=iung ua=wa uo=o,wo uai=wai " +
				"ui=ui,wei uan=wan,uan un=un,wan uang=wang ü=u üe=ueh,io üan=uan ün=un",
		}
	}
	return rules{finals: "ü=u,yu,v,y üe=ue,ve üan=uan ün=un"}
}

// spell lists the system's spellings of a toneless pinyin syllable, with weights that sum to 1.
func (s System) spell(syllable string) []spelling {
	r := parsedRules()[s]
	initial, final := split(syllable)
	initials, finals := []string{""}, r.whole[syllable]
	if finals == nil {
		if initials = r.initials[initial]; initials == nil {
			initials = []string{strings.TrimPrefix(initial, "0")}
		}
		if finals = r.finals[final]; finals == nil {
			finals = []string{final}
		}
	}
	var spellings []spelling
	var total float32
	for i, start := range initials {
		for j, end := range finals {
			weight := s.rarity(i) * s.rarity(j)
			spellings = append(spellings, newSpelling(start+end, syllable, weight))
			total += weight
		}
	}
	for i := range spellings {
		spellings[i].weight /= total
	}
	return spellings
}

// rarity weighs a rule's nth choice. Legge wrote distinctions that pinyin has lost,
// so his later choices are common; in the other systems they are exceptions.
func (s System) rarity(n int) float32 {
	switch {
	case n == 0:
		return 1
	case s >= LeggeClassics:
		return 0.4
	}
	return 0.08
}

var parsedRules = sync.OnceValue(func() (all [systemCount]struct{ whole, initials, finals map[string][]string }) {
	parse := func(list string) map[string][]string {
		choices := map[string][]string{}
		for entry := range strings.FieldsSeq(list) {
			part, spellings, _ := strings.Cut(entry, "=")
			choices[part] = strings.Split(spellings, ",")
		}
		return choices
	}
	for system := range systemCount {
		r := system.rules()
		all[system].whole, all[system].initials, all[system].finals = parse(r.whole), parse(r.initials), parse(r.finals)
	}
	return all
})

// split divides a syllable into its initial and final, restoring the dots that pinyin omits after j, q and x.
func split(syllable string) (initial, final string) {
	n := strings.IndexAny(syllable, "aeiouü")
	if n <= 0 {
		return "0", syllable
	}
	initial, final = syllable[:n], syllable[n:]
	if slices.Contains([]string{"j", "q", "x"}, initial) && final[0] == 'u' {
		final = "ü" + final[1:]
	}
	return initial, final
}

// spelling is one way to write a reading.
type spelling struct {
	letters   string
	reading   string
	aspirated bool
	weight    float32
}

func newSpelling(written, reading string, weight float32) spelling {
	letters := strings.ReplaceAll(written, "'", "")
	return spelling{letters: letters, reading: reading, aspirated: letters != written, weight: weight}
}

// merge adds the weight of s to the same spelling in list, or appends it.
func merge(list []spelling, s spelling) []spelling {
	for i, other := range list {
		if other.letters == s.letters && other.aspirated == s.aspirated && other.reading == s.reading {
			list[i].weight += s.weight
			return list
		}
	}
	return append(list, s)
}
