//! The caller's pointers, checked as far as they can be.
//!
//! The safety of each function here is the header's first rule: a pointer that is neither null nor
//! misaligned is valid for its length, and nothing else writes there during the call.

use core::ptr::{self, NonNull};
use core::slice;

use crate::status::Result;
use crate::status::gridhop_status::{GRIDHOP_MISALIGNED, GRIDHOP_NULL_POINTER};

#[inline(always)]
pub fn checked<T>(pointer: *const T) -> Result<NonNull<T>> {
    let pointer = NonNull::new(pointer.cast_mut()).ok_or(GRIDHOP_NULL_POINTER)?;
    if pointer.is_aligned() { Ok(pointer) } else { Err(GRIDHOP_MISALIGNED) }
}

#[inline(always)]
pub unsafe fn one<'a, T>(pointer: *const T) -> Result<&'a T> {
    // SAFETY: see the module.
    checked(pointer).map(|pointer| unsafe { pointer.as_ref() })
}

#[inline(always)]
pub unsafe fn one_mut<'a, T>(pointer: *mut T) -> Result<&'a mut T> {
    // SAFETY: see the module.
    checked(pointer).map(|mut pointer| unsafe { pointer.as_mut() })
}

#[inline(always)]
pub unsafe fn array<'a, T>(pointer: *const T, len: usize) -> Result<&'a [T]> {
    // SAFETY: see the module.
    first_of(pointer, len).map(|first| unsafe { slice::from_raw_parts(first.as_ptr(), len) })
}

#[inline(always)]
pub unsafe fn array_mut<'a, T>(pointer: *mut T, len: usize) -> Result<&'a mut [T]> {
    // SAFETY: see the module.
    first_of(pointer, len).map(|first| unsafe { slice::from_raw_parts_mut(first.as_ptr(), len) })
}

#[inline(always)]
pub fn first_of<T>(pointer: *const T, len: usize) -> Result<NonNull<T>> {
    checked(if len == 0 { ptr::dangling() } else { pointer })
}
