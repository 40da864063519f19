//! The fuzz targets' properties, with no fuzzer.

use std::collections::HashSet;
use std::panic::catch_unwind;
use std::path::Path;

use firenet_board::generate::Generator;
use firenet_properties::{Case, TARGETS, Target};

fn seeded_cases(target: &Target) -> impl Iterator<Item = Case> {
    let mut random = Generator::new(1);
    let is_large = matches!(target.name, "solver_large" | "solver_slowness" | "parse_memory");
    (0..if is_large { 40 } else { 1000 }).map(move |index| {
        target.draw(&(0..index % 200).map(|_| random.between(0, 255) as u8).collect::<Vec<_>>())
    })
}

#[test]
fn cases_that_once_failed_now_pass() {
    let mut replayed = 0;
    for folder in Path::new(env!("CARGO_MANIFEST_DIR")).join("../regressions").read_dir().unwrap() {
        let folder = folder.unwrap();
        let target = Target::named(folder.file_name().to_str().unwrap());
        let mut known = HashSet::new();
        seeded_cases(target).for_each(|case| known.extend(case.names().map(str::to_owned)));
        for file in folder.path().read_dir().unwrap() {
            let path = file.unwrap().path();
            println!("replaying {}", path.display());
            let case: Case = std::fs::read_to_string(path).unwrap().parse().unwrap();
            let unknown = case.names().find(|&name| !known.contains(name));
            assert_eq!(unknown, None, "this setting is gone: rename it in the file, or delete it");
            (target.check)(&case);
            replayed += 1;
        }
    }
    assert!(replayed > 0, "the regressions are missing");
}

#[test]
fn properties_hold_on_seeded_cases() {
    for target in &TARGETS {
        for case in seeded_cases(target) {
            let outcome = catch_unwind(|| (target.check)(&case));
            assert!(outcome.is_ok(), "{} fails on this case:\n{case}", target.name);
        }
    }
}

#[test]
fn a_stored_case_is_the_same_case() {
    for case in TARGETS.iter().flat_map(|target| seeded_cases(target).take(200).step_by(7)) {
        assert!(case.to_string().parse() == Ok(case.clone()), "{case}");
    }
}

#[test]
fn a_spoilt_case_is_refused_with_the_cause() {
    let refusal = |text: &str| text.parse::<Case>().unwrap_err();
    assert!(refusal("threads = two\n").contains("`threads = two`"));
    assert!(refusal("input = \"\\q\"\n").contains("`input = "));
    assert!(refusal("..\n\n..\n.\n").starts_with("board 2: "));
}
