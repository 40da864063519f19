//! Computes the table that `src/table.rs` includes.

#[path = "src/small.rs"]
mod small;

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=src/small.rs");
    let answers = (0..=u16::MAX).map(|open| {
        small::count(4, 4, |row| (open >> (4 * row) & 15, !open >> (4 * row) & 15)) as u8
    });
    let folder = std::env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR");
    std::fs::write(std::path::Path::new(&folder).join("answers"), answers.collect::<Vec<_>>())
}
