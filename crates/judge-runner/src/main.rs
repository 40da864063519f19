//! The `firenet` command.

fn main() -> std::process::ExitCode {
    firenet::run(&Vec::from_iter(std::env::args_os())).into()
}
