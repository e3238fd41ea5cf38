package explain

import (
	"slices"

	"trellis/app/scene"
)

// A Hint is how much of a step's answer is given away.
type Hint int

// The hints, each giving more than the one before.
const (
	NoHint    Hint = iota
	EdgesHint      // the edges and entries that feed the cell
	TermsHint      // the formula with its factors, not multiplied out
	ValueHint      // everything
)

// Withheld returns the step with the answer to its Question taken out of every
// part, for practice and for predicting. Other steps come back as they are.
func (s *Step) Withheld(hint Hint) *Step {
	if s.Question == nil || hint >= ValueHint || !s.Panels[0].Working.Finished {
		return s
	}
	hidden, panel := *s, s.Panels[0]
	working := *panel.Working
	working.Finished, working.Products, working.Result = false, false, Value{}
	if hint < TermsHint {
		working.Written = 0
	}
	panel.Working, panel.Board = &working, s.withheldBoard(hint)
	hidden.Panels, hidden.Result, hidden.Overview = []Panel{panel}, nil, nil
	hidden.Sentence = whatIs.With(working.Name)
	if at := *s.Question; s.Scene.View == scene.Posterior {
		raw := pen{Study: s.Study}
		alpha, beta := s.Study.Table(scene.Forward), s.Study.Table(scene.Backward)
		hidden.Sentence = hidden.Sentence.Then(givenForPosterior.With(
			raw.cellName(scene.Forward, at), Round(alpha.At(at.T, at.State), FormulaDigits),
			raw.cellName(scene.Backward, at), Round(beta.At(at.T, at.State), FormulaDigits),
			Round(alpha.Total(), FormulaDigits)))
	}
	return &hidden
}

func (s *Step) withheldBoard(hint Hint) *Board {
	shown, question := s.Panels[0].Board, *s.Question
	board := *shown
	if hint < EdgesHint {
		board.Shown = -1
	}
	board.Cell = func(at Place) Cell {
		cell := shown.Cell(at)
		switch {
		case at == question:
			return Cell{Role: Current}
		case hint < EdgesHint, cell.Role != Feeding:
			cell.Role = Resting
		}
		return cell
	}
	board.Edges = func(t int) []Edge {
		edges := slices.Clone(shown.Edges(t))
		for i := range edges {
			if edges[i].Role == Losing {
				edges[i].Role = Feeding // which edge wins is half the answer
			}
		}
		// Chosen edges carry ξ, which adds up to the answer, or the best path.
		return slices.DeleteFunc(edges, func(e Edge) bool { return e.Role == Chosen || e.Role == Feeding && hint < EdgesHint })
	}
	board.Tracks = nil
	for _, track := range shown.Tracks {
		board.Tracks = append(board.Tracks, Track{track.Name, func(t int) Text {
			if t == shown.Focus {
				return nil
			}
			return track.At(t)
		}})
	}
	return &board
}
