//! Pictures of a search, for a terminal or as SVG.

mod reach;
mod scene;
mod svg;
mod terminal;

pub use self::reach::Reach;
pub use self::scene::{Scene, Setting, Words};
pub use self::svg::write_svg;
pub use self::terminal::draw;
