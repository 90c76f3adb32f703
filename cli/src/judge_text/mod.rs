//! Cases from and to the judge's text.

mod read;
mod recent;
mod write;

pub use read::Reader;
pub use write::write_cases;
