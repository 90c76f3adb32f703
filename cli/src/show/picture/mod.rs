//! Pictures of a search, for a terminal or as SVG.

mod contours;
mod scene;
mod svg;
mod terminal;

pub use self::scene::Scene;
pub use self::svg::{SVG_MARK, write_svg};
pub use self::terminal::draw;
