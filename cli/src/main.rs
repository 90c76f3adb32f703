//! The `gridhop` command.

fn main() -> std::process::ExitCode {
    gridhop::main()
}
