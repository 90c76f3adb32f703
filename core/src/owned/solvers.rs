//! The two solvers, each with buffers that grow.

use alloc::vec;
use alloc::vec::Vec;

use self_cell::{MutBorrow, self_cell};

use crate::cheapest::{self, Needs};
use crate::{Error, Size, fewest};

/// As `vec![value; len]`, but a refusal is an error.
pub fn filled<T: Clone>(value: T, len: usize) -> Result<Vec<T>, Error> {
    let bytes = len.saturating_mul(size_of::<T>());
    // Only `vec!` can ask the system for zeros that take no memory until they are written.
    let mut probe = Vec::<T>::new();
    probe.try_reserve_exact(len).map_err(|_| Error::OutOfMemory { bytes })?;
    drop(core::hint::black_box(probe));
    Ok(vec![value; len])
}

type Buffers = MutBorrow<(Vec<u8>, Vec<u32>)>;
type CheapestSolver<'a> = cheapest::Solver<'a>;
type FewestSolver<'a> = fewest::Solver<'a>;

self_cell! {
    pub struct OwnedCheapest {
        owner: Buffers,
        #[covariant]
        dependent: CheapestSolver,
    }
}

self_cell! {
    pub struct OwnedFewest {
        owner: Buffers,
        #[covariant]
        dependent: FewestSolver,
    }
}

fn buffers(storage_len: usize, queue_len: usize) -> Result<Buffers, Error> {
    Ok(MutBorrow::new((filled(0, storage_len)?, filled(0, queue_len)?)))
}

#[derive(Default)]
pub struct Cheapest(Option<(Needs, OwnedCheapest)>);

impl Cheapest {
    /// The solver as it is, with its last search.
    pub fn last(&mut self) -> Result<&mut OwnedCheapest, Error> {
        Ok(&mut self.0.as_mut().ok_or(Error::NoSearch)?.1)
    }

    /// The same solver if it is large enough, and otherwise a new one.
    pub fn grown_to(&mut self, wanted: Needs) -> Result<&mut OwnedCheapest, Error> {
        let held = self.0.as_ref().map(|(needs, _)| *needs);
        let needs = wanted.with(held.unwrap_or_default());
        if held != Some(needs) {
            // The old buffers are freed first.
            self.0 = None;
            let solver =
                OwnedCheapest::try_new(buffers(needs.storage_len(), needs.queue_len)?, |it| {
                    let (storage, queue) = it.borrow_mut();
                    needs.solver(storage, queue)
                })?;
            self.0 = Some((needs, solver));
        }
        self.last()
    }
}

#[derive(Default)]
pub struct Fewest {
    solver: Option<OwnedFewest>,
    cells: usize,
    scratch: Vec<u8>,
}

impl Fewest {
    /// As [`Cheapest::grown_to`], and with the scratch for a route.
    pub fn grown_to(&mut self, size: Size) -> Result<(&mut OwnedFewest, &mut [u8]), Error> {
        size.check()?;
        if self.cells < size.area() {
            *self = Self::default();
            // An arrival takes three words, and a cell may have one for each unit of the budget.
            let queue_len = 3 * (size.area() + 1).saturating_mul(16).min(1 << 22);
            let solver =
                OwnedFewest::try_new(buffers(fewest::storage_len(size), queue_len)?, |it| {
                    let (storage, queue) = it.borrow_mut();
                    fewest::Solver::with_words(size, storage, queue)
                })?;
            let scratch = filled(0, fewest::scratch_len(size))?;
            *self = Self { solver: Some(solver), cells: size.area(), scratch };
        }
        Ok((self.solver.as_mut().ok_or(Error::NoSearch)?, &mut self.scratch))
    }
}
