package tagger

// echoNet scores an arc from its features: a layer of rectified units, and a direct path.
type echoNet [echoWeights]float32

const (
	echoUnits   = 16
	echoWeights = echoFeatures*echoUnits + echoUnits + echoFeatures
)

// hidden goes by feature, then by unit.
func (n *echoNet) hidden() []float32 { return n[:echoFeatures*echoUnits] }
func (n *echoNet) output() []float32 { return n[echoFeatures*echoUnits:][:echoUnits] }
func (n *echoNet) direct() []float32 { return n[echoWeights-echoFeatures:] }

// score returns what to add to the arc's score, and leaves the units' values.
func (n *echoNet) score(f *[echoFeatures]float32, units *[echoUnits]float32) float64 {
	var sum float32
	*units = [echoUnits]float32{}
	for k, x := range f {
		if x == 0 {
			continue
		}
		sum += x * n.direct()[k]
		for u, w := range (*[echoUnits]float32)(n.hidden()[k*echoUnits:]) {
			units[u] += x * w
		}
	}
	for u, unit := range units {
		if unit > 0 {
			sum += unit * n.output()[u]
		}
	}
	return float64(sum)
}
