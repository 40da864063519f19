//! The boards that submissions are tried on, and their order.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use firenet_board::generate::{Generator, every_board};
use firenet_board::{Axis, Board, Cell, Position};
use firenet_judge::{Measure, Orientation, Origin, PlannedFile, SmallBoards, plan, rank};
use firenet_parser::{Format, Reader, Writer};

/// A program that is wrong on the board with this index of a file, and right on all others.
type Fault = (String, Box<dyn Fn(&[Board], usize) -> bool>);

type Succession = Rc<dyn Fn(&[Board]) -> bool>;

fn boards(file: PlannedFile<'_>) -> Vec<Board> {
    file.boards().to_vec()
}

fn opening_files(format: &'static Format) -> impl Iterator<Item = Vec<Board>> {
    plan(format, None).opening.into_iter().map(boards)
}

fn sweep_files(format: &'static Format) -> impl Iterator<Item = Vec<Board>> {
    plan(format, None).sweep.map(boards)
}

fn files(format: &'static Format) -> Vec<Vec<Board>> {
    opening_files(format).chain(sweep_files(format)).collect()
}

fn size(board: &Board) -> (usize, usize) {
    (board.rows(), board.cols())
}

fn fault(name: String, strikes: impl Fn(&[Board], usize) -> bool + 'static) -> Fault {
    (name, Box::new(strikes))
}

fn faults_of_size(random: &mut Generator, format: &Format) -> Vec<Fault> {
    let (most, mut faults) = (format.largest_side, Vec::new());
    for _ in 0..if most == 4 { 3 } else { 15 } {
        let rows = random.between(1, most);
        let cols = if format.square { rows } else { random.between(1, most) };
        // Past 50 a side there are too many sizes, so a fault there spans a band of them.
        let slack = if rows.max(cols) > 50 && !format.square { most / 10 } else { 0 };
        faults.push(fault(format!("{rows} × {cols}, give or take {slack}"), move |file, at| {
            file[at].rows().abs_diff(rows) <= slack && file[at].cols().abs_diff(cols) <= slack
        }));
        let (thin, long) = (random.between(1, 3), random.between(1, most));
        let sizes = [(thin, long), (long, thin), (long, long)].into_iter();
        for wanted in sizes.filter(|(rows, cols)| rows == cols || !format.square) {
            faults.push(fault(format!("{wanted:?}"), move |file, at| size(&file[at]) == wanted));
        }
    }
    faults.push(fault("the most edges".into(), move |file, at| {
        file[at].count(Cell::Open) == most * most
    }));
    faults.push(fault("the most runs".into(), move |file, at| {
        size(&file[at]) == (most, most) && Measure::Runs.of(&file[at]) == (most * most).div_ceil(2)
    }));
    faults
}

/// Each is wrong on the largest boards of two kinds of cell, if there are from some number of the
/// one kind to `spread` times as many.
fn faults_of_density(random: &mut Generator, format: &Format, spread: usize) -> Vec<Fault> {
    let cells = format.largest_side.pow(2);
    let mut faults = Vec::new();
    for &closed in &format.cells()[1..] {
        for (rare, usual) in [(closed, Cell::Open), (Cell::Open, closed)] {
            for power in 0..(cells / 2 / spread).ilog2() {
                let least = random.between(1 << power, (2 << power) - 1);
                let counts = least..=least * spread;
                faults.push(fault(
                    format!("{counts:?} {rare:?} among {usual:?}"),
                    move |file, at| {
                        let board = &file[at];
                        board.rows() * board.cols() == cells
                            && counts.contains(&board.count(rare))
                            && board.count(rare) + board.count(usual) == cells
                    },
                ));
            }
            faults.push(fault(format!("one {rare:?} among {usual:?}"), move |file, at| {
                [rare, usual].map(|kind| file[at].count(kind)) == [1, cells - 1]
            }));
        }
    }
    faults
}

fn is_caught(strikes: &dyn Fn(&[Board], usize) -> bool, files: &[Vec<Board>]) -> bool {
    files.iter().any(|file| (0..file.len()).any(|at| strikes(file, at)))
}

/// Each succession is a fault anywhere, only at the start, only at the end, and only in between.
fn faults_of_order(random: &mut Generator, format: &Format) -> Vec<Fault> {
    let most = format.largest_side;
    let mut faults = Vec::new();
    let mut add = |name: String, length: usize, is_it: Succession| {
        for place in ["first", "last", "inner"] {
            let is_it = is_it.clone();
            faults.push(fault(format!("{name}, {place}"), move |file, at| {
                let (is_first, is_last) = (at + 1 == length, at + 1 == file.len());
                let is_there = match place {
                    "first" => is_first,
                    "last" => is_last,
                    _ => !is_first && !is_last,
                };
                at + 1 >= length && is_there && is_it(&file[at + 1 - length..=at])
            }));
        }
    };
    let classes = if most == 4 {
        vec![1..=1, 4..=4, 9..=9, 16..=16]
    } else {
        vec![1..=1, 2..=16, most * most..=most * most]
    };
    for length in [2, 3].repeat(if most == 4 { 25 } else { 6 }) {
        let cells: Vec<_> =
            (0..length).map(|_| classes[random.between(0, classes.len() - 1)].clone()).collect();
        let name = format!("cells {cells:?}");
        add(
            name,
            length,
            Rc::new(move |boards| {
                boards.iter().zip(&cells).all(|(board, cells)| cells.contains(&rank(board).0))
            }),
        );
    }
    let is_all = |board: &Board, kind| board.count(kind) == rank(board).0 && rank(board).0 > 1;
    for (first, second) in [(Cell::Open, Cell::Wall), (Cell::Wall, Cell::Open)] {
        add(
            format!("{first:?} then {second:?}"),
            2,
            Rc::new(move |pair| is_all(&pair[0], first) && is_all(&pair[1], second)),
        );
    }
    add("a repeat".into(), 2, Rc::new(move |pair| pair[0] == pair[1] && pair[0].rows() == most));
    for way in [Orientation::MIRRORED, Orientation::UPSIDE_DOWN, Orientation::TRANSPOSED] {
        add(
            format!("{way:?}"),
            2,
            Rc::new(move |pair| {
                pair[0] != pair[1] && pair[0].rows() == most && way.turn(&pair[0]) == pair[1]
            }),
        );
    }
    faults
}

fn faults_of_totals(random: &mut Generator, format: &Format) -> Vec<Fault> {
    let (boards, cells) = (format.most_boards().min(4096), format.largest_side.pow(2));
    let mut faults = Vec::new();
    for _ in 0..8 {
        let (length, index) = (random.between(1, boards.min(24)), random.between(0, boards - 1));
        faults.push(fault(format!("a file of {length}"), move |file, _| file.len() == length));
        faults.push(fault(format!("index {index}"), move |_, at| at == index));
        let total = random.between(1, (boards * cells).min(50_000));
        faults.push(fault(format!("{total} cells in all"), move |file, at| {
            at == 0 && file.iter().map(|board| rank(board).0).sum::<usize>() >= total
        }));
    }
    if boards < 4096 {
        faults.push(fault("the fullest file".into(), move |file, at| {
            at == 0
                && file.iter().map(|board| board.count(Cell::Open)).sum::<usize>() == boards * cells
        }));
    }
    faults
}

#[test]
fn the_plan_catches_hundreds_of_faulty_programs() {
    let (mut random, mut caught) = (Generator::new(12), 0);
    for name in ["firenet", "uva12668", "zoj1654", "p2825", "ceoi2002"] {
        let format = Format::named(name).unwrap();
        let (files, mut faults) = (files(format), faults_of_size(&mut random, format));
        faults.extend(faults_of_density(&mut random, format, 2));
        if format.most_boards() > 1 {
            faults.extend(faults_of_order(&mut random, format));
            faults.extend(faults_of_totals(&mut random, format));
        }
        for (fault, strikes) in faults {
            let is_caught = is_caught(&strikes, &files);
            assert!(is_caught, "in {name}, a program that is wrong on {fault} is accepted");
            caught += 1;
        }
    }
    assert!(caught > 500, "{caught}");
}

#[test]
fn the_opening_has_every_density_on_a_coarse_scale() {
    let mut random = Generator::new(13);
    for format in Format::ALL.iter().filter(|it| ![Format::FIRENET, Format::GRID].contains(it)) {
        let files: Vec<_> = opening_files(format).collect();
        for (fault, strikes) in faults_of_density(&mut random, format, 4) {
            assert!(is_caught(&strikes, &files), "{}: {fault}", format.name);
        }
    }
}

#[test]
fn the_opening_has_a_long_file_wherever_the_statement_allows_one() {
    for format in Format::ALL {
        let opening = plan(format, None).opening;
        let long = opening.iter().find(|file| file.boards().len() > 1024);
        let expected = (format.most_boards() > 1024).then_some(Origin::LongFile);
        assert_eq!(long.map(PlannedFile::origin), expected, "{}", format.name);
    }
}

#[test]
fn the_sweep_has_every_board_and_each_meets_every_smaller_one() {
    let files: Vec<_> = sweep_files(Format::FIRENET).collect();
    assert_eq!(files.iter().flatten().collect::<HashSet<_>>().len(), 2 + 16 + 512 + 65_536);
    for file in files.iter().filter(|file| file.len() == 4096) {
        assert_eq!(file.iter().filter(|board| board.rows() < 4).collect::<HashSet<_>>().len(), 530);
    }
    assert!(files.iter().any(|file| file.len() == 4096));
}

#[test]
fn the_start_of_a_sweep_has_every_band_of_sizes() {
    for format in Format::ALL.iter().filter(|format| format.most_boards() == 1) {
        let sizes: Vec<_> = sweep_files(format).take(20).map(|file| size(&file[0])).collect();
        for band in [1..=4, 5..=8, 9..=20, 21..=50, format.largest_side..=format.largest_side] {
            assert!(
                sizes.iter().any(|&(rows, cols)| band.contains(&rows.max(cols))),
                "{}: {band:?}",
                format.name
            );
        }
    }
}

#[test]
fn small_boards_with_as_many_walls_have_them_early_first() {
    for format in [Format::FIRENET, Format::named("zoj1654").unwrap()] {
        let mut expected: Vec<_> = every_board(2, 2, format.cells()).collect();
        expected.reverse();
        expected.sort_by_key(rank);
        let boards = SmallBoards::of(format).boards().filter(|it| (it.rows(), it.cols()) == (2, 2));
        assert_eq!(Vec::from_iter(boards), expected);
    }
}

#[test]
fn small_boards_are_distinct_sorted_and_as_many_as_claimed() {
    for format in
        ["firenet", "zoj1654", "poj2226", "p2825"].map(|name| Format::named(name).unwrap())
    {
        let small = SmallBoards::of(format);
        let boards: Vec<_> = small.boards().collect();
        assert!(boards.is_sorted_by_key(rank), "{}", format.name);
        assert_eq!([boards.len(), boards.iter().collect::<HashSet<_>>().len()], [small.count; 2]);
    }
}

#[test]
fn every_kind_of_file_obeys_its_statement() {
    for format in Format::ALL {
        for boards in opening_files(format).chain(sweep_files(format).take(30)) {
            let mut file = Writer::new(Vec::new(), format, boards.len()).unwrap();
            boards.iter().for_each(|board| file.board(board, &[]).unwrap());
            let file = file.finish().unwrap();
            let mut reader = Reader::new(&file[..], format).strict();
            assert_eq!(reader.by_ref().collect::<Result<Vec<_>, _>>().unwrap(), boards);
            assert_eq!(reader.take_notes(), [], "{}", format.name);
        }
    }
}

/// The usual recursion, which takes row runs in reading order.
#[derive(Default)]
struct Search {
    crossing: Vec<Vec<(usize, usize)>>,
    mates: HashMap<(usize, usize), usize>,
    seen: HashSet<(usize, usize)>,
    deepest: usize,
    longest_path: usize,
}

impl Search {
    fn on(board: &Board) -> Self {
        let mut search = Self::default();
        for (row, col) in
            (0..board.rows()).flat_map(|row| (0..board.cols()).map(move |col| (row, col)))
        {
            if let Some(down) = board.run_through(Position::new(row, col), Axis::Column) {
                search
                    .crossing
                    .extend((board.cell(row, col.wrapping_sub(1)) == Cell::Wall).then(Vec::new));
                search.crossing.last_mut().unwrap().push((down.first(), col));
            }
        }
        for run in 0..search.crossing.len() {
            search.seen.clear();
            search.augment(run, 1);
        }
        search
    }

    fn augment(&mut self, run: usize, depth: usize) -> bool {
        self.deepest = self.deepest.max(depth);
        for other in self.crossing[run].clone() {
            if self.seen.insert(other)
                && self.mates.get(&other).copied().is_none_or(|mate| self.augment(mate, depth + 1))
            {
                self.mates.insert(other, run);
                self.longest_path = self.longest_path.max(depth);
                return true;
            }
        }
        false
    }
}

#[test]
fn a_contest_file_has_a_search_through_most_runs_and_a_path_longer_than_the_side() {
    let opening = plan(Format::named("poj2226").unwrap(), None).opening;
    let contest = opening.iter().filter(|file| file.origin().decides_speed());
    let searches: Vec<_> = contest.map(|file| Search::on(&file.boards()[0])).collect();
    assert!(searches.iter().any(|search| search.deepest > 50 * 50 / 4));
    assert!(searches.iter().any(|search| search.longest_path > 50));
}
