package align

import (
	"context"
	"math"
	"slices"

	"zhengming/pipeline/align/classifier"
)

// paperModel is what the methods of the papers learn for one target language.
type paperModel struct {
	// Priors[m][n] is the log of the share of links with m source and n target sentences.
	Priors [5][5]float64
	// Variance is Gale and Church's s², for each character of the source.
	Variance    float64
	SVM, MaxEnt *classifier.Model
	// Rarity is the log of the wrong candidates for each right one. The classifiers' odds
	// hold it, but a path must not pay it for every link, or the fewest links would win.
	Rarity float64
}

// fullPatterns are the paper's 1-1, 1-2, 2-1, 2-2 and "others".
func fullPatterns() []pattern {
	return []pattern{{1, 1}, {1, 2}, {2, 1}, {2, 2}, {1, 3}, {3, 1}, {2, 3}, {3, 2}, {1, 4}}
}

// paper scores candidate pairs by Gale and Church's lengths, or by a classifier.
type paper struct {
	*bitext
	model      *paperModel
	classifier *classifier.Model // nil for lengths alone
	keywords   *keywordIndex
	ratio      float64
	// paragraphs numbers each side's units by paragraph, if the sides have as many.
	paragraphs [2][]int32
}

func newPaper(b *bitext, model *paperModel) *paper {
	p := &paper{bitext: b, model: model}
	const weight = 10 // of the usual ratio, in characters
	p.ratio = float64((b.target.size(0, b.target.len()) + weight*b.usualRatio()) / (b.source.size(0, b.source.len()) + weight))
	var counts [2]int32
	for n, s := range b.sides() {
		for i, u := range s.units {
			if i > 0 && (u.opens || u.part != s.units[i-1].part) {
				counts[n]++
			}
			p.paragraphs[n] = append(p.paragraphs[n], counts[n])
		}
	}
	if counts[0] != counts[1] || counts[0] == 0 {
		p.paragraphs = [2][]int32{}
	}
	return p
}

// band follows the diagonal of each paragraph or, where they do not match, of the whole.
func (p *paper) band() *band {
	walls, margin := p.walls(), int32(12)
	if source, target := p.paragraphs[0], p.paragraphs[1]; source != nil && len(p.fixed) == 0 {
		walls, margin = walls[:1], 2
		for paragraph := range source[len(source)-1] + 1 {
			i, _ := slices.BinarySearch(source, paragraph+1)
			j, _ := slices.BinarySearch(target, paragraph+1)
			walls = append(walls, point{int32(i), int32(j)})
		}
	}
	route := []point{{}}
	for k, wall := range walls[1:] {
		route = append(route, p.diagonal(walls[k], wall)...)
	}
	return bandThrough(route, margin)
}

// withinParagraph reports whether a link keeps to one paragraph, where the paragraphs match.
func (p *paper) withinParagraph(s step) bool {
	source, target := p.paragraphs[0], p.paragraphs[1]
	return source == nil || source[s.i] == target[s.j+s.n-1] && target[s.j] == source[s.i+s.m-1]
}

// squaredGap is (l₂/c − l₁)² over the mean of the two lengths, in source characters.
func (p *paper) squaredGap(s step) float64 {
	i, iEnd, j, jEnd := s.ranges()
	source, target := float64(p.source.size(i, iEnd)), float64(p.target.size(j, jEnd))/p.ratio
	return 2 * (target - source) * (target - source) / (target + source)
}

// lengthScore is Gale and Church's log P(δ | match) = log 2(1 − Φ(|δ|)).
func (p *paper) lengthScore(s step) float64 {
	return math.Log(max(1e-13, math.Erfc(math.Sqrt(p.squaredGap(s)/p.model.Variance/2))))
}

func (p *paper) features(s step) classifier.Features {
	return classifier.Features{p.lengthScore(s), p.model.Priors[s.m][s.n], p.keywords.ratio(s)}
}

func (p *paper) prepare(context.Context, *band) error { return nil }

func (p *paper) link(s step) float32 {
	switch {
	// Most of a band's pairs are over six deviations apart in length, and not worth scoring.
	case !p.withinParagraph(s), p.squaredGap(s) > 36*p.model.Variance:
		return impossible
	case p.classifier == nil:
		return float32(p.lengthScore(s) + p.model.Priors[s.m][s.n])
	}
	// Candidates are taken as independent, so a path is as likely as the odds of its links.
	return float32(p.classifier.LogOdds(p.features(s)) + p.model.Rarity)
}

// skip is set by hand, as the papers leave no sentence out.
func (p *paper) skip(step) float32 {
	if p.classifier == nil {
		return -7
	}
	return -3
}

func alignByPaper(ctx context.Context, b *bitext, method Method) ([]scoredStep, error) {
	models := embeddedPaperModels()
	p := newPaper(b, models.of(b.target.doc.Lang))
	if method != Length {
		var err error
		if p.keywords, err = models.Keywords.index(ctx, b); err != nil {
			return nil, err
		}
		if p.classifier = p.model.MaxEnt; method == SVM {
			p.classifier = p.model.SVM
		}
	}
	b.report(0.1)
	_, near, err := sweep{bitext: b, scorer: p, patterns: fullPatterns(), beam: 8, mostSteps: 60}.run(ctx, p.band(), 12, 48)
	if err != nil {
		return nil, err
	}
	l := newLattice(near, b.corner())
	return l.decode(near, l.stepScores(near)), nil
}
