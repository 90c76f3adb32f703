//! The numbers in a table of distances.

/// What `distances` writes for a cell that cannot be reached.
pub const UNREACHED: u32 = u32::MAX;

/// A type that a table of distances can hold: `u8`, `u16` or `u32`.
#[expect(private_bounds, reason = "this seals the trait")]
pub trait Distance: Unsigned {}

pub(crate) trait Unsigned: Copy + Into<u32> + TryFrom<u32> {
    const MAX: Self;

    #[inline]
    fn saturating(number: u32) -> Self {
        Self::try_from(number).unwrap_or(Self::MAX)
    }
}

macro_rules! distance_types {
    ($($type:ty),*) => {$(
        impl Distance for $type {}
        impl Unsigned for $type {
            const MAX: Self = Self::MAX;
        }
    )*};
}
distance_types!(u8, u16, u32);
