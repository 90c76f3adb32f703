//! The connected regions of a map, in lent memory.

use core::ffi::c_void;
use core::ptr;

use gridhop_core::Size;
use gridhop_core::map::{FnMap, Regions};
use gridhop_core::rules::{Movement, Rules};

use crate::any_rules::AnyRules;
use crate::cell::gridhop_cell;
use crate::memory::gridhop_word;
use crate::rules::gridhop_ground::{GRIDHOP_COSTS, GRIDHOP_WALLS};
use crate::rules::gridhop_rules;
use crate::status::gridhop_status::{self, *};
use crate::status::status_of;
use crate::{pointers, results};

/// Knows which cells of a map are connected.
pub struct gridhop_regions(pub(crate) Regions<'static>);

/// What `GRIDHOP_REGIONS_WORDS` must cover.
pub const fn regions_bytes(size: Size) -> usize {
    size_of::<gridhop_regions>() + 4 * Regions::storage_len(size)
}

/// Finds the regions of the rules' map in `memory`, an array of `GRIDHOP_REGIONS_WORDS` whose size is
/// `bytes`. After an error, `*regions` is null. They keep their own copy of the walls.
///
/// The ground must be `GRIDHOP_WALLS` or `GRIDHOP_COSTS`, and the moves not `GRIDHOP_KNIGHT`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_regions_init(
    regions: *mut *mut gridhop_regions,
    rules: *const gridhop_rules,
    memory: *mut c_void,
    bytes: usize,
) -> gridhop_status {
    // SAFETY: the header's rules. The state and the storage are apart, and within `bytes`.
    status_of(|| unsafe {
        let (handle, rules) =
            (results::slot(regions)?.write(ptr::null_mut()), AnyRules::new(rules)?);
        let state = pointers::checked(memory.cast::<gridhop_word>())?.cast::<gridhop_regions>();
        if !matches!(rules.ground, GRIDHOP_WALLS | GRIDHOP_COSTS)
            || rules.movement == Movement::Knight
        {
            return Err(GRIDHOP_BAD_RULES);
        } else if bytes < regions_bytes(rules.size()) {
            return Err(GRIDHOP_MEMORY_TOO_SMALL);
        }
        let storage =
            pointers::array_mut(state.add(1).cast().as_ptr(), Regions::storage_len(rules.size()))?;
        let walls = FnMap::new(rules.size(), |cell| rules.is_blocked(cell));
        state.write(gridhop_regions(match rules.movement {
            Movement::Four | Movement::Eight => Regions::new(&walls, storage)?,
            _ => Regions::with_diagonals(&walls, storage)?,
        }));
        *handle = state.as_ptr();
        Ok(())
    })
}

/// Tells the regions of a wall that was built, or if `is_wall` is 0 removed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_regions_set_wall(
    regions: *mut gridhop_regions,
    cell: gridhop_cell,
    is_wall: u32,
) -> gridhop_status {
    status_of(|| {
        // SAFETY: the header's rules.
        let gridhop_regions(regions) = unsafe { pointers::one_mut(regions) }?;
        Ok(regions.set_wall(cell.into(), is_wall != 0)?)
    })
}

/// Returns `GRIDHOP_UNREACHABLE` at once if no moves lead from one cell to the other, where a search would
/// first explore all that it can reach. Otherwise it returns `GRIDHOP_OK`, or `GRIDHOP_BLOCKED` for a wall.
///
/// It knows nothing of links and opened cells. For `GRIDHOP_HEX`, it counts both diagonals as moves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_regions_check(
    regions: *const gridhop_regions,
    from: gridhop_cell,
    to: gridhop_cell,
) -> gridhop_status {
    status_of(|| {
        // SAFETY: the header's rules.
        let gridhop_regions(regions) = unsafe { pointers::one(regions) }?;
        let region = |cell: gridhop_cell| match regions.size().contains(cell.into()) {
            true => regions.region(cell.into()).ok_or(GRIDHOP_BLOCKED),
            false => Err(GRIDHOP_OFF_MAP),
        };
        if region(from)? == region(to)? { Ok(()) } else { Err(GRIDHOP_UNREACHABLE) }
    })
}
