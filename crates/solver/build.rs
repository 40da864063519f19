//! Computes the table that `src/table.rs` includes.

#[path = "src/small.rs"]
mod small;

use std::path::Path;

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=src/small.rs");
    let answers: Vec<u8> = (0..=u16::MAX).map(answer).collect();
    let folder = std::env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR");
    std::fs::write(Path::new(&folder).join("answers"), answers)
}

/// `open_cells` is laid out as a `TinyBoard`: four rows of four bits.
fn answer(open_cells: u16) -> u8 {
    let row = |index: usize| {
        let open = (open_cells >> (4 * index)) & 0b1111;
        small::Row { open, walls: !open & 0b1111 }
    };
    small::count(4, 4, row) as u8
}
