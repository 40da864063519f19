//! The suite.

use firenet_parser::{Format, Reader};
use firenet_problem::audit::Strength;
use firenet_problem::named_file::NamedFile;
use firenet_problem::size::cell_count;
use firenet_problem::suite::suite;
use firenet_problem::test::Test;
use firenet_problem::user_tests::UserTest;

#[test]
fn it_is_small_and_strong_in_every_format() {
    for format in Format::ALL {
        let files = suite(format, 1);
        let (pairs, _) = files.as_chunks();
        let most = if format.most_boards() == 1 { 70 } else { 20 };
        assert!(pairs.len() <= most, "{}: {}", format.name, pairs.len());

        let loaded = |[input, answers]: &[NamedFile; 2]| {
            let mut reader = Reader::new(&input.bytes[..], format).strict();
            let test = Test::new(format, reader.by_ref().map(Result::unwrap).collect());
            assert!(reader.take_notes().is_empty() && test.expected == answers.bytes);
            UserTest {
                path: input.path.clone(),
                test,
                warnings: Vec::new(),
                answer_file: None,
                disagreement: None,
            }
        };
        let tests: Vec<_> = pairs.iter().map(loaded).collect();
        let strength = Strength::of(&tests, format);
        assert!(strength.is_strong() && strength.mistakes >= 25, "{}: {strength:?}", format.name);

        let largest = |file: &UserTest| file.test.boards.iter().map(cell_count).max();
        assert!(tests.is_sorted_by_key(largest), "{}", format.name);
    }
}
