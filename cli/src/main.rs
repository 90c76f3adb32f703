//! The `gridhop` command.

#[global_allocator]
static ALLOCATOR: gridhop::Allocator = gridhop::Allocator;

fn main() -> std::process::ExitCode {
    gridhop::main()
}
