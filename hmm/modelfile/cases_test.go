package modelfile

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// A textCase is a section of a file in testdata: the input, a line "==>", and the
// expected output. Lines such as `@symbols ["a", "b"]` before the input set names.
type textCase struct {
	name, input, want string
	names             map[string][]string
}

func loadCases(t testing.TB, file string) (cases []textCase) {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join("testdata", file))
	if err != nil {
		t.Fatal(err)
	}
	for _, section := range archive.Files {
		c := textCase{name: section.Name, names: map[string][]string{
			"symbols": {"Dry", "Dryish", "Damp", "Soggy"}, "rows": {"Hot", "Cold"}, "columns": {"Hot", "Cold"},
		}}
		c.input, c.want, _ = strings.Cut(string(section.Data), "==>\n")
		for strings.HasPrefix(c.input, "@") {
			var setting string
			setting, c.input, _ = strings.Cut(c.input[1:], "\n")
			key, value, _ := strings.Cut(setting, " ")
			var names []string
			if err := json.Unmarshal([]byte(value), &names); err != nil {
				t.Fatalf("%s: %v", c.name, err)
			}
			c.names[key] = names
		}
		cases = append(cases, c)
	}
	return cases
}

// runCases reads each case as it stands, and as Windows would save it.
func runCases(t *testing.T, file string, read func(c textCase, text string) (result string, notes []string, err error)) {
	for _, c := range loadCases(t, file) {
		t.Run(c.name, func(t *testing.T) {
			for _, text := range []string{c.input, "\uFEFF" + strings.ReplaceAll(c.input, "\n", "\r\n"), strings.TrimSuffix(c.input, "\n")} {
				got, notes, err := read(c, text)
				for _, note := range notes {
					got += "\nnote: " + note
				}
				if err != nil {
					got = "error: " + err.Error()
				}
				if want := strings.TrimSpace(c.want); got != want {
					t.Fatalf("reading %q\n got: %s\nwant: %s", text, got, want)
				}
			}
		})
	}
}

func TestReadModel(t *testing.T) {
	runCases(t, "models.txtar", func(_ textCase, text string) (string, []string, error) {
		d, err := ReadModel("m", text, PageLimits)
		if err != nil {
			return "", nil, err
		}
		m := d.Model
		got := fmt.Sprint(m.States, m.Symbols, m.Initial, m.Transition, m.Emission)
		if m.End != nil {
			got += fmt.Sprint(" end ", m.End)
		}
		if d.Sequences != nil {
			got += fmt.Sprint(" observed ", d.Sequences)
		}
		return strings.TrimSpace(got + " " + d.Title), d.Notes, nil
	})
}

func TestReadObservations(t *testing.T) {
	runCases(t, "observations.txtar", func(c textCase, text string) (string, []string, error) {
		sequences, notes, err := ReadObservations("", text, c.names["symbols"], PageLimits)
		return fmt.Sprint(sequences), notes, err
	})
}

func TestReadMatrix(t *testing.T) {
	runCases(t, "matrices.txtar", func(c textCase, text string) (string, []string, error) {
		matrix, err := ReadMatrix(text, c.names["rows"], c.names["columns"])
		return fmt.Sprint(matrix), nil, err
	})
}

func TestReadGrid(t *testing.T) {
	runCases(t, "grids.txtar", func(_ textCase, text string) (string, []string, error) {
		g, err := ReadGrid(text)
		return fmt.Sprintf("%q %q %v", g.RowLabels, g.ColumnLabels, g.Cells), nil, err
	})
}

func TestIsModel(t *testing.T) {
	for file, want := range map[string]bool{"models.txtar": true, "observations.txtar": false} {
		for _, c := range loadCases(t, file) {
			if got := IsModel(c.input); got != want && !strings.HasPrefix(c.name, "no model") {
				t.Errorf("%s, %s: IsModel = %v", file, c.name, got)
			}
		}
	}
}
