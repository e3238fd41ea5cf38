// Package pause lets the readers of long texts give the page a turn, without a parameter in each of them.
package pause

// Hook is called often while a long text is read. The page sets it once, and has one thread.
var Hook = func() {}
