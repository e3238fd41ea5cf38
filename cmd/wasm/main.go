// Command wasm is the program that runs in the browser. Build it with web/build.
package main

import "trellis/app"

func main() {
	app.Run()
}
