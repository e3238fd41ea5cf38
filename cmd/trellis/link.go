package main

import (
	"fmt"
	"net/url"
	"strings"

	"github.com/spf13/cobra"

	"trellis/app/scene"
	"trellis/hmm/modelfile"
)

type linkOptions struct {
	inputs
	base   string
	view   scene.View
	keys   []string
	asJSON bool
}

// maxLinkLength is the longest address that Chromium opens.
const maxLinkLength = 2 << 20

const pastThePage = "the app could not open this link"

func linkCommand(c *console) *cobra.Command {
	var o linkOptions
	cmd := &cobra.Command{
		Use:   "link MODEL [SEQUENCE...]",
		Short: "Print the link that opens a model in the app",
		Long: `Print the link that opens a model and its observations in the app. The link
carries both, so whoever has it needs no file.

` + inputHelp,
		Example: `  trellis link homework.json --view viterbi
  trellis link weather.hmm test.seq --set t=2 --set state=1
  trellis link casino --base https://example.org/trellis/`,
		Args: needsModel,
		RunE: func(cmd *cobra.Command, args []string) error {
			if base, _, _ := strings.Cut(args[0], "#"); strings.Contains(base, "://") && !cmd.Flags().Changed("base") {
				o.base = strings.TrimSpace(base)
			}
			return o.run(c, args)
		},
	}
	o.addFlags(cmd)
	cmd.Flags().StringVar(&o.base, "base", fmt.Sprintf("http://localhost:%d/", defaultPort), "the `URL` of the app")
	cmd.Flags().Var(oneOf(&o.view, scene.Views...), "view", "the `VIEW` to open, such as viterbi or mistakes")
	cmd.Flags().StringArrayVar(&o.keys, "set", nil, "set any `KEY=VALUE` of the link, such as t=end; may be repeated")
	addJSONFlag(cmd, &o.asJSON, "link")
	return cmd
}

func (o *linkOptions) run(c *console, args []string) error {
	base, _, _ := strings.Cut(o.base, "#")
	if address, err := url.Parse(base); err != nil || base != "" && (address.Scheme == "" || address.Opaque != "") {
		return fmt.Errorf("--base must be a whole address, such as https://example.org/trellis/, not %q", o.base)
	}
	s, err := c.open(args[0], o.repairs)
	if err != nil {
		return err
	}
	// The app draws observations for a model that has none.
	if len(args) > 1 || len(o.typed) > 0 {
		if err := o.observe(c, s, args[1:]); err != nil {
			return err
		}
	}
	if err := modelfile.PageLimits.CheckTable(1, totalLength(s.Sequences)); err != nil {
		return fmt.Errorf("%s: %w", pastThePage, err)
	}
	shown := s.wholeScene()
	if o.view != "" && o.view != shown.View {
		shown.View, shown.Position = o.view, scene.Position{}
	}
	if shown, err = scene.Parse("#" + strings.Join(append([]string{shown.Link()}, o.keys...), "&")); err != nil {
		return err
	}
	material, err := shown.Load(modelfile.PageLimits)
	if err == nil {
		err = modelfile.PageLimits.CheckTable(len(material.Model.States), len(material.Observations))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", pastThePage, err)
	}
	c.notes(material.Notes)
	link := base + "#" + shown.Link()
	switch {
	case len(link) > maxLinkLength:
		return fmt.Errorf("the link would be %d characters long, too long for a browser: open the file in the app instead", len(link))
	case o.asJSON:
		c.printJSON(member{"link", plain(link)})
	default:
		c.print(printable(link) + "\n")
	}
	return nil
}

// wholeScene returns the scene that shows the source's model and observations.
func (s *source) wholeScene() scene.Scene {
	whole := s.scene
	if s.fromFile || s.mended {
		whole.Input = whole.WithModel(modelfile.Document{Title: s.Title, Model: s.Model})
	}
	if (s.fromFile || s.mended || s.observed) && len(s.Sequences) > 0 {
		whole.Input = whole.WithSequences(s.Sequences, s.Model.Symbols)
	}
	return whole
}
