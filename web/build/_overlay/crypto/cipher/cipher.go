// Package cipher stands in for crypto/cipher in the browser, as ../aes does for crypto/aes.
package cipher

type AEAD interface {
	NonceSize() int
	Seal(to, nonce, plain, extra []byte) []byte
	Open(to, nonce, sealed, extra []byte) ([]byte, error)
}

var NewGCM func(block any) (AEAD, error)
