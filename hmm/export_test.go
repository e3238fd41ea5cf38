package hmm

import "math/big"

// Big returns n exactly, for tests to compare with their oracle.
func (n Number) Big() *big.Float {
	return new(big.Float).SetMantExp(big.NewFloat(n.fraction), int(n.exponent))
}
