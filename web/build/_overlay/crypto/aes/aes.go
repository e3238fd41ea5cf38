// Package aes stands in for crypto/aes in the browser. go-app needs it only for
// encrypted state, and Trellis has none.
package aes

var NewCipher func(key []byte) (any, error)
