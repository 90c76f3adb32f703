//! Doors, teleports and stairs, as the outermost layer of a solver's rules.

use core::ffi::c_void;

use gridhop_core::rules::{Link, Linked, Links, MAX_COST, Rules};

use super::dyn_rules::{Continuation, Wrap};
use crate::cell::gridhop_cell;
use crate::map::Map;
use crate::memory::gridhop_word;
use crate::pointers;
use crate::status::Result;
use crate::status::gridhop_status::*;

/// A move between any two cells: a door, a teleport, a staircase, or the way round the map's edge.
#[repr(C)]
pub struct gridhop_link {
    pub from: gridhop_cell,
    pub to: gridhop_cell,
    /// The whole cost of the move, in the units of a route's total.
    pub cost: u32,
    /// Unless it is 0, the link also leads from `to` to `from`.
    pub is_two_way: u32,
}

// The core's `Link` is `repr(C)` with the same fields, so the caller's array is read in place.
const _: () = assert!(size_of::<gridhop_link>() == size_of::<Link>());

impl Wrap for &'static Links<'static> {
    fn wrap(&self, rules: &dyn Rules, then: Continuation<'_>) -> Result {
        then(&Linked::new(rules, self)?)
    }
}

/// Checks the links, and only then writes their index into `memory`, which may hold the one in use.
///
/// # Safety
///
/// As in [`pointers`], for as long as the result is used.
pub unsafe fn index(
    map: &Map,
    links: *const gridhop_link,
    links_len: usize,
    memory: *mut c_void,
    bytes: usize,
) -> Result<&'static Links<'static>> {
    // SAFETY: the caller's promise. The state and the storage are apart, and within `bytes`.
    unsafe {
        let links: &[Link] = pointers::array(links.cast(), links_len)?;
        let state = pointers::checked(memory.cast::<gridhop_word>())?.cast::<Links<'_>>();
        let words = Links::storage_len(links_len);
        if bytes.saturating_sub(size_of::<Links<'_>>()) / 4 < words {
            return Err(GRIDHOP_MEMORY_TOO_SMALL);
        } else if links.iter().any(|link| link.cost() > MAX_COST) {
            return Err(GRIDHOP_TOO_GREAT);
        }
        links.iter().try_for_each(|link| map.check_contains(&link.ends()))?;
        state.write(Links::new(links, pointers::array_mut(state.add(1).cast().as_ptr(), words)?)?);
        Ok(state.as_ref())
    }
}
