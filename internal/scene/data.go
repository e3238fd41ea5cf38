package scene

import (
	"maps"
	"slices"

	"trellis/hmm"
	"trellis/hmm/modelfile"
	"trellis/internal/examples"
	"trellis/internal/language"
	"trellis/internal/words"
)

// Data is what an Input stands for, in the program's language. Its Observations and Truth are
// those of the sequence on stage. A user's own model is an Example with no ID and no story.
type Data struct {
	examples.Example
	Notes   []string
	IsDrawn bool // the observations are a sample, and so are their true states

	stored modelfile.Document // the title and the model before translation
	typed  *typed             // how the observations were read, if they were typed
}

// typed is a text of observations, with the model whose names it was read by.
type typed struct {
	text  string
	model *hmm.Model
	modelfile.Observations
}

func (t *typed) holdsFor(text string, m *hmm.Model) bool {
	return t != nil && t.text == text && t.model.Kind == m.Kind && slices.Equal(t.model.States, m.States) && slices.Equal(t.model.Symbols, m.Symbols)
}

// demoLength is how many observations are drawn for a model that comes with none.
const demoLength = 5

// Load finds the model and the observations, and checks both.
func (in Input) Load(limits modelfile.Limits) (Data, error) { return in.LoadAfter(Data{}, limits) }

// LoadAfter is Load, but does not read again the observations of earlier data, in the same language and limits.
func (in Input) LoadAfter(earlier Data, limits modelfile.Limits) (Data, error) {
	data, err := in.loadModel(limits)
	if err != nil {
		return Data{}, err
	}
	if err := data.Model.Validate(); err != nil {
		return Data{}, err
	}
	if in.Typed && earlier.typed.holdsFor(in.Obs, data.Model) && earlier.Translates == data.Translates {
		data.typed = earlier.typed
	}
	if err := in.loadObservations(&data, limits); err != nil {
		return Data{}, err
	}
	if in.Sequence > len(data.Sequences) {
		return Data{}, words.Error("the link asks for sequence {1} of {2}", in.Sequence, len(data.Sequences))
	}
	return data.OnStage(max(in.Sequence, 1) - 1), nil
}

// OnStage returns the data with one of its sequences as the Observations.
func (d Data) OnStage(sequence int) Data {
	d.Observations, d.Truth = d.Sequences[sequence], nil
	if d.Paths != nil {
		d.Truth = d.Paths[sequence]
	}
	return d
}

// Document returns the model and all the observations, under the names that links and files use.
func (d Data) Document() modelfile.Document {
	document := d.stored
	if document.Model == nil {
		document = modelfile.Document{Title: d.Title, Model: d.Model}
	}
	document.Sequences, document.Paths = d.Sequences, d.Paths
	if d.Translates {
		document.Aliases = language.Aliases(slices.Concat(document.Model.States, document.Model.Symbols)...)
	}
	return document
}

// OnScreen returns the document under the names on screen, so that a reader's messages use those.
func (d Data) OnScreen() modelfile.Document {
	document := d.Document()
	for alias, stored := range maps.Clone(document.Aliases) {
		shown := language.Translate(stored)[0]
		document.Aliases[alias], document.Aliases[stored] = shown, shown
	}
	maps.DeleteFunc(document.Aliases, func(alias, shown string) bool { return alias == shown })
	document.Title, document.Model = d.Title, d.Model
	return document
}

// Picture returns the picture of a state or a symbol, or "".
func (d Data) Picture(name string) string { return d.Pictures[name] }

func (in Input) loadModel(limits modelfile.Limits) (Data, error) {
	if in.Model != "" {
		document, err := DecodeModel(in.Model, limits)
		if err != nil {
			return Data{}, err
		}
		return DataOf(document), nil
	}
	example, found := examples.Find(in.Example)
	if !found {
		return Data{}, words.Error("there is no example called {1}", Quoted(in.Example))
	}
	if in.IsCasino() {
		example.Model = in.Casino.Model()
	}
	return translate(example), nil
}

// DataOf returns the data of a user's own model. One that has an example's
// names, such as an edited casino, keeps that example's words and pictures.
func DataOf(document modelfile.Document) Data {
	own := examples.Example{Model: document.Model, Sequences: document.Sequences, Paths: document.Paths}
	like := examples.Like(document.Model)
	own.Unit, own.When, own.Seen, own.Hidden = like.Unit, like.When, like.Seen, like.Hidden
	own.Dice, own.Pictures, own.Translates = like.Dice, like.Pictures, like.Translates
	data := translate(own)
	data.Title, data.stored.Title, data.Notes = document.Title, document.Title, document.Notes
	if document.Title == like.Title {
		data.Title = words.Phrase(like.Title).String()
	}
	return data
}

func translate(example examples.Example) Data {
	d := Data{Example: example, stored: modelfile.Document{Title: example.Title, Model: example.Model}}
	for _, text := range []*string{&d.Title, &d.Short, &d.Story, &d.Source, &d.Unit, &d.When, &d.Seen, &d.Hidden} {
		*text = words.Translate(words.Phrase(*text))
	}
	if !d.Translates || language.Current() == language.English {
		return d
	}
	d.Model = example.Model.Clone()
	d.Model.States, d.Model.Symbols = language.Translate(d.Model.States...), language.Translate(d.Model.Symbols...)
	for i, group := range d.Model.Groups {
		d.Model.Groups[i].Name = language.Translate(group.Name)[0]
	}
	d.Pictures = map[string]string{}
	for name, picture := range example.Pictures {
		d.Pictures[language.Translate(name)[0]] = picture
	}
	return d
}

func (in Input) loadObservations(data *Data, limits modelfile.Limits) error {
	switch {
	case in.Typed:
		if data.typed == nil {
			read, err := data.OnScreen().Observe("", in.Obs, limits, modelfile.JoinLines)
			if err != nil {
				return err
			}
			data.typed = &typed{in.Obs, data.Model, read}
		}
		data.Sequences, data.Paths = data.typed.Sequences, data.typed.Paths
		data.Notes = append(data.Notes, data.typed.Notes...)
	case in.Game > 0:
		data.Draw(in.Secret().Model(), gameLength, in.Game)
		data.Paths = nil // the states belong to another model, and would give the secret away
	case in.Length == 0 && len(data.Sequences) > 0:
	case data.Model.Excerpt:
		return words.Error("this model is an excerpt, so nothing can be drawn from it: give it observations")
	case in.Length > limits.Observations:
		return limits.CheckTable(1, in.Length)
	case in.DealtBy != examples.Casino{}:
		data.Draw(in.DealtBy.Model(), in.Length, in.Seed)
	case in.Length > 0:
		data.Draw(data.Model, in.Length, in.Seed)
	default:
		data.Draw(data.Model, demoLength, 1)
		data.Notes = append(data.Notes, words.Say("The model came with no observations, so these are drawn from it.").String())
	}
	return nil
}

// Draw replaces the observations by a model's sample. Its states are the true ones if that model has as many.
func (d *Data) Draw(from *hmm.Model, length, seed int) {
	observations, path := from.Sample(length, uint64(seed))
	d.Sequences, d.Paths, d.IsDrawn = [][]int{observations}, [][]int{path}, true
	if len(from.States) != len(d.Model.States) {
		d.Paths = nil
	}
}
