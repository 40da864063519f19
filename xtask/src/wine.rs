//! `cargo xtask wine`.

use std::path::Path;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::project;

const TARGET: &str = "x86_64-pc-windows-gnu";
const COMPILER: &str = "x86_64-w64-mingw32-gcc";

/// Rust's library needs this one function of `bcryptprimitives.dll`, which Wine 8 lacks.
const PROCESS_PRNG: &str = "#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) {
    return RtlGenRandom(bytes, (ULONG)count);
}
";

pub fn run() -> Result<()> {
    let shell = project::shell()?;
    for tool in ["wine", COMPILER] {
        cmd!(shell, "{tool} --version").read().context(
            "Wine and MinGW are needed: `apt install wine wine64 gcc-mingw-w64-x86-64-win32`",
        )?;
    }
    cmd!(shell, "rustup target add {TARGET}").run()?;
    let prefix = project::root().join("target/wine");
    shell.set_var("WINEPREFIX", &prefix);
    shell.set_var("WINEDEBUG", "-all");
    // With no debugger, a crash ends the program at once. Nor are .NET and a browser fetched.
    shell.set_var("WINEDLLOVERRIDES", "winedbg.exe,mscoree,mshtml=d");
    shell.set_var("LC_ALL", "C.UTF-8");
    if !prefix.exists() {
        cmd!(shell, "wineboot --init").run()?;
    }
    supply_random_numbers(&shell, &prefix)?;
    cmd!(shell, "cargo test --target {TARGET} --no-fail-fast --test executions --test command")
        .env("CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER", "wine")
        .run()?;
    Ok(())
}

fn supply_random_numbers(shell: &Shell, prefix: &Path) -> Result<()> {
    let library = prefix.join("drive_c/windows/system32/bcryptprimitives.dll");
    if !library.exists() {
        cmd!(shell, "{COMPILER} -shared -x c - -o {library}").stdin(PROCESS_PRNG).run()?;
    }
    Ok(())
}
