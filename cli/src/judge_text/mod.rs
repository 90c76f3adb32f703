//! Cases from and to the judge's text.

mod read;
mod recent;
mod write;

pub use self::read::Reader;
pub use self::write::write_cases;
