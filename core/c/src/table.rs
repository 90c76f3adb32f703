//! An array of the caller's, whose type is known only at run time.

use core::ffi::c_void;

use gridhop_core::Size;

use crate::pointers;
use crate::status::Result;
use crate::status::gridhop_status::{GRIDHOP_BAD_SIZE, GRIDHOP_MEMORY_TOO_SMALL};

/// An array of yours with a cost or a clearance for each cell of a map, row by row. A cell with no
/// cost holds the greatest number of the type, such as `UINT16_MAX`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct gridhop_table {
    pub rows: u16,
    pub cols: u16,
    /// 2 for `uint16_t` or 4 for `uint32_t`. For clearance, also 1 for `uint8_t`.
    pub item_bytes: u32,
    pub items: *mut c_void,
    /// The size of `items`.
    pub bytes: usize,
}

impl gridhop_table {
    /// The items for a map of `size`, if they are of type `T`. They are aligned and not null.
    #[inline(always)]
    pub fn items_for<T>(&self, size: Size) -> Result<*mut [T]> {
        if Size::new(self.rows, self.cols) != size {
            return Err(GRIDHOP_BAD_SIZE);
        }
        let first = pointers::checked(self.items.cast::<T>())?;
        if self.bytes / size_of::<T>() < size.area() {
            return Err(GRIDHOP_MEMORY_TOO_SMALL);
        }
        Ok(core::ptr::slice_from_raw_parts_mut(first.as_ptr(), size.area()))
    }
}

/// Evaluates `$body` with a pointer to the `$items` of `$table`, which are of one of the types.
macro_rules! with_items {
    ($table:expr, $size:expr, [$($type:ty),*], |$items:ident| $body:expr) => {
        match $table.item_bytes as usize {
            $(bytes if bytes == size_of::<$type>() => {
                let $items = $table.items_for::<$type>($size)?;
                $body
            })*
            _ => Err($crate::status::gridhop_status::GRIDHOP_BAD_SIZE),
        }
    };
}
pub(crate) use with_items;
