//! Breadth-first search, a level at a time. Strength only falls, so a first arrival is the best.

use super::field::{Field, HeightSource, SEEN, STEPS, UNSEEN, spilled_at};
use crate::queue::{Entry, QueueView};
use crate::{Cell, Progress};

pub struct Flood<'a> {
    pub queue: &'a mut QueueView,
    /// The corners of a box around the frontier cells that found the queue full.
    spilled: Option<(Cell, Cell)>,
    /// The moves made so far.
    pub level: u32,
    strength: u32,
}

impl<'a> Flood<'a> {
    pub fn new(queue: &'a mut QueueView) -> Self {
        Self { queue, spilled: None, level: 0, strength: 0 }
    }

    pub fn start(&mut self, field: &mut Field<'_, impl HeightSource>, from: Cell, strength: u32) {
        field.restart(from);
        self.queue.clear();
        let _ = self.queue.push_back(Entry::at(from, 0));
        (self.spilled, self.level, self.strength) = (None, 0, strength);
    }

    pub fn is_over(&self) -> bool {
        self.strength == 0 || self.queue.is_empty() && self.spilled.is_none()
    }

    /// Searches one more level, unless the result is already known.
    pub fn advance_towards<M: HeightSource>(
        &mut self,
        field: &mut Field<'_, M>,
        goal: Cell,
        discovered: impl FnMut(&mut Field<'_, M>, Cell, u32),
    ) -> Progress {
        if field.state(goal) == UNSEEN && !self.is_over() {
            self.advance(field, discovered);
        }
        if field.state(goal) != UNSEEN {
            Progress::Found(self.level)
        } else if self.is_over() {
            Progress::Unreachable
        } else {
            Progress::Searching
        }
    }

    /// Searches one more level. `discovered` gets each new cell, and the strength before the move.
    pub fn advance<M: HeightSource>(
        &mut self,
        field: &mut Field<'_, M>,
        mut discovered: impl FnMut(&mut Field<'_, M>, Cell, u32),
    ) {
        let (strength, waiting) = (self.strength, spilled_at(self.level));
        self.strength -= 1;
        self.level += 1;
        field.radius = self.level;
        let (queued, spilled) = (self.queue.storage_len(), self.spilled.take());
        let mut expand = |flood: &mut Self, field: &mut Field<'_, M>, cell: Cell| {
            let ceiling = field.ceiling(cell, strength);
            for step in STEPS {
                let next = cell.moved(step);
                if field.enter(next, ceiling) {
                    discovered(field, next, strength);
                    if flood.queue.push_back(Entry::at(next, 0)).is_err() {
                        flood.spill(field, next);
                    }
                }
            }
        };
        for _ in 0..queued {
            let Some(entry) = self.queue.pop_front() else { break };
            expand(self, field, entry.cell());
        }
        let Some((first, last)) = spilled else { return };
        for row in first.row..last.row + 1 {
            for col in first.col..last.col + 1 {
                let cell = Cell::new(row, col);
                if field.state(cell) == waiting {
                    field.set_state(cell, SEEN);
                    expand(self, field, cell);
                }
            }
        }
    }

    #[cold]
    fn spill(&mut self, field: &mut Field<'_, impl HeightSource>, cell: Cell) {
        field.set_state(cell, spilled_at(self.level));
        let (first, last) = self.spilled.unwrap_or((cell, cell));
        self.spilled = Some((
            Cell::new(first.row.min(cell.row), first.col.min(cell.col)),
            Cell::new(last.row.max(cell.row), last.col.max(cell.col)),
        ));
    }
}
