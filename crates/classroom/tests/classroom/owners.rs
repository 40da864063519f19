//! Which of a gradebook's students each submission is by.

use firenet_classroom::gradebook::Gradebook;
use firenet_classroom::gradebook::matching::Claim;
use firenet_classroom::gradebook::matching::Owners::{
    self, Group, NotListed, OtherName, Shared, Student,
};
use firenet_classroom::layout::Layout;
use firenet_classroom::roster::Roster;

use crate::downloads::{Simple, of_names};

fn owners(layout: &str, names: &[&str], book: &[u8]) -> Result<Vec<Owners>, String> {
    let column = book.starts_with(b"Tunniste").then_some("Arvosana");
    let book = Gradebook::parse(book, column).unwrap();
    let download = of_names(names);
    let roster = Roster::new(&download, Layout::parse(layout).unwrap(), Some(&book));
    let origin = |student| roster.origin(student, "class".as_ref(), &Simple);
    let origins = Vec::from_iter(roster.students.iter().map(origin));
    let claims = Vec::from_iter(origins.iter().map(|origin| Claim { origin, decided_id: None }));
    book.owners(&claims).map_err(|error| error.to_string())
}

/// `starts` are those of the folders' names.
fn on_moodle(starts: &[&str], book: impl AsRef<[u8]>) -> Result<Vec<Owners>, String> {
    let names = Vec::from_iter(starts.iter().map(|it| format!("{it}_assignsubmission_file/a.c")));
    owners("moodle", &Vec::from_iter(names.iter().map(String::as_str)), book.as_ref())
}

#[test]
fn in_moodle_a_groups_number_is_no_students() {
    let with_groups = "Identifier,Full name,Group,Grade
Participant 1,Ann,B & Co\nParticipant 2,Bo,Team_A\nParticipant 3,Cy,Team_A\nParticipant 4,Di,C++
Participant 5,Ed,C#\n";
    let found = on_moodle(&["B  Co_2", "C++_4", "Team A_1", "Team Z_9"], with_groups).unwrap();
    assert_eq!(found, [Group(vec![0]), OtherName(3), Group(vec![1, 2]), NotListed]);

    let without = with_groups.replace("Group", "Remarks");
    assert!(on_moodle(&["Team A_1"], &without).unwrap_err().starts_with("nobody"));
    let in_finnish = "Tunniste,Nimi,Arvosana\nOsallistuja 1,Ann,1\nOsallistuja 2,Bo,\n";
    assert_eq!(on_moodle(&["Bo_2", "Team 1_1"], in_finnish).unwrap(), [Student(1), OtherName(0)]);
}

#[test]
fn a_name_agrees_however_a_download_or_a_spreadsheet_spells_it() {
    let sheet = "Identifier,Full name,Grade\nParticipant 1,Zoë O'Neil,\n";
    for folder in ["Zoë ONeil_1", "Zoe\u{308} ONeil_1", "ONEIL Zoë_1", "Team A-Zoë ONeil_1"] {
        assert_eq!(on_moodle(&[folder], sheet).unwrap(), [Student(0)], "{folder}");
        let in_an_old_encoding = encoding_rs::WINDOWS_1252.encode(sheet).0;
        assert_eq!(on_moodle(&[folder], in_an_old_encoding).unwrap(), [Student(0)], "{folder}");
    }
    assert!(on_moodle(&["ONeil_1"], sheet).is_err());
    let blind = "Identifier,Status,Grade\nParticipant 1,Submitted,\n";
    assert_eq!(on_moodle(&["Participant_1"], blind).unwrap(), [Student(0)]);
}

#[test]
fn in_canvas_a_group_is_scored_only_where_the_gradebook_has_its_members() {
    let export =
        "Student,ID,Group,Net (8)\nAnn,1,Red,\nBo,101,Team_1,\nCy,102,Team_1,\nDi,103,Red,\n";
    let names = ["ann_1_500_a.c", "team_1_101_501_a.c"];
    assert_eq!(
        owners("canvas", &names, export.as_bytes()).unwrap(),
        [Student(0), Group(vec![1, 2])]
    );

    let moved = owners("canvas", &["ann_1_500_a.c", "red_102_501_a.c"], export.as_bytes());
    assert_eq!(moved.unwrap(), [Student(0), Owners::NotInGroup(2)]);

    // The second file may be by 1 or by 101, and now nothing says which.
    let without = export.replace("Group", "Remarks");
    assert_eq!(owners("canvas", &names, without.as_bytes()).unwrap(), [Student(0)]);
    assert_eq!(owners("canvas", &["red_103_7_a.c"], without.as_bytes()).unwrap(), [Student(3)]);
}

#[test]
fn no_cell_is_filled_from_two_submissions_or_from_another_system() {
    let export = b"Student,ID,Net (8)\nAnn,1,\nBo,2,\n";
    let found = owners("{student}-{id}.c", &["ann-1.c", "bo-2.c", "cy-1.c"], export).unwrap();
    assert_eq!(found, [Shared(0), Student(1), Shared(0)]);
    assert!(on_moodle(&["Ann_1"], export).unwrap_err().starts_with("the download is from moodle"));
    assert!(owners("folder", &["1/a.c"], export).unwrap_err().starts_with("nobody"));
    assert!(owners("canvas", &["anon_aB3x9_7_a.c"], export).unwrap_err().starts_with("nobody"));
}
