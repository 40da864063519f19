//! The sweep's long files, joined into a few very long ones. That spares a program most of its
//! starts.
//!
//! If a program fails on a joined file, its parts are tried one by one. So none is rejected for a
//! length that the plan does not have.

use firenet_problem::plan::{CONTEST_BOARDS, PlannedFile};

/// More would cost more starts, and fewer would leave cores idle.
pub const JOINED_FILES: usize = 4;

/// Groups the files that are to be given as one. Each contest-sized file stays alone, as it is
/// there for how it begins and ends, and those come first.
pub fn in_groups<'a>(files: impl Iterator<Item = PlannedFile<'a>>) -> Vec<Vec<PlannedFile<'a>>> {
    let (short, long): (Vec<_>, Vec<_>) =
        files.partition(|file| file.boards().len() <= CONTEST_BOARDS);
    let all_boards: usize = long.iter().map(|file| file.boards().len()).sum();
    let mut joined: [Vec<_>; JOINED_FILES] = Default::default();
    let mut boards_before = 0;
    for file in long {
        let length = file.boards().len();
        let middle = boards_before + length / 2;
        joined[JOINED_FILES * middle / all_boards].push(file);
        boards_before += length;
    }
    let joined = joined.into_iter().filter(|group| !group.is_empty());
    short.into_iter().map(|file| vec![file]).chain(joined).collect()
}
