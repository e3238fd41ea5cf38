package main

import (
	"fmt"
	"math"
	"net"
	"os"
	"os/signal"
	"strconv"
	"syscall"

	"github.com/spf13/cobra"

	"trellis/web"
	"trellis/web/site"
)

const defaultPort = 8000

func serveCommand(c *console) *cobra.Command {
	var port int
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve the app to this computer's browser",
		Long: `Serve the app until Ctrl+C. It listens on loopback, so only this computer can
reach it. The app is inside this program, and needs no other file.`,
		Example: `  trellis serve
  trellis serve --port 8080`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if port < 0 || port > math.MaxUint16 {
				return fmt.Errorf("--port must be from 0 to %d", math.MaxUint16)
			}
			files, err := site.Files()
			if err != nil {
				return err
			}
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			return web.Serve(ctx, files, net.JoinHostPort("localhost", strconv.Itoa(port)), func(url string) {
				c.printf("Trellis is at %s\n", url)
				c.say("Press Ctrl+C to stop.")
			})
		},
	}
	cmd.Flags().IntVarP(&port, "port", "p", defaultPort, "the port to listen on; 0 picks a free one")
	return cmd
}
