//! The fuzz targets' properties, with no fuzzer.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use firenet_board::generate::Generator;
use firenet_properties::{Case, TARGETS, Target};

/// The length that `cargo xtask fuzz` allows most targets' inputs.
const LONGEST_INPUT: usize = 200;

/// Cases from random bytes, from none up to the longest input.
fn seeded_cases(target: &Target) -> impl Iterator<Item = Box<dyn Case>> {
    let count = match target.name {
        "solver_large" | "solver_slowness" | "parse_memory" | "term" => 40,
        "repair_edits" | "solver_ways" => 100,
        _ => 400,
    };
    let mut random = Generator::new(1);
    (0..count).map(move |index| {
        let length = index * LONGEST_INPUT / count;
        let bytes: Vec<_> = (0..length).map(|_| random.between(0, 255) as u8).collect();
        (target.from_fuzzer)(&bytes)
    })
}

/// A term has file names that only Linux takes, and that differ only in letter case.
fn can_be_checked(target: &Target) -> bool {
    target.name != "term" || cfg!(target_os = "linux")
}

#[test]
fn cases_that_once_failed_pass() {
    let regressions = Path::new(env!("CARGO_MANIFEST_DIR")).join("../regressions");
    let mut replayed = 0;
    for folder in regressions.read_dir().unwrap() {
        let folder = folder.unwrap();
        let name = folder.file_name().into_string().unwrap();
        let target = Target::named(&name).unwrap_or_else(|| panic!("there is no target `{name}`"));
        for file in folder.path().read_dir().unwrap().filter(|_| can_be_checked(target)) {
            let path = file.unwrap().path();
            println!("replaying {}", path.display());
            let json = std::fs::read_to_string(path).unwrap();
            (target.from_json)(&json).unwrap().check();
            replayed += 1;
        }
    }
    assert!(replayed > 0, "the regressions are missing");
}

#[test]
fn properties_hold_on_seeded_cases() {
    std::thread::scope(|scope| {
        for target in TARGETS.iter().filter(|target| can_be_checked(target)) {
            scope.spawn(|| {
                let fails =
                    |case: &dyn Case| catch_unwind(AssertUnwindSafe(|| case.check())).is_err();
                if let Some(case) = seeded_cases(target).find(|case| fails(case.as_ref())) {
                    panic!("{} fails on this case:\n{}", target.name, case.to_json());
                }
            });
        }
    });
}

#[test]
fn a_stored_case_is_the_same_case() {
    for target in &TARGETS {
        // A sample of the lengths is enough, and large boards are slow to print.
        for case in seeded_cases(target).step_by(13) {
            let json = case.to_json();
            assert!(json.is_ascii(), "{json}");
            let stored = (target.from_json)(&json).unwrap();
            // A `dyn Case` has no `==`, but its `Debug` shows every field.
            assert!(format!("{stored:?}") == format!("{case:?}"), "{json}");
        }
    }
}

#[test]
fn a_mistyped_case_is_refused_with_the_cause() {
    let check = |name, json, cause| {
        let target = Target::named(name).unwrap();
        let error = (target.from_json)(json).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    };
    check("solver_large", r#"{"thread": 2}"#, "unknown field `thread`");
    check("solver_large", r#"{"thresholds": {"dense_run": 0}}"#, "unknown field `dense_run`");
    check("solver_large", r#"{"threads": "two"}"#, r#"invalid type: string "two""#);
    check("solver_large", r#"{"boards": [[".."], ["..", "."]]}"#, "board 2: ");
    check("parse_bytes", r#"{"input": {"bytes": "\q"}}"#, "invalid escape");
    check("parse_bytes", r#"{"input": {"bytes": "…"}}"#, "`…` is not a byte");
    check("compare_output", r#"{"format": "hdu"}"#, "there is no format `hdu`");
}
