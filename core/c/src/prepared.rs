//! A prepared map in lent memory, which a [`gridhop_map`] then points to.

use core::ffi::c_void;

use gridhop_core::Size;
use gridhop_core::map::{Prepared, Walls};
use gridhop_core::rules::Eight;

use crate::cell::gridhop_cell;
use crate::dispatch::{Operation, RulesType};
use crate::map::gridhop_format::GRIDHOP_PREPARED;
use crate::map::{Map, gridhop_map};
use crate::memory::gridhop_word;
use crate::prepared_header::PreparedHeader;
use crate::status::gridhop_status::{self, *};
use crate::status::{Result, status_of};
use crate::{pointers, results};

struct EightOverPrepared;

impl RulesType<Prepared<'static>> for EightOverPrepared {
    #[inline(always)]
    fn run(prepared: &Prepared<'static>, mut operation: impl Operation) -> Result {
        operation.run(&Eight(prepared))
    }
}

/// What `GRIDHOP_PREPARED_WORDS` must cover.
pub const fn prepared_bytes(size: Size) -> usize {
    size_of::<PreparedHeader>() + Prepared::storage_len(size)
}

/// Copies `walls` into a form that makes four-way and eight-way searches faster, and fills
/// `*prepared` with a map to use in their place. Routes are as short, but an eight-way one may differ.
///
/// The copy lives in `memory`, an array of `GRIDHOP_PREPARED_WORDS` whose size is `bytes`. While you
/// use it, do not move or touch that memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_prepare(
    prepared: *mut gridhop_map,
    walls: *const gridhop_map,
    memory: *mut c_void,
    bytes: usize,
) -> gridhop_status {
    // SAFETY: the header's rules. The header and the storage are apart, and within `bytes`.
    status_of(|| unsafe {
        let walls = Map::new(pointers::one(walls)?)?;
        let (slot, Size { rows, cols }) = (results::slot(prepared)?, walls.size);
        let header = pointers::checked(memory.cast::<gridhop_word>())?.cast::<PreparedHeader>();
        if bytes < prepared_bytes(walls.size) {
            return Err(GRIDHOP_MEMORY_TOO_SMALL);
        }
        let storage =
            pointers::array_mut(header.add(1).cast().as_ptr(), Prepared::storage_len(walls.size))?;
        header.write(PreparedHeader {
            address: memory.addr(),
            is_wall: Prepared::is_wall,
            eight_way: &EightOverPrepared::SEARCH,
            prepared: Prepared::new(&walls, storage)?,
        });
        slot.write(gridhop_map {
            rows,
            cols,
            format: GRIDHOP_PREPARED as u32,
            cells: memory,
            bytes,
        });
        Ok(())
    })
}

/// Builds a wall in a prepared map, or if `is_wall` is 0 removes one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_set_wall(
    prepared: *const gridhop_map,
    cell: gridhop_cell,
    is_wall: u32,
) -> gridhop_status {
    // SAFETY: the header's rules, and the memory of a prepared map was lent to be written.
    status_of(|| unsafe {
        let map = pointers::one(prepared)?;
        Map::new(map)?.header().ok_or(GRIDHOP_UNKNOWN_ENUM)?;
        let header = pointers::one_mut(map.cells.cast_mut().cast::<PreparedHeader>())?;
        Ok(header.prepared.set_wall(cell.into(), is_wall != 0)?)
    })
}
