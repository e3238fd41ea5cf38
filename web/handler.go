package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strconv"
	"strings"
	"time"
)

// ProgramPattern matches the file name of the gzipped WebAssembly program; the
// star stands for a hash of its content. The page unpacks the program itself, so
// that it travels compressed from any host. The name avoids ".gz", which some
// hosts serve so that the browser unpacks it first.
const ProgramPattern = "trellis-*.wasm.bin"

// Package mime would ask the operating system, and Windows often calls scripts text/plain.
var contentTypes = map[string]string{
	".bin":  "application/gzip",
	".html": "text/html; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".txt":  "text/plain; charset=utf-8",
}

// Handler reads and compresses the whole site, and serves it from memory.
func Handler(site fs.FS) (http.Handler, error) {
	resources := map[string]*resource{}
	err := fs.WalkDir(site, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(site, name)
		if err != nil {
			return err
		}
		resources["/"+name] = newResource(name, content)
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("reading the site: %w", err)
	}

	mux := http.NewServeMux()
	mux.HandleFunc("GET /", func(w http.ResponseWriter, r *http.Request) {
		// A sandboxed frame has no origin, so even its own files are foreign to it.
		w.Header().Set("Access-Control-Allow-Origin", "*")
		name := r.URL.Path
		if strings.HasSuffix(name, "/") {
			name += "index.html"
		}
		if found, ok := resources[name]; ok {
			found.ServeHTTP(w, r)
		} else {
			http.NotFound(w, r)
		}
	})
	return mux, nil
}

// A resource is one file of the site, ready to send.
type resource struct {
	name, etag, cacheControl string
	content                  []byte
	gzipped                  []byte // nil if the content is compressed already
}

func newResource(name string, content []byte) *resource {
	r := &resource{name: name, content: content, etag: fmt.Sprintf(`W/"%.8x"`, sha256.Sum256(content))}
	if isProgram, _ := path.Match(ProgramPattern, name); isProgram {
		r.cacheControl = "public, max-age=31536000, immutable"
	} else {
		r.cacheControl = "no-cache"
		r.gzipped = Gzip(content)
	}
	return r
}

func (r *resource) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	header := w.Header()
	header.Set("Cache-Control", r.cacheControl)
	header.Set("ETag", r.etag)
	if contentType, ok := contentTypes[path.Ext(r.name)]; ok {
		header.Set("Content-Type", contentType)
	}
	content := r.content
	if r.gzipped != nil {
		header.Set("Vary", "Accept-Encoding")
		if acceptsGzip(request) {
			header.Set("Content-Encoding", "gzip")
			content = r.gzipped
		}
	}
	http.ServeContent(w, request, r.name, time.Time{}, bytes.NewReader(content))
}

func acceptsGzip(request *http.Request) bool {
	for offer := range strings.SplitSeq(strings.ReplaceAll(request.Header.Get("Accept-Encoding"), " ", ""), ",") {
		if coding, weight, weighted := strings.Cut(offer, ";q="); coding == "gzip" {
			quality, _ := strconv.ParseFloat(weight, 64)
			return !weighted || quality > 0
		}
	}
	return false
}

// Gzip compresses content as the site does.
func Gzip(content []byte) []byte {
	// With a valid level and a buffer to write to, nothing here can fail.
	var packed bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	_, _ = writer.Write(content)
	_ = writer.Close()
	return packed.Bytes()
}
