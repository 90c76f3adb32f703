//! A serial console for gridhop.
#![no_std]
