//! A map as a unit of several cells finds it.

use gridhop_core::rules::{Ground, SquareUnit};
use gridhop_core::{Cell, Size};

use crate::any_rules::{AnyGround, AnyRules};
use crate::cell::gridhop_cell;
use crate::map::gridhop_map;
use crate::pointers;
use crate::prepared::gridhop_set_wall;
use crate::regions::gridhop_regions;
use crate::rules::gridhop_ground::{GRIDHOP_COSTS, GRIDHOP_WALLS};
use crate::rules::gridhop_rules;
use crate::status::gridhop_status::{self, *};
use crate::status::{Result, status_of};

/// The caller's byte for each place of a unit.
struct Places<'a> {
    rules: AnyRules,
    unit: Size,
    bytes: &'a mut [u8],
}

impl Places<'_> {
    /// # Safety
    ///
    /// As in [`pointers`].
    unsafe fn new(
        rules: *const gridhop_rules,
        unit: Size,
        places: *mut u8,
        bytes: usize,
    ) -> Result<Self> {
        // SAFETY: the caller's promise.
        let (rules, bytes) =
            unsafe { (AnyRules::new(rules)?, pointers::array_mut(places, bytes)?) };
        if !matches!(rules.ground, GRIDHOP_WALLS | GRIDHOP_COSTS) {
            return Err(GRIDHOP_BAD_RULES);
        }
        let bytes = bytes.get_mut(..rules.map.size.area()).ok_or(GRIDHOP_MEMORY_TOO_SMALL)?;
        Ok(Self { rules, unit, bytes })
    }

    /// Writes the byte of one place, and says whether that is a wall.
    fn update(&mut self, place: Cell) -> Result<bool> {
        let cost = SquareUnit::new(AnyGround(&self.rules), self.unit)?.entry_cost(place);
        *self.bytes.get_mut(self.rules.map.size.index(place)).ok_or(GRIDHOP_OFF_MAP)? =
            match self.rules.ground {
                GRIDHOP_WALLS => cost.is_none().into(),
                _ => cost.unwrap_or(0) as u8,
            };
        Ok(cost.is_none())
    }
}

/// Fills `places`, a byte for each cell, with the map as a unit of `unit_rows` by `unit_cols` cells finds
/// it. Search that as a map of `GRIDHOP_BYTES` under the same rules, or prepare it first.
///
/// The unit is placed by its top left cell, and must lie wholly on free cells of the map. A place costs as
/// much as the dearest cell under it. The ground must be `GRIDHOP_WALLS` or `GRIDHOP_COSTS`, and `places`
/// must not be the rules' own map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_unit_places(
    rules: *const gridhop_rules,
    unit_rows: u16,
    unit_cols: u16,
    places: *mut u8,
    bytes: usize,
) -> gridhop_status {
    status_of(|| {
        // SAFETY: the header's rules.
        let mut places =
            unsafe { Places::new(rules, Size::new(unit_rows, unit_cols), places, bytes) }?;
        let Size { rows, cols } = places.rules.map.size;
        let mut cells = (0..rows).flat_map(|row| (0..cols).map(move |col| Cell::new(row, col)));
        cells.try_for_each(|place| places.update(place).map(drop))
    })
}

/// After an edit of `cell` in the rules' map, brings `places` up to date. It does the same for a map that
/// was `prepared` from them, and for their `regions`. Either of those two may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridhop_unit_update(
    rules: *const gridhop_rules,
    unit_rows: u16,
    unit_cols: u16,
    places: *mut u8,
    bytes: usize,
    cell: gridhop_cell,
    prepared: *const gridhop_map,
    regions: *mut gridhop_regions,
) -> gridhop_status {
    // SAFETY: the header's rules.
    status_of(|| unsafe {
        let mut places = Places::new(rules, Size::new(unit_rows, unit_cols), places, bytes)?;
        let rules = places.rules;
        rules.map.check_contains(&[cell.into()])?;
        for place in SquareUnit::new(AnyGround(&rules), places.unit)?.places_over(cell.into()) {
            let is_wall = places.update(place)?;
            if !prepared.is_null() {
                match gridhop_set_wall(prepared, place.into(), is_wall.into()) {
                    GRIDHOP_OK => {}
                    error => return Err(error),
                }
            }
            if !regions.is_null() {
                pointers::one_mut(regions)?.0.set_wall(place, is_wall)?;
            }
        }
        Ok(())
    })
}
