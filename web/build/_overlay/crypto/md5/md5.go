// Package md5 stands in for crypto/md5 in the browser. Only UUIDs made from
// names need it, and go-app makes none.
package md5

import "hash"

var New func() hash.Hash
