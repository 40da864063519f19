//! The `firenet` command.

fn main() -> std::process::ExitCode {
    firenet::main()
}
