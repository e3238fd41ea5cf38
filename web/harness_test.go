//go:build !js

package web_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"trellis/internal/testtool"
	"trellis/web"
)

// All tests share one build of the site, one server and one browser, each started on first use.
var (
	scratch  string
	ownHosts sync.Map // the servers that tests started; a request to any other fails the test

	builtSite = sync.OnceValues(func() (string, error) {
		folder := filepath.Join(scratch, "site")
		return folder, build("-site", folder)
	})
	sharedServer struct {
		sync.Once
		*httptest.Server
	}
	sharedBrowser struct {
		sync.Once
		ctx  context.Context
		stop func()
		err  error
	}
)

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "trellis-test-"); err != nil {
		panic(err)
	}
	m.Run()
	if sharedBrowser.stop != nil {
		sharedBrowser.stop()
	}
	_ = os.RemoveAll(scratch)
}

// build runs web/build.
func build(arguments ...string) error {
	command := exec.Command("go", append([]string{"run", "./web/build"}, arguments...)...)
	command.Dir = ".."
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("building the site: %w\n%s", err, output)
	}
	return nil
}

// siteFolder holds the real site, built from the working tree.
func siteFolder(t testing.TB) string {
	t.Helper()
	folder, err := builtSite()
	must(t, err)
	return folder
}

// siteHandler serves the site as `trellis serve` does.
func siteHandler(t testing.TB) http.Handler {
	t.Helper()
	handler, err := web.Handler(os.DirFS(siteFolder(t)))
	must(t, err)
	return handler
}

// siteURL is the address of the site, ending in a slash.
func siteURL(t testing.TB) string {
	t.Helper()
	siteFolder(t)
	sharedServer.Do(func() { sharedServer.Server = startServer(siteHandler(t)) })
	return sharedServer.URL + "/"
}

// serve starts another origin for the length of the test, and returns its address, ending in a slash.
func serve(t testing.TB, handler http.Handler) string {
	server := startServer(handler)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return server.URL + "/"
}

func startServer(handler http.Handler) *httptest.Server {
	server := httptest.NewServer(handler)
	ownHosts.Store(server.Listener.Addr().String(), true)
	return server
}

func browserContext(t testing.TB) context.Context {
	t.Helper()
	program := testtool.Chromium.Path(t)
	sharedBrowser.Do(func() {
		// chromedp adds --no-sandbox by itself, and only for root.
		allocator, stop := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
			chromedp.ExecPath(program),
			chromedp.DisableGPU,
			chromedp.Flag("disable-component-update", true),
			chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"),
			// Frames stay in their page's process, where its tab sees their errors and requests.
			chromedp.Flag("disable-site-isolation-trials", true),
			// The last four would start more processes for each window's unseen toolbar than for its page.
			chromedp.Flag("disable-features", "Translate,IsolateSandboxedIframes,WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,InitialWebUI"),
		)...)
		ctx, cancel := chromedp.NewContext(allocator)
		sharedBrowser.ctx, sharedBrowser.err = ctx, chromedp.Do(ctx)
		sharedBrowser.stop = func() {
			_ = chromedp.Cancel(ctx)
			cancel()
			stop()
		}
	})
	must(t, sharedBrowser.err)
	return sharedBrowser.ctx
}

// Other tests pass only if the tab notices nothing, so it must be able to notice.
func TestHarnessNoticesErrorsAndOtherHosts(t *testing.T) {
	t.Parallel()
	stranger := httptest.NewServer(siteHandler(t))
	defer stranger.Close()
	p := newTab(t)
	p.visit(siteURL(t) + "licences.txt")
	p.run(js(`console.error("logged"); console.log("panic: printed"); reportError(new Error("thrown")); fetch(%s)`, stranger.URL+"/embed.js"))
	noticed := strings.Join(p.problems(), "\n")
	for _, want := range []string{"logged", "panic: printed", "thrown", "request to another host"} {
		if !strings.Contains(noticed, want) {
			t.Errorf("%q is not among the problems:\n%s", want, noticed)
		}
	}
	expecting("")(p)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
