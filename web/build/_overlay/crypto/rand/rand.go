// Package rand stands in for crypto/rand in the browser. go-app draws a UUID as
// it starts, so this one works: it reads the browser's own secure generator.
package rand

import (
	"io"
	"syscall/js"
)

var Reader io.Reader = reader{}

type reader struct{}

func (reader) Read(into []byte) (int, error) {
	const mostAtOnce = 65536 // getRandomValues refuses more
	random := js.Global().Get("Uint8Array").New(min(len(into), mostAtOnce))
	js.Global().Get("crypto").Call("getRandomValues", random)
	return js.CopyBytesToGo(into, random), nil
}
