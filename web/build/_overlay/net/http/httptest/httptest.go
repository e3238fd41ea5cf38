// Package httptest stands in for net/http/httptest in the browser, as its parent does for net/http.
package httptest

type Server struct {
	URL   string
	Close func()
}

var NewServer func(handler any) *Server
