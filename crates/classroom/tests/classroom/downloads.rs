//! Who handed in which files.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use firenet_classroom::download::Download;
use firenet_classroom::entry::Unread;
use firenet_classroom::error::DownloadError;
use firenet_classroom::kinds::Kinds;
use firenet_classroom::layout::Layout;
use firenet_classroom::readings::the_only_reading;
use firenet_classroom::roster::{Roster, Student};
use firenet_classroom::work::Work;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

type File<'a> = (&'a str, &'a [u8]);

/// Small files are stored as they are, so that a test can damage one.
pub fn zipped(files: &[File<'_>]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        let is_small = bytes.len() < 100;
        let method = if is_small { CompressionMethod::Stored } else { CompressionMethod::Deflated };
        zip.start_file(*name, SimpleFileOptions::default().compression_method(method)).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

const TO_BE_DAMAGED: &[u8] = b"int main() { /* whole */ }";

fn damaged(mut archive: Vec<u8>) -> Vec<u8> {
    let at = archive.windows(5).position(|bytes| bytes == b"whole").unwrap();
    archive[at] = b'W';
    archive
}

fn tarred(files: &[File<'_>]) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for (name, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        tar.append_data(&mut header, name, *bytes).unwrap();
    }
    tar.into_inner().unwrap()
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
    gzip.write_all(bytes).unwrap();
    gzip.finish().unwrap()
}

/// Every source in C is a program.
pub struct Simple;

impl Kinds for Simple {
    fn is_code(&self, name: &Path) -> bool {
        name.extension().is_some_and(|own| ["c", "h", "java", "py"].iter().any(|it| own == *it))
    }

    fn is_skipped(&self, name: &str, holds: &dyn Fn(&str) -> bool) -> bool {
        name.starts_with('.') || holds("pyvenv.cfg")
    }

    fn is_handed_out(&self, file: &Path) -> bool {
        std::fs::read(file).unwrap() == b"handed out"
    }

    fn programs_in(&self, folder: &Path) -> Option<Vec<PathBuf>> {
        let programs = files_in(folder).into_iter().filter(|name| name.ends_with(".c"));
        Some(programs.map(PathBuf::from).collect())
    }
}

fn try_open(archive: &[u8]) -> Result<Download, DownloadError> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("class.zip"), archive).unwrap();
    Download::open(&folder.path().join("class.zip"), &[], &Simple)
}

pub fn of_names(names: &[&str]) -> Download {
    try_open(&zipped(&Vec::from_iter(names.iter().map(|name| (*name, name.as_bytes()))))).unwrap()
}

/// A line for each student: the row's name, their files, and those that were not read. Then a line for
/// each file that is not used.
fn described(download: &Download, roster: &Roster<'_>) -> Vec<String> {
    let of_students = roster.students.iter().flat_map(|it| &it.files).map(|it| &it.entry.name);
    let mut placed: Vec<_> =
        of_students.chain(roster.not_used.iter().map(|it| &it.entry.name)).collect();
    placed.sort();
    assert_eq!(placed, Vec::from_iter(download.entries.iter().map(|it| &it.name)));

    let line = |student: &Student<'_>| {
        let late = if student.identity.is_late { " (late)" } else { "" };
        let files = Work::of(student, &Simple).map_or_else(|error| error.to_string(), names_in);
        format!("{}{late}: {files}", student.submission)
    };
    let not_used = roster.not_used.iter().map(|it| format!("{:?} {}", it.why, it.entry.name));
    roster.students.iter().map(line).chain(not_used).collect()
}

/// Or the layouts between which the teacher must choose.
fn without_from(download: &Download) -> Vec<String> {
    match the_only_reading(download, None, &Simple) {
        Ok(roster) => described(download, &roster),
        Err(all) => {
            all.iter().map(|it| format!("{}? {}", it.layout.name, it.students.len())).collect()
        }
    }
}

fn from(layout: &str, download: &Download) -> Vec<String> {
    described(download, &Roster::new(download, Layout::parse(layout).unwrap(), None))
}

fn handed_in(archive: &[u8]) -> Vec<String> {
    without_from(&try_open(archive).unwrap())
}

fn files_in(folder: &Path) -> Vec<String> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    let files = entries.filter(|entry| entry.file_type().is_file() && entry.depth() > 0);
    let name = |file: walkdir::DirEntry| {
        file.path().strip_prefix(folder).unwrap().display().to_string().replace('\\', "/")
    };
    files.map(name).collect()
}

fn names_in(work: Work) -> String {
    let mut names = files_in(&work.path);
    let unread = work.unread.iter().filter(|file| file.why != Unread::NotSource);
    names.extend(unread.map(|file| format!("[{}: {}]", file.name, file.why)));
    names.join(", ")
}

#[test]
fn from_canvas() {
    let download = damaged(zipped(&[
        ("ann_1_101_fire.c", b""),
        ("ann_1_102_report.pdf", b"%PDF\0"),
        ("bo_LATE_2_103_a.c", b""),
        ("cy_3_104_Main-1.java", b""),
        ("cy_3_105_Helper.java", b""),
        ("di_late_4_106_work.zip", &zipped(&[("src/a.c", b"a"), ("gen.py", b"the same")])),
        ("di_late_4_114_gen.py", b"the same"),
        ("ed_5_107_work.zip", b"PK, and no more"),
        ("fay_6_text.html", b"<p>Sorry</p>"),
        ("gus_7_108_part-1.c", b""),
        ("gus_7_115_part-2.c", b""),
        ("hal_8_109_a.c", TO_BE_DAMAGED),
        ("red_team_LATE_11_116_2026_1_a.c", b""),
        ("jo_10_112_own-1.h", b""),
        ("jo_10_113_a-1.c", b"#include \"own-1.h\""),
    ]));
    let expected = [
        "ann_1: fire.c, report.pdf",
        "bo_2 (late): a.c",
        "cy_3: Helper.java, Main.java",
        "di_4 (late): work.zip/gen.py, work.zip/src/a.c",
        "ed_5: [work.zip: cannot be opened: invalid Zip archive: Could not find EOCD]",
        "fay_6: fay_6_text.html",
        "gus_7: part-1.c, part-2.c",
        "hal_8: [a.c: cannot be opened: Invalid checksum]",
        "jo_10: a.c, own-1.h",
        "red_team_11 (late): 2026_1_a.c",
    ];
    assert_eq!(handed_in(&download), expected);
}

#[test]
fn from_moodle() {
    let download = zipped(&[
        ("Ann Ås_1_assignsubmission_file/a.c", b""),
        ("Ann Ås_1_assignsubmission_onlinetext/onlinetext.html", b"Done"),
        ("Bo_B_2_assignsubmission_file_/a.c", b""),
        ("Cy_3_assignsubmission_file_a.c", b""),
        ("Cy_3_assignsubmission_file_own.h", b""),
        ("Default group_assignsubmission_file/a.c", b""),
        ("Di_4_assignsubmission_file/a.zip", &zipped(&[("../../../a.c", b"")])),
        ("Ed_5_assignsubmission_file/a.zip", &damaged(zipped(&[("a.c", TO_BE_DAMAGED)]))),
        ("Fay_6_assignsubmission_onlinetext_onlinetext.html", b"Sorry"),
    ]);
    let expected = [
        "Ann Ås_1: a.c, onlinetext.html",
        "Bo_B_2: a.c",
        "Cy_3: a.c, own.h",
        "Default group: a.c",
        "Di_4: a.zip/a.c",
        "Ed_5: [a.zip/a.c: cannot be opened: Invalid checksum]",
        "Fay_6: onlinetext.html",
    ];
    assert_eq!(handed_in(&download), expected);
}

#[test]
fn a_layout_is_taken_only_if_no_other_could_be_meant() {
    let cases: [(&[&str], &[&str]); 16] = [
        (
            &["hw/LATE_anon_aB3x9_7_a.c", "hw/anon_Zz3x9_8_a.c", "hw/notes.txt"],
            &["anon_aB3x9 (late): a.c", "anon_Zz3x9: a.c", "DoesNotFit hw/notes.txt"],
        ),
        (&["late_12_8_a.c", "late_12_9_a.h"], &["late_12: a.c, a.h"]),
        (&["hw_2026_1_ann.c", "hw_2026_1_bo.c"], &["canvas? 1", "folder? 2"]),
        (&["class_1_7_ann.c", "class_2_8_bo.c"], &["canvas? 2", "folder? 2"]),
        (&["ann_2026_3_a.c", "bo_2026_3_a.c"], &["canvas? 2", "folder? 2"]),
        (&["ann_1_7_a.c", "bo_2_8_a.c", "cy.rar"], &["canvas? 2", "folder? 3"]),
        (
            &["ann_1_7_a.c", "Bo_2_assignsubmission_file/a.c"],
            &["canvas? 1", "moodle? 1", "folder? 2"],
        ),
        (&["ann/a.c", "ann/a.h"], &["ann: a.c, a.h"]),
        (&["hw/1/ann.c", "hw/1/bo.c", "notes.txt"], &["folder? 2", "*/*/{student}? 2"]),
        (&["A/ann/a.c", "A/bo/a.c", "B/cy/a.c", "B/di/a.c"], &["folder? 2", "*/{student}? 4"]),
        (&["hw/ann/a.c", "hw/bo/a.rar", "solution.c"], &["folder? 2", "*/{student}? 2"]),
        (&["ann/a.c", "ann/old/a.c", "bo.c"], &["ann: a.c, old/a.c", "bo.c: "]),
        (
            &["Net_ann_attempt_2026-03-01-10-00-00.txt"],
            &["ann: Net_ann_attempt_2026-03-01-10-00-00.txt"],
        ),
        (&["class/ann/a.c", "class/bo/a.c"], &["ann: a.c", "bo: a.c"]),
        (&["cy/a.c", "cy.pdf", "di.pdf"], &["cy: a.c", "di.pdf: ", "Document cy.pdf"]),
        (&["._ann.c", "ann.c", "bo/.git/a"], &["ann.c: ", "bo: ", "Skipped ._ann.c"]),
    ];
    for (names, expected) in cases {
        assert_eq!(without_from(&of_names(names)), expected, "{names:?}");
    }
    let inner = zipped(&[("ann_1_7_a.c", b"a"), ("bo_2_8_a.c", b"b")]);
    assert_eq!(handed_in(&zipped(&[("submissions.zip", &inner)])), ["folder? 1"]);
}

#[test]
fn a_folder_around_one_students_files_leaves_a_doubt_only_if_no_system_has_marked_them() {
    let moodle = of_names(&["Lab 1/Ann_101_assignsubmission_file/a.c"]);
    assert_eq!(without_from(&moodle), ["Ann_101: a.c"]);
    assert_eq!(without_from(&of_names(&["ann/lab_1_2_a.c"])), ["canvas? 1", "folder? 1"]);
}

#[test]
fn a_teachers_own_pattern() {
    let labs = of_names(&["lab (3)_7_a.c", "lab (3)_7_a_b.h", "lab (3)_LATE_8_a.c", "lab 3_9_a.c"]);
    let expected = ["7: a.c, a_b.h", "8 (late): a.c", "DoesNotFit lab 3_9_a.c"];
    assert_eq!(from("lab (3)_{late}{id}_{file}", &labs), expected);
    let sections = of_names(&["A/ann/src/a.c", "B/bo/a.c"]);
    assert_eq!(from("*/{student}/", &sections), ["ann: src/a.c", "bo: a.c"]);
    assert_eq!(
        from("x{student}x{file}", &of_names(&["x..x..", "x..xa.c"]))[0],
        "..: a.c, [..: cannot be opened: no file can have that name here]"
    );
    for wrong in ["", "canvass", "{file}", "{student}{student}", "{name}_{id}"] {
        assert!(Layout::parse(wrong).is_err(), "{wrong}");
    }
}

#[test]
fn the_last_attempt_counts_where_the_names_tell_which_it_is() {
    let last_of = |layout, name: &dyn Fn(&str) -> String, attempts: [&str; 2]| {
        let names = attempts.map(name);
        let download = of_names(&[&(names[0].clone() + "/0.c"), &(names[1].clone() + "/1.c")]);
        from(layout, &download)[0].split([':', ',']).nth(1).unwrap().trim().to_owned()
    };
    let unknown = "the names of its attempts do not tell which is the last";
    let own = |attempts| last_of("{student}/{attempt}", &|it| format!("ann/{it}"), attempts);
    assert_eq!(own(["v9", "v10"]), "1.c");
    for attempts in [["v1", "final"], ["1", "01"], ["Feb 28", "Mar 1"]] {
        assert_eq!(own(attempts), unknown);
    }
    let brightspace = |times| last_of("brightspace", &|it| format!("1-2 - A B-C - {it}"), times);
    for times in [
        ["Dec 31, 2025 1159 PM", "Jan 1, 2026 1201 AM"],
        ["Mar 1, 2026 1230 AM", "Mar 1, 2026 100 AM"],
        ["Mar 1, 2026 1230 PM", "Mar 1, 2026 100 PM"],
        ["Mar 9, 2026 900 PM", "Mar 10, 2026 900 AM"],
    ] {
        assert_eq!(brightspace(times), "1.c", "{times:?}");
    }
    assert_eq!(brightspace(["1 mars 2026 0900", "2 mars 2026 0800"]), unknown);
}

#[test]
fn blackboard_keeps_students_apart_whatever_their_names() {
    let name = |user| format!("HW_1_{user}_attempt_2026-03-01-10-00-00_a.c");
    let download = of_names(&[&name("a_lee"), &name("b_lee")]);
    assert_eq!(without_from(&download), ["1_a_lee: a.c", "1_b_lee: a.c"]);
}

#[test]
fn every_kind_of_tarball_is_opened_and_archives_inside_archives() {
    let tar = tarred(&[("./hw/a.c", b"a"), ("hw/env/pyvenv.cfg", b""), ("hw/env/b.py", b"")]);
    let mut bzip2 = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    bzip2.write_all(&tar).unwrap();
    let nested =
        |depth| (1..depth).fold(zipped(&[("a.c", b"")]), |it, _| zipped(&[("z.zip", &it)]));
    let download = zipped(&[
        ("1/a.tar", &tar),
        ("2/a.tar-1.gz", &gzipped(&tar)),
        ("3/a.tar.bz2", &bzip2.finish().unwrap()),
        ("4/a.tar.xz", include_bytes!("hw.tar.xz")),
        ("5/z.zip", &nested(4)),
        ("6/z.zip", &nested(5)),
        ("7/a.tgz", &damaged(gzipped(&tarred(&[("a.c", TO_BE_DAMAGED)])))),
        ("8/a.zip", &zipped(&[("src\\a.c", b"")])),
        ("8/tests.zip", b"handed out"),
    ]);
    let opened =
        |archive| format!("{archive}/hw/a.c, [{archive}/hw/env/: hidden, or left by a tool]");
    let expected = [
        format!("1: {}", opened("a.tar")),
        format!("2: {}", opened("a.tar-1.gz")),
        format!("3: {}", opened("a.tar.bz2")),
        "4: a.tar.xz/hw/a.c".into(),
        "5: z.zip/z.zip/z.zip/z.zip/a.c".into(),
        "6: [z.zip/z.zip/z.zip/z.zip/z.zip: inside more than 4 archives]".into(),
        "7: [a.tgz: cannot be opened: corrupt gzip stream does not have a matching checksum]"
            .into(),
        "8: a.zip/src/a.c, tests.zip".into(),
    ];
    assert_eq!(handed_in(&download), expected);
    assert_eq!(handed_in(&gzipped(&tarred(&[("ann/a.c", b"")]))), ["ann: a.c"]);
}

#[test]
fn a_tarballs_own_header_is_passed_over_but_may_not_be_of_any_length() {
    let with_a_header = |length: usize| {
        let mut tar = tar::Builder::new(Vec::new());
        let mut header = tar::Header::new_ustar();
        header.set_entry_type(tar::EntryType::XGlobalHeader);
        header.set_size(length as u64);
        tar.append_data(&mut header, "pax_global_header", &vec![0; length][..]).unwrap();
        [&tar.get_ref()[..], &tarred(&[("ann/a.c", b"")])].concat()
    };
    assert_eq!(handed_in(&with_a_header(52)), ["ann: a.c"]);
    assert!(matches!(try_open(&with_a_header(2 << 20)), Err(DownloadError::Archive { .. })));
}

#[test]
fn a_second_copy_goes_only_if_it_adds_nothing() {
    let both = zipped(&[("a.c", b"a"), ("b.c", b"b")]);
    let download = zipped(&[
        ("1/a.c", b"a"),
        ("1/hw.zip", &both),
        ("2/a.c", b"a"),
        ("2/c.c", b"c"),
        ("2/hw.zip", &both),
        ("3/a.tar", &tarred(&[("a.c", b"a"), ("a.c", b"a"), ("b.c", b"b"), ("b.c", b"B")])),
    ]);
    let expected = [
        "1: hw.zip/a.c, hw.zip/b.c",
        "2: a.c, c.c, hw.zip/a.c, hw.zip/b.c",
        "3: a.tar/a.c, [a.tar/b.c: handed in twice under one name, with different contents]",
    ];
    assert_eq!(handed_in(&download), expected);
}

/// The size that the archive's directory states for its first member, at 24 bytes into its entry.
fn stating(mib: u32, mut archive: Vec<u8>) -> Vec<u8> {
    let entry = archive.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    archive[entry + 24..][..4].copy_from_slice(&(mib << 20).to_le_bytes());
    archive
}

#[test]
fn an_archive_stays_in_its_folder_and_within_its_limits() {
    let home = tempfile::TempDir::with_prefix("home").unwrap();
    let outside = home.path().join("outside.txt");
    let beside = format!("../../{}/outside.txt", home.path().file_name().unwrap().display());
    let download = of_names(&[&beside, &beside.replace('/', "\\"), outside.to_str().unwrap()]);
    assert!(!from("folder", &download).is_empty() && !outside.exists());
    let unpacked: Vec<_> = download.entries.iter().flat_map(|it| it.content.clone()).collect();
    drop(download);
    assert!(!unpacked.is_empty() && unpacked.iter().all(|path| !path.exists()));

    let large = |mib| stating(mib, zipped(&[("a.c", b"")]));
    assert!(matches!(
        try_open(&large(2049)),
        Err(DownloadError::Archive { why: Unread::TooLarge { .. }, .. })
    ));
    assert!(matches!(try_open(b"no archive"), Err(DownloadError::Archive { .. })));
    let download = zipped(&[
        ("1/a.zip", &large(200)),
        ("1/b.zip", &large(57)),
        ("2/a.zip", &stating(300, zipped(&[(".git/pack", b""), ("a.c", b"")]))),
    ]);
    let expected = [
        "1: [b.zip: too large: archives may unpack to 256 MiB and 20000 files], \
         [a.zip/a.c: cannot be opened: it has another length than the archive says]",
        "2: a.zip/a.c",
    ];
    assert_eq!(handed_in(&download), expected);
}
