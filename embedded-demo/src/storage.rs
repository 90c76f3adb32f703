//! The memory that a port lends to the console, which each command divides in its own way.

use gridhop_core::Error;

/// The first `needed` bytes of `storage`, and the rest.
pub fn split(storage: &mut [u8], needed: usize) -> Result<(&mut [u8], &mut [u8]), Error> {
    let given = storage.len();
    storage.split_at_mut_checked(needed).ok_or(Error::StorageTooSmall { needed, given })
}
