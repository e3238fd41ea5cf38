// Package template stands in for text/template in the browser. Only go-app's server side calls it.
package template

import "io"

type Template interface {
	Parse(string) (Template, error)
	Execute(io.Writer, any) error
}

var (
	New  func(string) Template
	Must func(Template, error) Template
)
