//! Files and standard input: their bytes, their lines, and errors that point into them.

mod error;
mod source;
mod text;

pub use self::error::InputError;
pub use self::source::{HEAD_LEN, Input};
pub use self::text::{Line, Text, error_at, is_space};
