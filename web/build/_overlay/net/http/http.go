// Package http stands in for net/http in the browser. It declares what go-app's
// server side needs in order to compile; the browser never calls any of it.
package http

import (
	"io"
	"net/url"
)

const (
	MethodGet                 = "GET"
	StatusOK                  = 200
	StatusNotModified         = 304
	StatusNotFound            = 404
	StatusInternalServerError = 500
)

type (
	Client interface {
		Do(*Request) (*Response, error)
	}
	Dir     string
	Handler interface {
		ServeHTTP(ResponseWriter, *Request)
	}
	Header  = url.Values
	Request struct {
		Header Header
		Host   string
		TLS    any
		URL    *url.URL
	}
	Response struct {
		Body       io.ReadCloser
		Header     Header
		StatusCode int
	}
	ResponseWriter interface {
		io.Writer
		Header() Header
		WriteHeader(int)
	}
)

var (
	DefaultClient Client
	FileServer    func(Dir) Handler
	Get           func(string) (*Response, error)
	NewRequest    func(string, string, io.Reader) (*Request, error)
	NotFound      func(ResponseWriter, *Request)
)
