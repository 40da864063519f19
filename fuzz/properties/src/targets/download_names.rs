//! The names of the files in a class's download.

use firenet_classroom::layout::{Identity, Layout};
use serde::{Deserialize, Serialize};

use crate::draw::text::text;
use crate::{Case, Choices};

/// A student may call a file anything, even what one of the two systems would.
#[rustfmt::skip]
const OF_A_FILE: &[&str] = &[
    "a", "Main", "é", " ", "_", "-", ".", "7", "2026", ".c", ".zip", "LATE_", "anon_", "text.html",
    "_9_assignsubmission_file_", "bob_9_99_",
];

/// Each name gives back whose file it is, and what that student called it.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DownloadNames {
    system: System,
    files: Vec<File>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum System {
    Canvas,
    Moodle,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    student: String,
    id: usize,
    is_late: bool,
    original: String,
}

impl Case for DownloadNames {
    fn draw(choices: &mut Choices<'_>) -> Self {
        let system = choices.pick(&[System::Canvas, System::Moodle]);
        let of_a_name: &[&str] = match system {
            System::Canvas => &["ann", "late", "é", "2"],
            System::Moodle => &["Ann", " ", "O'Neil", "-", "_", "é", "2"],
        };
        let mut files = Vec::new();
        for _ in 0..choices.within(1..=4) {
            files.push(File {
                student: text(choices, of_a_name, 3),
                id: choices.below(1000),
                is_late: system == System::Canvas && choices.one_in(3),
                original: choices.pick(OF_A_FILE).to_owned() + &text(choices, OF_A_FILE, 4),
            });
        }
        Self { system, files }
    }

    fn check(&self) {
        let layout = if self.system == System::Canvas { "canvas" } else { "moodle" };
        let layout = Layout::parse(layout).unwrap();
        for (file, upload) in self.files.iter().zip(5000..) {
            let name = self.name_of(file, upload);
            let labels = layout.labels(&name);
            let label = labels.first().unwrap_or_else(|| panic!("{file:?} has no label"));
            let File { student, id, is_late, original } = file;
            let identity = Identity { name: student.into(), id: id.to_string(), is_late: *is_late };
            assert_eq!(label.identity, identity);
            assert_eq!(label.own_name, *original);
        }
    }
}

impl DownloadNames {
    fn name_of(&self, file: &File, upload: usize) -> String {
        let File { student, id, is_late, original } = file;
        let late = if *is_late { "LATE_" } else { "" };
        match self.system {
            System::Canvas => format!("{student}_{late}{id}_{upload}_{original}"),
            System::Moodle => format!("{student}_{id}_assignsubmission_file_{original}"),
        }
    }
}
