//! A program written against version 0.1.0 of the core, using all of its API. It is frozen: if it
//! stops compiling or passing, so do users' programs. Mend the core, never this.
#![allow(unused_imports, reason = "a later core may need fewer traits in scope")]

mod judge;
mod promises;
mod solvers;
