//! The maps that both benchmarks measure.

use gridhop::generate::Shape;

/// A name, a shape, and the percentage of walls.
pub type Map = (&'static str, Shape, u32);

/// From open ground to a goal that cannot be reached.
pub const SIX_MAPS: [Map; 6] = [
    ("open", Shape::Open, 0),
    ("20% walls", Shape::Random, 20),
    ("35% walls", Shape::Random, 35),
    ("50% walls", Shape::Random, 50),
    ("serpentine", Shape::Serpentine, 0),
    ("sealed goal", Shape::Sealed, 0),
];
