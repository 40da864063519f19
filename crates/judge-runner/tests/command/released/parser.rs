//! Every documented item of `firenet-parser`, as released. Only ever add to this file.

use std::error::Error;
use std::fmt::Debug;
use std::io;
use std::time::Duration;

use firenet_board::{Board, Cell, Position, SmallBoard, TinyBoard};
use firenet_parser::{
    Answers, Chunk, Diagnostic, Excerpt, Format, Framing, Limits, ReadError, Reader, Writer,
    formats_that_read,
};

use super::{Ordinary, implement};

type Bytes = &'static [u8];
type Reads = Reader<Bytes>;
type Writes = Writer<Vec<u8>>;
type Batch = Result<Option<Vec<Chunk>>, ReadError>;

fn reader(text: &'static str, format: &str) -> Reads {
    Reader::new(text.as_bytes(), Format::named(format).unwrap())
}

#[test]
fn traits_and_signatures() {
    implement!(Format => Debug + Eq + Ordinary);
    implement!(Framing, Answers, Limits => Copy + Debug + Eq + Ordinary);
    implement!(Chunk, Excerpt, Diagnostic => Clone + Debug + Eq + Ordinary);
    implement!(Diagnostic => Error);
    implement!(ReadError => Error + From<io::Error> + From<Box<Diagnostic>> + Send + Sync + Unpin);
    implement!(Reads => Iterator<Item = Result<Board, ReadError>> + Send + Sync + Unpin);
    implement!(Writes => Ordinary);

    let _: fn(&str) -> Option<&'static Format> = Format::named;
    let _: fn(&Format, Cell) -> Option<char> = Format::symbol;
    let _: fn(&Format) -> &'static [Cell] = Format::cells;
    let _: fn(&Format) -> usize = Format::most_boards;
    let _: fn(Bytes, &'static Format) -> Reads = Reader::new;
    let _: [fn(Reads) -> Reads; 2] = [Reader::with_blockhouses, Reader::strict];
    let _: [fn(&mut Reads) -> Batch; 2] = [Reader::read_some, Reader::read_some_packed];
    let _: fn(&mut Reads) -> Result<(), ReadError> = Reader::finish;
    let _: fn(&mut Reads) -> Vec<Diagnostic> = Reader::take_notes;
    let _: fn(&Reads) -> Option<usize> = Reader::declared_boards;
    let _: fn(&mut Reads) -> &mut Bytes = Reader::source_mut;
    let _: fn(&[u8], bool, bool) -> Vec<&'static Format> = formats_that_read;
    let _: fn(Vec<u8>, &'static Format, usize) -> io::Result<Writes> = Writer::new;
    let _: fn(&mut Writes, &Board, &[Position]) -> io::Result<()> = Writer::board;
    let _: fn(&mut Writes) -> &mut Vec<u8> = Writer::sink_mut;
    let _: fn(Writes) -> io::Result<Vec<u8>> = Writer::finish;
}

#[test]
fn formats() {
    use Answers::{CaseAndCount, Count, Placement};
    use Framing::{BlankLines, Counted, Single, UntilEnd, UntilZero};
    let all: &'static [Format] = Format::ALL;
    for (name, framing, square, spaced, answers, symbols) in [
        ("firenet", UntilZero, true, false, Count, ".X"),
        ("uva12668", UntilEnd, true, false, Count, ".X"),
        ("boj9525", Single, true, false, Count, ".X"),
        ("zoj1654", Counted(11_usize), false, false, CaseAndCount, "o#*"),
        ("hdu5093", Counted(11), false, false, Count, "*#o"),
        ("poj2226", Single, false, false, Count, "*."),
        ("abc274g", Single, false, false, Count, ".#"),
        ("p2825", Single, false, false, Count, "*#x"),
        ("boj1760", Single, false, true, Count, "021"),
        ("ceoi2002", Single, false, true, Placement, "021"),
        ("grid", BlankLines, false, false, Count, ".X*"),
    ] {
        let format = all.iter().find(|format| format.name == name).unwrap();
        assert_eq!((format.framing, format.answers), (framing, answers), "{name}");
        assert_eq!((format.square, format.spaced), (square, spaced), "{name}");
        let spelt = format.cells().iter().filter_map(|&cell| format.symbol(cell));
        assert_eq!(spelt.collect::<String>(), symbols);
    }
    let [main, grid]: [&'static Format; 2] = [Format::FIRENET, Format::GRID];
    let _: (&'static str, &'static str, &'static [&'static str]) =
        (main.name, main.problem, main.aliases);
    assert_eq!((main.name, grid.name, main.largest_side), ("firenet", "grid", 4_usize));
    assert_eq!(Format::named("HDU1045"), Some(main));
    assert_eq!(Format::named("poj2226").unwrap().most_boards(), 1);
    let Limits { native, java, stated, .. } = main.limits;
    let _: ([(Duration, u64); 2], bool) = ([native, java], stated);
    assert!(formats_that_read(b"1 2\n*.\n", true, false).iter().any(|it| it.name == "poj2226"));
}

#[test]
fn iterating_and_then_finishing() {
    let mut boards = reader("1\n1 2\no#\nthe end\n", "zoj1654");
    assert_eq!(boards.by_ref().map(Result::unwrap).collect::<Vec<_>>(), [".X".parse().unwrap()]);
    assert_eq!(boards.declared_boards(), Some(1));
    boards.finish().unwrap();
    assert_eq!(boards.take_notes()[0].code, "text-after-end");

    let mut boards = reader("1\n.\n.\n", "boj9525");
    let outcome = boards.try_for_each(|board| board.map(drop)).and_then(|()| boards.finish());
    assert!(matches!(outcome, Err(ReadError::Malformed(fault)) if fault.code == "row-extra"));

    let mut boards = reader("1\n.\n", "firenet").strict();
    assert_eq!(boards.by_ref().count(), 1);
    boards.finish().unwrap();
    assert_eq!(boards.take_notes()[0].code, "no-terminator");
}

#[test]
fn chunks() {
    let mut drawn = reader("// a remark\n2\n.O\nX.\n0\n", "firenet").with_blockhouses();
    let chunks: Vec<_> = std::iter::from_fn(|| drawn.read_some().unwrap()).flatten().collect();
    assert_eq!(chunks, [Chunk::Board(".. X.".parse().unwrap(), vec![Position::new(0, 1)])]);

    let mut packed = reader("1\n.\n1\nX\n1\n.\n0\n", "firenet");
    let chunks = std::iter::from_fn(|| packed.read_some_packed().unwrap()).flatten();
    // Users match this without a wildcard, so it can gain no variant.
    let boards = chunks.map(|chunk| match chunk {
        Chunk::Board(_, _) => 1,
        Chunk::Tiny(boards) => Vec::<TinyBoard>::len(&boards),
        Chunk::Small(boards) => Vec::<SmallBoard>::len(&boards),
    });
    assert_eq!(boards.sum::<usize>(), 3);
}

#[test]
fn faults() {
    let Some(Err(ReadError::Malformed(fault))) = reader("2\n..\n.X.\n", "firenet").next() else {
        panic!("the row is too long");
    };
    let Diagnostic { code, message, line, column, board, excerpt, label, help, .. } = *fault;
    let Excerpt { before, after, .. } = excerpt;
    let _: (&'static str, [&String; 4], Option<String>) =
        (code, [&message, &label, &before, &after], help);
    assert_eq!((code, line, column, board), ("row-too-long", 3_u64, 3_usize, 1_u64));
    assert_eq!([before, after], [".X", "."]);
    assert!(matches!(io::Error::other("no disk").into(), ReadError::Io(_)));
}

#[test]
fn writing() {
    let (format, board) = (Format::named("hdu5093").unwrap(), ".X*".parse().unwrap());
    let mut writer = Writer::new(Vec::new(), format, 1).unwrap();
    writer.board(&board, &[Position::new(0, 0)]).unwrap();
    writer.sink_mut().extend(b"// a remark\n");
    assert_eq!(writer.finish().unwrap(), b"1\n1 3\nO#o\n// a remark\n");

    // Only a format that announces the number of boards uses it.
    let mut writer = Writer::new(Vec::new(), Format::FIRENET, 0).unwrap();
    assert_eq!(writer.board(&board, &[]).unwrap_err().kind(), io::ErrorKind::InvalidInput);
    writer.board(&".".parse().unwrap(), &[]).unwrap();
    assert_eq!(writer.finish().unwrap(), b"1\n.\n0\n");

    let mut text = Vec::new();
    for format in ["firenet", "zoj1654", "ceoi2002"].map(|name| Format::named(name).unwrap()) {
        let written: io::Result<()> =
            format.write_answer(&mut text, 7_u64, 1_usize, &[Position::new(0, 2)]);
        written.unwrap();
    }
    assert_eq!(text, b"1\nCase :7\n1\n1\n1 3\n");
}

#[test]
fn limits_by_language_and_by_judge() {
    let _: fn(&Format, &str) -> Limits = Format::limits_as;
    let Limits { python, time_from, memory_from, .. } = Format::named("boj1760").unwrap().limits;
    let sources: [Option<&'static str>; 2] = [time_from, memory_from];
    assert_eq!(python, (Duration::from_secs(8), 288_u64));
    assert_eq!(sources, [Some("BOJ 1760"); 2]);
    assert_eq!(Format::FIRENET.limits_as("zoj1002").native, (Duration::from_secs(2), 64));
}

#[test]
fn notes_are_counted() {
    let mut boards = reader("1\n.\n", "firenet").strict();
    assert_eq!(boards.by_ref().count(), 1);
    boards.finish().unwrap();
    assert_eq!(boards.take_notes()[0].occurrences, 1_u64);
}
