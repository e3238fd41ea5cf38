package main

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/spf13/cobra"

	"trellis/hmm/modelfile"
)

type sampleOptions struct {
	repairs
	output
	length int
	seed   uint64
	asJSON bool
}

const defaultLength = 20

func sampleCommand(c *console) *cobra.Command {
	var o sampleOptions
	cmd := &cobra.Command{
		Use:   "sample MODEL",
		Short: "Draw observations from a model",
		Long: `Draw observations from a model, with the hidden states that showed them.
The same seed gives the same draw on every computer, and in the app.

MODEL is a file, an example's name, or a link to a scene.`,
		Example: `  trellis sample weather --length 7
  trellis sample casino --length 300 --seed 1 --output rolls.txt
  trellis sample test.hmm --length 100 --format umdhmm > test.seq`,
		SuggestFor: []string{"genseq", "generate", "simulate"},
		Args:       needsModel,
		RunE:       func(cmd *cobra.Command, args []string) error { return o.run(c, cmd, args) },
	}
	cmd.Flags().IntVarP(&o.length, "length", "n", defaultLength, "draw `N` observations")
	cmd.Flags().Uint64Var(&o.seed, "seed", 0, "repeat the draw of this `NUMBER` (default a new one each time)")
	o.repairs.addFlags(cmd)
	o.output.addFlags(cmd, "the observations", sequenceFormats)
	addJSONFlag(cmd, &o.asJSON, "observations, path and seed")
	return cmd
}

func (o *sampleOptions) run(c *console, cmd *cobra.Command, args []string) error {
	if len(args) > 1 {
		return fmt.Errorf("sample takes only a model, but there is also %q: use --length N and --output FILE", args[1])
	}
	s, err := c.open(args[0], o.repairs)
	if err != nil {
		return err
	}
	if !cmd.Flags().Changed("length") {
		o.length = cmp.Or(s.scene.Length, o.length)
	}
	if o.length < 1 {
		return errors.New("--length must be at least 1")
	}
	if err := limits.CheckTable(1, o.length); err != nil {
		return err
	}
	if err := o.prepare(c, o.asJSON); err != nil {
		return err
	}
	switch {
	case cmd.Flags().Changed("seed"):
	case s.scene.Length > 0:
		o.seed = uint64(s.scene.Seed)
	default:
		o.seed = c.newSeed()
	}
	model := s.normalized(c, "sampling")
	observations, path := model.Sample(o.length, o.seed)
	if model.End != nil && model.PathProbability(path, observations).IsZero() {
		return fmt.Errorf("%s cannot end after exactly %s: choose another --length", s.name, counted(o.length, "observation"))
	}
	if err := o.write(c, modelfile.Document{Title: s.Title, Model: model, Sequences: [][]int{observations}}); err != nil {
		return err
	}
	switch {
	case o.asJSON:
		c.printJSON(member{"seed", plain(o.seed)}, member{"observations", named(model.Symbols, observations)}, member{"path", named(model.States, path)})
	case o.format == nil:
		c.table(o.length, append(timeColumns(model.Symbols, observations), sequenceColumn("hidden state", model.States, path))...)
		o.warnIfRedirected(c)
	}
	return nil
}

// newSeed picks a seed that is short enough to type, and tells the user.
func (c *console) newSeed() uint64 {
	seed := rand.Uint64N(1e9)
	c.note("To repeat this run, add --seed %d", seed)
	return seed
}

// sequenceFormats are the ways to save observations. The hidden states are in none of them.
var sequenceFormats = []modelfile.Format{
	{
		ID: "text", Name: "plain text", Extension: ".txt",
		Write: func(d modelfile.Document) string {
			return modelfile.FormatObservations(d.Sequences, d.Model.Symbols) + "\n"
		},
		Loses: func(modelfile.Document) []string { return nil },
	},
	{
		ID: "umdhmm", Name: "UMDHMM", Extension: ".seq",
		Write: func(d modelfile.Document) string { return modelfile.UMDHMMSequences(d.Sequences) },
		Loses: func(d modelfile.Document) []string {
			for i, name := range d.Model.Symbols {
				if name != fmt.Sprint(i+1) {
					return []string{fmt.Sprintf("UMDHMM has no names: symbols are numbered from 1, so %s is %d.", name, i+1)}
				}
			}
			return nil
		},
	},
	modelfile.Formats[0], // the model, with these observations
}
