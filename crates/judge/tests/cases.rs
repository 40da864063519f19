//! The boards that submissions are tried on.

use std::collections::HashSet;

use firenet_judge::{SmallBoards, Test, contest_files, larger_boards, rank};
use firenet_parser::{Format, Reader};

#[test]
fn small_boards_are_distinct_sorted_and_as_many_as_claimed() {
    for format in Format::ALL {
        let small = SmallBoards::of(format);
        let boards: Vec<_> = small.boards().collect();
        assert!(boards.is_sorted_by_key(rank), "{}", format.name);
        assert_eq!(boards.len(), small.count);
        assert_eq!(boards.iter().collect::<HashSet<_>>().len(), small.count);
    }
    assert_eq!(SmallBoards::of(Format::FIRENET).count, 2 + 16 + 512 + 65_536);
}

#[test]
fn every_file_obeys_its_statement() {
    for format in Format::ALL {
        let larger = larger_boards(format).step_by(37).map(|board| vec![board]);
        for boards in contest_files(format).into_iter().map(|(_, boards)| boards).chain(larger) {
            let test = Test::new(format, boards);
            let mut reader = Reader::new(&test.input[..], format).strict();
            assert_eq!(reader.by_ref().collect::<Result<Vec<_>, _>>().unwrap(), test.boards);
            reader.finish().unwrap();
            assert_eq!(reader.take_notes(), [], "{}", format.name);
        }
    }
}
