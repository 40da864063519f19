//! The fuzz targets' properties, with no fuzzer.

use std::path::Path;

use firenet_board::generate::Generator;
use firenet_properties::TARGETS;

#[test]
fn inputs_that_once_failed_now_pass() {
    let mut replayed = 0;
    for folder in Path::new(env!("CARGO_MANIFEST_DIR")).join("../regressions").read_dir().unwrap() {
        let folder = folder.unwrap();
        let (_, property) = TARGETS
            .iter()
            .find(|(name, _)| folder.file_name() == *name)
            .expect("a folder is named for its target");
        for file in folder.path().read_dir().unwrap() {
            let path = file.unwrap().path();
            println!("replaying {}", path.display());
            property(&std::fs::read(path).unwrap());
            replayed += 1;
        }
    }
    assert!(replayed > 0, "the regressions are missing");
}

#[test]
fn properties_hold_on_seeded_choices() {
    let mut random = Generator::new(1);
    for (_, property) in TARGETS {
        for length in 0..400 {
            property(&(0..length).map(|_| random.between(0, 255) as u8).collect::<Vec<_>>());
        }
    }
}
