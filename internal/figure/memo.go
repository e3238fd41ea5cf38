package figure

// A Memo keeps the parts of a sheet that are many or large and seldom change, so that
// the next sheet need not draw or print them again. The zero value is empty.
type Memo struct {
	entries slots[entryChip]
	lanes   slots[lane]
}

// rewind starts a new sheet. It returns a memo for one sheet if there is none.
func (m *Memo) rewind() *Memo {
	if m == nil {
		return new(Memo)
	}
	m.entries.next, m.lanes.next = 0, 0
	return m
}

// A part is drawn from nothing but its own fields.
type part interface {
	comparable
	draw() Group
}

// slots hold parts in the order that they were asked for, which is the same for most steps.
type slots[P part] struct {
	parts []P
	drawn []*kept
	next  int
}

func (s *slots[P]) draw(p P) Shape {
	if s.next == len(s.parts) {
		s.parts, s.drawn = append(s.parts, p), append(s.drawn, nil)
	}
	slot := s.next
	s.next++
	if s.drawn[slot] != nil && s.parts[slot] == p {
		return s.drawn[slot]
	}
	s.parts[slot], s.drawn[slot] = p, &kept{Group: p.draw()}
	return s.drawn[slot].Group
}

// kept is a group that has been on an earlier sheet.
type kept struct {
	Group
	markup string // for the page
}

func (k *kept) print(p *printer) {
	start := len(p.svg)
	switch {
	case !p.live:
		k.Group.print(p)
	case k.markup == "":
		k.Group.print(p)
		k.markup = string(p.svg[start:])
	default:
		p.raw(k.markup)
	}
}
