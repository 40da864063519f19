//! Writes `site/wasm` from the module that its argument names. The `wasm-bindgen` command does the
//! same, but has five times as many crates to compile.

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let module = std::env::args_os().nth(1).context("no module was named")?;
    Bindgen::new()
        .input_path(module)
        .web(true)?
        .out_name("firenet")
        .typescript(true)
        .omit_default_module_path(false)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate("site/wasm")
}
