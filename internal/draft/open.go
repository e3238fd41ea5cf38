package draft

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode"

	"trellis/hmm/modelfile"
	"trellis/hmm/modelfile/names"
	"trellis/hmm/modelfile/source"
	"trellis/internal/words"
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
			return nil, nil, words.Error("{1} and {2} are both models. Open one, then add the other in Compare", model.Cited(), file.Cited())
		default:
			model = &file
		}
	}
	return model, observations, nil
}

// Read returns a file's model, whatever its rows sum to, with the reader's notes.
// It asks about the file's own observations only if no others come with it.
func Read(file File, observations []File, answers ...source.Answer) (*Draft, []string, error) {
	document, err := modelfile.ReadModel(file.Cited(), file.Text, modelfile.PageLimits, answers...)
	if err != nil {
		return nil, nil, err
	}
	if observations != nil {
		d, notes, err := Of(document).Observing(observations, answers...)
		return d, append(document.Notes, notes...), err
	}
	if IsQuestion(document.Unread) {
		return nil, nil, document.Unread
	}
	if document.Unread != nil {
		document.Notes = append(document.Notes, words.Say("The observations are left out: {1}", document.Unread).String())
	}
	return Of(document), document.Notes, nil
}

// Observing returns the draft with the sequences of some files, and their labels, in place of its own.
func (d Draft) Observing(files []File, answers ...source.Answer) (changed *Draft, notes []string, err error) {
	document := d.outline()
	var paths [][]int
	d.Sequences = nil
	for _, file := range files {
		read, err := observe(document, file, answers)
		if err != nil {
			return nil, nil, err
		}
		if read.Paths == nil {
			read.Paths = make([][]int, len(read.Sequences))
		}
		d.Sequences, paths = append(d.Sequences, read.Sequences...), append(paths, read.Paths...)
		notes = append(append(notes, read.Summary), read.Notes...)
		if err := modelfile.PageLimits.CheckTable(1, d.Count()); err != nil {
			return nil, nil, err
		}
	}
	d.setPaths(paths)
	return &d, notes, nil
}

// observe asks no question to which every answer is refused.
func observe(document modelfile.Document, file File, answers []source.Answer) (modelfile.Observations, error) {
	read, err := document.Observe(file.Cited(), file.Text, modelfile.PageLimits, answers...)
	question, asks := errors.AsType[*source.Question](err)
	if !asks {
		return read, err
	}
	for _, option := range question.Options {
		_, err = document.Observe(file.Cited(), file.Text, modelfile.PageLimits, append(slices.Clip(answers), option.Answer)...)
		if err == nil || IsQuestion(err) {
			return read, question
		}
	}
	return read, err
}

// IsQuestion reports whether an error asks how to read a text.
func IsQuestion(err error) bool {
	_, asks := errors.AsType[*source.Question](err)
	return asks
}

// ReadCorpus returns the model that is counted from some files of labelled observations, with them as its own.
func ReadCorpus(files []File, answers ...source.Answer) (*Draft, []string, error) {
	corpora := make([]modelfile.Document, len(files))
	for i, file := range files {
		var err error
		if corpora[i], err = modelfile.ReadCorpus(file.Cited(), file.Text, modelfile.PageLimits, answers...); err != nil {
			return nil, nil, err
		}
	}
	corpus := modelfile.MergeCorpora(corpora...)
	model := corpus.Model
	states, observed := len(model.States), (&Observed{Sequences: corpus.Sequences}).Count()
	if err := cmp.Or(modelfile.PageLimits.CheckModel(states, len(model.Symbols)), modelfile.PageLimits.CheckTable(1, observed)); err != nil {
		return nil, nil, err
	}
	model.Initial = make([]float64, states)
	model.Emission = slices.Repeat([][]float64{make([]float64, len(model.Symbols))}, states)
	counts := model.Count(corpus.Sequences, corpus.Paths)
	model.Initial, model.Transition, model.Emission = counts.Initial, counts.Transition, counts.Emission
	summary := words.Say("read {1} labelled {1|observation|observations} in {2} {2|sequence|sequences}", observed, len(corpus.Sequences))
	return Of(corpus).AllNormalized(), append([]string{summary.String()}, corpus.Notes...), nil
}

// SaysItIsLabelled reports whether a file has word/TAG on its first line, or a heading for its labels.
// Without either, two columns may as well be times and observations.
func (f File) SaysItIsLabelled() bool {
	for line := range strings.Lines(f.Text) {
		const longestHeader = 10_000
		fields := strings.FieldsFunc(line[:min(len(line), longestHeader)], source.IsPadding)
		if len(fields) == 0 || strings.HasPrefix(line, "#") {
			continue
		}
		isHeading := func(field string) bool { return names.Among(field, "state tag label pos upos") }
		word, tag, _ := strings.Cut(fields[0], "/")
		return slices.ContainsFunc(fields, isHeading) || word != "" && strings.ContainsFunc(tag, unicode.IsLetter)
	}
	return false
}
