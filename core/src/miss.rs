//! Lookups that cannot miss. A release build passes over a miss, as nothing may panic there. A
//! debug build stops at it, so that tests see a wrong index.

pub trait NeverMisses {
    #[must_use]
    fn never_misses(self) -> Self;
}

impl<T> NeverMisses for Option<T> {
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    fn never_misses(self) -> Self {
        debug_assert!(self.is_some(), "a lookup that cannot miss did");
        self
    }
}
