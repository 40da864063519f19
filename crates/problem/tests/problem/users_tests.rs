//! Finding and loading a user's own tests.

use firenet_parser::Format;
use firenet_problem::test_files::input_files;
use tempfile::TempDir;

/// A new folder with these files.
fn folder_of(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    folder
}

#[test]
fn every_usual_naming_pairs_inputs_with_their_answers() {
    for (input, answer) in [
        ("a.in", "a.ans"),
        ("deep/a.IN", "deep/a.out"),
        ("tests/01", "tests/01.a"),
        ("in/1.txt", "out/1.txt"),
        ("in/1", "out/1"),
        ("in/small", "out/small"),
        ("in/a.in", "out/a.out"),
        ("input/input00.txt", "output/output00.txt"),
    ] {
        let others = ["in/README.txt", "in/.DS_Store", "__MACOSX/a.in", "._a.in", "gen1.py"];
        let mut files = vec![(input, &b"1\n.\n0\n"[..]), (answer, b"7\n")];
        files.extend(others.map(|name| (name, &b"junk"[..])));
        let folder = folder_of(&files);
        for tests in [folder.path().to_owned(), folder.path().join(input)] {
            let tests = firenet_problem::user_tests::load_tests(&tests, Format::FIRENET).unwrap();
            assert_eq!(tests.len(), 1, "{input}");
            assert_eq!(tests[0].answer_file, Some(folder.path().join(answer)));
            assert!(tests[0].disagreement.is_some());
        }
    }
}

#[test]
fn numbers_in_names_are_ordered_by_their_values() {
    let names = ["2.in", "10.in", "a/9.in", "a/10.in", "group2/1.in", "group10/1.in"];
    let folder = folder_of(&names.map(|name| (name, &b""[..])));
    assert_eq!(input_files(folder.path()).unwrap(), names.map(|name| folder.path().join(name)));
}
