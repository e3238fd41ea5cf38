// Package web serves the built site. Its tests drive that site in a browser.
package web

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"syscall"
	"time"
)

// Windows has its own number for an address in use.
const windowsAddressInUse = syscall.Errno(10048)

// Serve serves site at address, such as "localhost:8000", until ctx ends.
// It calls ready with the site's URL once that can be opened.
func Serve(ctx context.Context, site fs.FS, address string, ready func(url string)) error {
	handler, err := Handler(site)
	if err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, windowsAddressInUse) {
		return fmt.Errorf("%s is already in use, perhaps by another Trellis: stop that program, or choose another port", address)
	}
	if err != nil {
		return err
	}

	server := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	ready(siteURL(address, listener.Addr()))
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// siteURL joins the host that was asked for and the port that was granted.
func siteURL(asked string, granted net.Addr) string {
	host, _, _ := net.SplitHostPort(asked)
	_, port, _ := net.SplitHostPort(granted.String())
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "localhost"
	}
	return "http://" + net.JoinHostPort(host, port)
}
