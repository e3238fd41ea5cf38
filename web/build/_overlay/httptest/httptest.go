// Package httptest stands in for net/http/httptest in the browser, as ../http does.
package httptest

type Server struct {
	URL   string
	Close func()
}

var NewServer func(handler any) *Server
