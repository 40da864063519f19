//! Hundreds of made-up faults, each of which shows only on some boards of some files. The plan must
//! have a file that shows every one.

use std::ops::RangeInclusive;

use firenet_board::generate::Generator;
use firenet_board::{Board, Cell};
use firenet_parser::Format;
use firenet_problem::mistakes::{Crossings, Orientation};
use firenet_problem::size::Size;

use crate::plan::{opening_files, sweep_files};

/// Makes up faults for one format, and holds each against some files.
struct Checker<'a> {
    format: &'static Format,
    files: Vec<Vec<Board>>,
    random: &'a mut Generator,
    faults_caught: usize,
}

fn cells(board: &Board) -> usize {
    Size::of(board).cells()
}

impl Checker<'_> {
    fn catches_file(&mut self, fault: &str, shows: impl Fn(&[Board]) -> bool) {
        let is_caught = self.files.iter().any(|file| shows(file));
        assert!(
            is_caught,
            "in {}, a program that is wrong on {fault} is accepted",
            self.format.name
        );
        self.faults_caught += 1;
    }

    fn catches_board(&mut self, fault: &str, shows: impl Fn(&Board) -> bool) {
        self.catches_file(fault, |file| file.iter().any(&shows));
    }

    /// Three faults: one shows only at the start of a file, one at its end, and one in between.
    fn catches_succession(&mut self, fault: &str, length: usize, shows: impl Fn(&[Board]) -> bool) {
        self.catches_file(&format!("{fault}, first"), |file| {
            file.windows(length).next().is_some_and(&shows)
        });
        self.catches_file(&format!("{fault}, last"), |file| {
            file.windows(length).last().is_some_and(&shows)
        });
        self.catches_file(&format!("{fault}, inner"), |file| {
            file.len() > 2 && file[1..file.len() - 1].windows(length).any(&shows)
        });
    }

    fn faults_of_size(&mut self) {
        let Format { largest_side: most, square, .. } = *self.format;
        for _ in 0..if most == 4 { 3 } else { 15 } {
            let rows = self.random.between(1, most);
            let cols = if square { rows } else { self.random.between(1, most) };
            // Above 50 a side there are too many sizes, so a fault there spans a band of them.
            let slack = if rows.max(cols) > 50 && !square { most / 10 } else { 0 };
            self.catches_board(&format!("{rows} × {cols}, give or take {slack}"), |board| {
                board.rows().abs_diff(rows) <= slack && board.cols().abs_diff(cols) <= slack
            });
            let thin = self.random.between(1, 3);
            let long = self.random.between(1, most);
            for size in [Size::new(thin, long), Size::new(long, thin), Size::square(long)] {
                if size.is_square() || !square {
                    self.catches_board(&format!("{size:?}"), |board| Size::of(board) == size);
                }
            }
        }
        let largest = Size::square(most);
        self.catches_board("the most edges", |board| board.count(Cell::Open) == largest.cells());
        self.catches_board("the most runs", |board| {
            Size::of(board) == largest
                && Crossings::of(board).row_runs == largest.cells().div_ceil(2)
        });
    }

    /// Each shows on the largest boards of two kinds of cell, if there are from some number of the
    /// one kind to `spread` times as many.
    fn faults_of_density(&mut self, spread: usize) {
        let most_cells = self.format.largest_side.pow(2);
        for &closed in &self.format.cells()[1..] {
            for [rare, usual] in [[closed, Cell::Open], [Cell::Open, closed]] {
                self.catches_mixture(rare, usual, 1..=1);
                for power in 0..(most_cells / 2 / spread).ilog2() {
                    let least = self.random.between(1 << power, (2 << power) - 1);
                    self.catches_mixture(rare, usual, least..=least * spread);
                }
            }
        }
    }

    fn catches_mixture(&mut self, rare: Cell, usual: Cell, counts: RangeInclusive<usize>) {
        let most_cells = self.format.largest_side.pow(2);
        self.catches_board(&format!("{counts:?} {rare:?} among {usual:?}"), |board| {
            cells(board) == most_cells
                && counts.contains(&board.count(rare))
                && board.count(rare) + board.count(usual) == most_cells
        });
    }

    fn faults_after_other_sizes(&mut self) {
        let most = self.format.largest_side;
        let classes = match most {
            4 => vec![1..=1, 4..=4, 9..=9, 16..=16],
            _ => vec![1..=1, 2..=16, most * most..=most * most],
        };
        for length in [2, 3].repeat(if most == 4 { 25 } else { 6 }) {
            let mut random_class = || &classes[self.random.between(0, classes.len() - 1)];
            let wanted: Vec<_> = (0..length).map(|_| random_class()).collect();
            self.catches_succession(&format!("cells {wanted:?}"), length, |boards| {
                boards.iter().zip(&wanted).all(|(board, class)| class.contains(&cells(board)))
            });
        }
    }

    fn faults_after_related_boards(&mut self) {
        let is_all = |board: &Board, kind| cells(board) > 1 && board.count(kind) == cells(board);
        for [first, second] in [[Cell::Open, Cell::Wall], [Cell::Wall, Cell::Open]] {
            self.catches_succession(&format!("{first:?} then {second:?}"), 2, |pair| {
                is_all(&pair[0], first) && is_all(&pair[1], second)
            });
        }
        let most = self.format.largest_side;
        self.catches_succession("a repeat", 2, |pair| pair[0] == pair[1] && pair[0].rows() == most);
        for turn in [Orientation::MIRRORED, Orientation::UPSIDE_DOWN, Orientation::TRANSPOSED] {
            self.catches_succession(&format!("{turn:?}"), 2, |pair| {
                pair[0] != pair[1] && pair[0].rows() == most && turn.turn(&pair[0]) == pair[1]
            });
        }
    }

    fn faults_of_totals(&mut self) {
        let most_boards = self.format.most_boards().min(4096);
        let most_cells = most_boards * self.format.largest_side.pow(2);
        for _ in 0..8 {
            let length = self.random.between(1, most_boards.min(24));
            self.catches_file(&format!("a file of {length}"), |file| file.len() == length);
            let index = self.random.between(0, most_boards - 1);
            self.catches_file(&format!("index {index}"), |file| file.len() > index);
            let total = self.random.between(1, most_cells.min(50_000));
            self.catches_file(&format!("{total} cells in all"), |file| {
                file.iter().map(cells).sum::<usize>() >= total
            });
        }
        if most_boards < 4096 {
            self.catches_file("the fullest file", |file| {
                file.iter().map(|board| board.count(Cell::Open)).sum::<usize>() == most_cells
            });
        }
    }
}

#[test]
fn the_plan_catches_hundreds_of_faulty_programs() {
    let mut random = Generator::new(12);
    let mut caught = 0;
    for name in ["firenet", "uva12668", "zoj1654", "p2825", "ceoi2002"] {
        let format = Format::named(name).unwrap();
        let files = opening_files(format).chain(sweep_files(format)).collect();
        let mut checker = Checker { format, files, random: &mut random, faults_caught: 0 };
        checker.faults_of_size();
        checker.faults_of_density(2);
        if format.most_boards() > 1 {
            checker.faults_after_other_sizes();
            checker.faults_after_related_boards();
            checker.faults_of_totals();
        }
        caught += checker.faults_caught;
    }
    assert!(caught > 500, "{caught}");
}

#[test]
fn the_opening_has_every_density_on_a_coarse_scale() {
    let mut random = Generator::new(13);
    for format in Format::ALL.iter().filter(|it| ![Format::FIRENET, Format::GRID].contains(it)) {
        let files = opening_files(format).collect();
        Checker { format, files, random: &mut random, faults_caught: 0 }.faults_of_density(4);
    }
}
