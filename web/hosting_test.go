//go:build !js

package web_test

import (
	"bytes"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/network"

	"trellis/web"
)

func programFile(t testing.TB, folder string) string {
	t.Helper()
	programs, err := filepath.Glob(filepath.Join(folder, web.ProgramPattern))
	if err != nil || len(programs) != 1 {
		t.Fatalf("%s holds the programs %v: %v", folder, programs, err)
	}
	return programs[0]
}

func TestTheDownloadKeepsToItsBudget(t *testing.T) {
	t.Parallel()
	folder := siteFolder(t)
	page, err := os.ReadFile(filepath.Join(folder, "index.html"))
	must(t, err)
	program, err := os.Stat(programFile(t, folder))
	must(t, err)
	if first := len(web.Gzip(page)); first > 30_000 || program.Size() > 2_300_000 {
		t.Errorf("the page is %d bytes and the program %d, gzipped; the budget is 30 kB and 2.3 MB", first, program.Size())
	}
}

func TestSiteRunsInASubfolderOfAPlainHost(t *testing.T) {
	t.Parallel()
	const folder = "/~teacher/week 3/"
	host := serve(t, http.StripPrefix(folder, http.FileServer(http.Dir(siteFolder(t)))))
	p := open(t, "example=lea", at(host+folder[1:]))
	p.step("ArrowRight")
	p.waitAttr(currentCell, "data-value", "0.12") // 0.4 × 0.3
	if got := eval[string](p, "decodeURI(location.pathname)"); got != folder {
		t.Errorf("the page moved to %s", got)
	}
	if got := eval[int](p, `performance.getEntriesByType("resource").reduce((sum, r) => sum + r.transferSize, 0)`); got < 500_000 || got > 3_000_000 {
		t.Errorf("%d bytes came from a host that does not compress, want about the gzipped program", got)
	}
}

func TestProgramIsCachedUntilAnUpdate(t *testing.T) {
	folder := t.TempDir()
	must(t, os.CopyFS(folder, os.DirFS(siteFolder(t))))
	var mutex sync.Mutex
	var fetched []string
	host := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mutex.Lock()
		defer mutex.Unlock()
		if isProgram(r) {
			fetched = append(fetched, r.URL.Path[1:])
		}
		w.Header().Set("Cache-Control", "no-cache") // the least helpful host
		http.FileServer(http.Dir(folder)).ServeHTTP(w, r)
	}))
	first := filepath.Base(programFile(t, folder))
	p := open(t, "", at(host))
	p.load("example=lea")

	// A real update: the build without the overlay is another program.
	must(t, build("-site", folder, "-overlay=false"))
	p.load("example=lea")
	p.step("ArrowRight")

	mutex.Lock()
	defer mutex.Unlock()
	if want := []string{first, filepath.Base(programFile(t, folder))}; !slices.Equal(fetched, want) {
		t.Errorf("three visits fetched %v, want %v", fetched, want)
	}
}

// saveSingleFile saves the running app as one file that opens on a fragment.
func saveSingleFile(p *tab, fragment string) (path string, content []byte) {
	p.t.Helper()
	return p.download(func() {
		p.run(js(`trellis.singleFile(%s).then(blob =>
			Object.assign(document.createElement("a"), {href: URL.createObjectURL(blob), download: "scene.html"}).click())`, fragment))
	})
}

func noNetwork(p *tab) {
	call(p, network.EmulateNetworkConditionsByRule, network.EmulateNetworkConditionsByRuleParams{
		MatchedNetworkConditions: []*network.Conditions{{Offline: true, DownloadThroughput: -1, UploadThroughput: -1}},
	})
}

func TestBuiltSingleFileRunsFromDisk(t *testing.T) {
	file := filepath.Join(t.TempDir(), "trellis.html")
	must(t, build("-file", file))
	p := open(t, "", at(fileURL(file)), noNetwork)
	p.step("ArrowRight")
	p.waitAttr(currentCell, "data-value", "0.0425") // 0.17 × 0.25
	p.load("example=lea")
	p.waitAttr(currentCell, "data-value", "0.24")
}

func TestSavedSingleFileOpensOnItsSceneAndSavesAnother(t *testing.T) {
	t.Parallel()
	site := open(t, "theme=dark")
	noNetwork(site)
	file, content := saveSingleFile(site, "example=lea&t=1&state=2")
	if !bytes.Contains(content, []byte("The Go Authors")) {
		t.Error("the file has no licence notices")
	}
	p := open(t, "", at(fileURL(file)), noNetwork)
	p.waitAttr(currentCell, "data-value", "0.12")
	if got := p.attr("html", "data-theme"); got != "" {
		t.Errorf("the file kept the theme %q of the page that saved it", got)
	}
	p.load("example=weather")
	p.waitAttr(currentCell, "data-value", "0.378")

	const awkward = `obs="></script><b id=markup>&amp;$'`
	second, _ := saveSingleFile(p, awkward)
	p = open(t, "", at(fileURL(second)), noNetwork)
	if got := eval[string](p, "trellis.scene"); got != awkward || p.count("#markup") != 0 {
		t.Errorf("the fragment %q became %q, with %d elements", awkward, got, p.count("#markup"))
	}
}

func TestSiteCarriesTheLicencesOfItsProgram(t *testing.T) {
	t.Parallel()
	notices, err := os.ReadFile(filepath.Join(siteFolder(t), "licences.txt"))
	must(t, err)
	for _, want := range []string{"trellis", "go-app/v9", "Maxence Charriere", "google/uuid", "The Go Authors"} {
		if !strings.Contains(string(notices), want) {
			t.Errorf("licences.txt does not mention %s", want)
		}
	}
}
