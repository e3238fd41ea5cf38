package draft

import (
	"fmt"

	"trellis/hmm/modelfile"
)

// A File is a text to open. Pasted text has no name.
type File struct{ Name, Text string }

// Cited returns the file's name for a message. The quotes keep it from being capitalized as a first word.
func (f File) Cited() string {
	if f.Name == "" {
		return ""
	}
	return "“" + f.Name + "”"
}

// Sort tells a model's file from files of observations, whatever their order.
func Sort(files []File) (model *File, observations []File, err error) {
	for _, file := range files {
		switch {
		case !modelfile.IsModel(file.Text):
			observations = append(observations, file)
		case model != nil:
			return nil, nil, fmt.Errorf("%s and %s are both models. Open one, then add the other in Compare", model.Cited(), file.Cited())
		default:
			model = &file
		}
	}
	return model, observations, nil
}

// Read returns a file's model, whatever its rows sum to, with the reader's notes.
func Read(file File) (*Draft, []string, error) {
	document, err := modelfile.ReadModel(file.Cited(), file.Text, modelfile.PageLimits)
	if err != nil {
		return nil, nil, err
	}
	return Of(document), document.Notes, nil
}

// Observing returns the draft with the sequences of some files in place of its own.
func (d Draft) Observing(files ...File) (changed *Draft, notes []string, err error) {
	d.Sequences = nil
	for _, file := range files {
		sequences, fileNotes, err := modelfile.ReadObservations(file.Cited(), file.Text, trimmed(d.Names[Symbols]), modelfile.PageLimits)
		if err != nil {
			return nil, nil, err
		}
		d.Sequences, notes = append(d.Sequences, sequences...), append(notes, fileNotes...)
		if err := modelfile.PageLimits.CheckTable(1, d.observed()); err != nil {
			return nil, nil, err
		}
	}
	return &d, notes, nil
}
