//! Who handed in which files.

use std::io::{Cursor, Write};
use std::path::Path;

use firenet_classroom::error::DownloadError;
use firenet_classroom::roster::{Roster, Student};
use firenet_classroom::work::Work;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

type File<'a> = (&'a str, &'a [u8]);

/// Small files are stored as they are, so that a test can damage one.
fn zipped(files: &[File<'_>]) -> Vec<u8> {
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

fn is_source(path: &Path) -> bool {
    path.extension().is_some_and(|extension| ["c", "java", "py"].iter().any(|it| extension == *it))
}

fn open(download: &[u8]) -> Result<Roster, DownloadError> {
    let file = tempfile::NamedTempFile::with_suffix(".zip").unwrap();
    std::fs::write(&file, download).unwrap();
    Roster::open(file.path(), &[], &is_source)
}

/// A line for each student: the row's name, and then their files or why those cannot be had.
fn handed_in(download: &[u8]) -> Vec<String> {
    let roster = open(download).unwrap();
    let line = |student: &Student| {
        let late = if student.identity.is_late { " (late)" } else { "" };
        let files =
            roster.work_of(student, &is_source).map_or_else(|error| error.to_string(), names_in);
        format!("{}{late}: {files}", student.submission.display())
    };
    roster.students.iter().map(line).collect()
}

fn names_in(work: Work) -> String {
    let entries = walkdir::WalkDir::new(&work.path).sort_by_file_name().into_iter().flatten();
    let files = entries.filter(|entry| entry.file_type().is_file() && entry.depth() > 0);
    let name = |file: walkdir::DirEntry| {
        file.path().strip_prefix(&work.path).unwrap().display().to_string()
    };
    Vec::from_iter(files.map(name)).join(", ").replace('\\', "/")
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
        ("jo_10_112_own-1.h", b""),
        ("jo_10_113_a-1.c", b"#include \"own-1.h\""),
    ]));
    let expected = [
        "ann_1: fire.c, report.pdf",
        "bo_2 (late): a.c",
        "cy_3: Helper.java, Main.java",
        "di_4 (late): gen.py, work.zip/src/a.c",
        "ed_5: cannot unpack work.zip: invalid Zip archive: Could not find EOCD",
        "fay_6: text.html",
        "gus_7: part-1.c, part-2.c",
        "hal_8: cannot unpack hal_8_109_a.c: Invalid checksum",
        "jo_10: a.c, own-1.h",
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
        ("Di_4_assignsubmission_file/a.zip", &zipped(&[("../../../a.c", b"")])),
        ("Ed_5_assignsubmission_file/a.zip", &damaged(zipped(&[("a.c", TO_BE_DAMAGED)]))),
        ("Fay_6_assignsubmission_onlinetext_onlinetext.html", b"Sorry"),
    ]);
    let expected = [
        "Ann Ås_1: a.c, onlinetext.html",
        "Bo_B_2: a.c",
        "Cy_3: a.c, own.h",
        "Di_4: a.zip/a.c",
        "Ed_5: cannot unpack a.c: Invalid checksum",
        "Fay_6: onlinetext.html",
    ];
    assert_eq!(handed_in(&download), expected);
}

#[test]
fn labels_give_one_row_a_student_and_other_names_do_not() {
    let labelled = zipped(&[
        ("hw/LATE_anon_aB3x9_7_essay.pdf", b""),
        ("hw/late_12_8_a_b.pdf", b""),
        ("hw/late_12_text.html", b""),
    ]);
    assert_eq!(
        handed_in(&labelled),
        ["anon_aB3x9 (late): essay.pdf", "late_12: a_b.pdf, text.html"]
    );
    let others = zipped(&[
        ("hw_2026_1_ann.txt", b""),
        ("hw_2026_1_bo.txt", b""),
        ("cy/a.c", b""),
        ("cy.pdf", b""),
    ]);
    assert_eq!(handed_in(&others), ["cy: a.c", "hw_2026_1_ann.txt: ", "hw_2026_1_bo.txt: "]);
}

#[test]
fn an_archive_stays_in_its_folder_and_within_its_limits() {
    let home = tempfile::tempdir().unwrap();
    let outside = home.path().join("outside.txt");
    let beside = format!("../{}/outside.txt", home.path().file_name().unwrap().display());
    let backslashes = beside.replace('/', "\\");
    let roster =
        open(&zipped(&[(&beside, b""), (&backslashes, b""), (outside.to_str().unwrap(), b"")]))
            .unwrap();
    assert!(!roster.students.is_empty() && !outside.exists());
    let unpacked = roster.paths();
    drop(roster);
    assert!(unpacked.iter().all(|path| !path.exists()));

    let mut too_large = zipped(&[("a.c", b"")]);
    // The size that the archive's directory states, at 24 bytes into its entry.
    let entry = too_large.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    too_large[entry + 24..][..4].copy_from_slice(&(3_u32 << 30).to_le_bytes());
    assert!(matches!(open(&too_large), Err(DownloadError::TooLarge { .. })));
    assert!(handed_in(&zipped(&[("large.zip", &too_large)]))[0].contains("large.zip is too large"));
    assert!(matches!(open(b"no archive"), Err(DownloadError::CannotUnpack { .. })));
}
