// Package sha1 stands in for crypto/sha1 in the browser. Only go-app's server
// side and UUIDs made from names need it.
package sha1

import "hash"

var (
	New func() hash.Hash
	Sum func([]byte) [20]byte
)
