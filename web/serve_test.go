//go:build !js

package web_test

import (
	"compress/gzip"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/fstest"

	"trellis/web"
)

var tinySite = fstest.MapFS{
	"index.html":            {Data: []byte("<p>page")},
	"embed.js":              {Data: []byte("// script")},
	"trellis-0a1b.wasm.bin": {Data: []byte("packed")},
}

func fetchFrom(t *testing.T, site fstest.MapFS, path string, headers ...string) *httptest.ResponseRecorder {
	t.Helper()
	handler, err := web.Handler(site)
	must(t, err)
	request := httptest.NewRequest(http.MethodGet, path, nil)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response := httptest.NewRecorder()
	handler.ServeHTTP(response, request)
	return response
}

func TestServerHeaders(t *testing.T) {
	t.Parallel()
	for _, want := range []struct{ path, accept, contentType, encoding, caching, body string }{
		{"/", "gzip, br", "text/html; charset=utf-8", "gzip", "no-cache", "<p>page"},
		{"/index.html", "", "text/html; charset=utf-8", "", "no-cache", "<p>page"},
		{"/embed.js", "br, gzip; q=0.5", "text/javascript; charset=utf-8", "gzip", "no-cache", "// script"},
		{"/embed.js", "gzip;q=0", "text/javascript; charset=utf-8", "", "no-cache", "// script"},
		{"/trellis-0a1b.wasm.bin", "gzip", "application/gzip", "", "public, max-age=31536000, immutable", "packed"},
	} {
		response := fetchFrom(t, tinySite, want.path, "Accept-Encoding", want.accept)
		for name, value := range map[string]string{
			"Content-Type": want.contentType, "Content-Encoding": want.encoding,
			"Cache-Control": want.caching, "Access-Control-Allow-Origin": "*",
		} {
			if got := response.Header().Get(name); got != value {
				t.Errorf("%s accepting %q: %s is %q, want %q", want.path, want.accept, name, got, value)
			}
		}
		var body io.Reader = response.Body
		if want.encoding == "gzip" {
			var err error
			body, err = gzip.NewReader(body)
			must(t, err)
		}
		if got, _ := io.ReadAll(body); string(got) != want.body {
			t.Errorf("%s is %q, want %q", want.path, got, want.body)
		}
	}
}

func TestServerRevalidatesPages(t *testing.T) {
	t.Parallel()
	etag := fetchFrom(t, tinySite, "/").Header().Get("ETag")
	if got := fetchFrom(t, tinySite, "/", "If-None-Match", etag).Code; got != http.StatusNotModified {
		t.Errorf("an unchanged page has status %d", got)
	}
	updated := fstest.MapFS{"index.html": {Data: []byte("<p>next")}}
	if got := fetchFrom(t, updated, "/", "If-None-Match", etag).Body.String(); got != "<p>next" {
		t.Errorf("an updated page is %q", got)
	}
	gone := fetchFrom(t, updated, "/trellis-0a1b.wasm.bin")
	if gone.Code != http.StatusNotFound || gone.Header().Get("Cache-Control") != "" {
		t.Errorf("an earlier program has status %d and headers %v", gone.Code, gone.Header())
	}
}

func TestServeExplainsATakenPortAndStops(t *testing.T) {
	t.Parallel()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	ready, done := make(chan string), make(chan error)
	go func() { done <- web.Serve(ctx, tinySite, "127.0.0.1:0", func(url string) { ready <- url }) }()
	url := <-ready

	response, err := http.Get(url)
	must(t, err)
	must(t, response.Body.Close())
	if response.StatusCode != http.StatusOK {
		t.Errorf("%s has status %d", url, response.StatusCode)
	}

	address := strings.TrimPrefix(url, "http://")
	err = web.Serve(ctx, tinySite, address, func(string) { stop() })
	if err == nil || !strings.Contains(err.Error(), address+" is already in use") {
		t.Errorf("serving twice gives %v", err)
	}
	stop()
	must(t, <-done)
}
