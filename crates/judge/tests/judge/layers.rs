//! A layer of the judge imports only from those above it in `lib.rs`.

use std::path::Path;

#[test]
fn imports_go_one_way() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let root = std::fs::read_to_string(source.join("lib.rs")).unwrap();
    let layers: Vec<_> =
        root.lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';')).collect();
    let mut imports = 0;
    for (depth, layer) in layers.iter().enumerate() {
        for entry in walkdir::WalkDir::new(source.join(layer)).into_iter().flatten() {
            let text = std::fs::read_to_string(entry.path()).unwrap_or_default();
            // What `lib.rs` exports is no layer, so nothing can be imported by way of it.
            for path in text.split("crate::").skip(1) {
                let imported = path.split(|letter: char| !letter.is_alphabetic()).next().unwrap();
                assert!(layers[..=depth].contains(&imported), "{entry:?} imports `{imported}`");
                imports += 1;
            }
        }
    }
    assert!(imports > 100, "{imports}");
    assert!(!std::fs::read_to_string(source.join("error.rs")).unwrap().contains("crate::"));
}
