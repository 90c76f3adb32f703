//! Linked, never run. Its panic handler calls a symbol that does not exist, so it links only if
//! the compiler has removed every path to a panic. Every input is hidden from the compiler.
#![no_std]
#![no_main]

#[cfg(feature = "everything")]
mod any_rules;
#[cfg(feature = "one-route")]
mod one_route;
#[cfg(feature = "searches")]
mod searches;
#[cfg(feature = "speed-run")]
mod speed_run;
#[cfg(feature = "everything")]
mod the_rest;

#[unsafe(no_mangle)]
extern "C" fn _start() -> ! {
    loop {
        #[cfg(feature = "searches")]
        core::hint::black_box(searches::run().is_ok());
        #[cfg(feature = "everything")]
        the_rest::run();
        #[cfg(feature = "everything")]
        core::hint::black_box(any_rules::run().is_ok());
        #[cfg(feature = "one-route")]
        core::hint::black_box(one_route::run().is_ok());
        #[cfg(feature = "speed-run")]
        core::hint::black_box(speed_run::run().is_ok());
        #[cfg(feature = "planted-panic")]
        core::hint::black_box(core::hint::black_box(&[0u8][..])[1]);
        core::hint::spin_loop();
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    unsafe extern "C" {
        safe fn a_panic_is_reachable() -> !;
    }
    a_panic_is_reachable()
}
