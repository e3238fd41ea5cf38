package hmm

// A generator is Steele, Lea and Flood's SplitMix64, whose state is its seed.
// Links hold seeds, so the draws must not depend on the release of Go.
type generator uint64

// uniform draws from [0, 1).
func (g *generator) uniform() float64 {
	*g += 0x9e3779b97f4a7c15
	z := uint64(*g)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	z ^= z >> 31
	return float64(z>>11) / (1 << 53)
}

// choose draws an index in proportion to its weight, or 0 if all are zero.
func (g *generator) choose(weights []float64) (chosen int) {
	// The conversion stops the compiler from fusing this product into the
	// subtraction below, which would round differently on some processors.
	remaining := float64(g.uniform() * sum(weights))
	for i, weight := range weights {
		if weight > 0 {
			chosen = i
			if remaining -= weight; remaining < 0 {
				break
			}
		}
	}
	return chosen
}
