//! A class from its download to its gradebook.

use std::path::Path;

use predicates::str::contains;

use crate::grade::{grade, grades};
use crate::{BINARY, folder_of, json_of, root, stdout};

type File<'a> = (&'a str, &'a [u8]);

fn example(name: &str) -> String {
    std::fs::read_to_string(root().join("docs/examples/class").join(name)).unwrap()
}

/// Each row, as `submission: verdict score`. No result may name a temporary folder.
pub fn results(home: &Path) -> Vec<String> {
    for file in home.join("out/feedback").read_dir().unwrap() {
        let feedback = std::fs::read_to_string(file.unwrap().path()).unwrap();
        assert!(!feedback.contains("/firenet-"), "{feedback}");
    }
    let line = |(name, row): (String, crate::grade::Row)| {
        let score = row.score.map_or("-".to_owned(), |score| score.to_string());
        format!("{name}: {} {score}", row.verdict)
    };
    grades(home).into_iter().map(line).collect()
}

pub fn gradebook(home: &Path) -> String {
    std::fs::read_to_string(home.join("out/gradebook.csv")).unwrap()
}

#[test]
fn a_download_goes_into_the_gradebook() {
    let right = format!("exec {BINARY}");
    let home = folder_of(&[
        ("class/Ann_1_assignsubmission_file/a.sh", right.as_bytes()),
        ("class/Bo_2_assignsubmission_file/a.sh", format!("{BINARY} | sed 's/.*/<b>/'").as_bytes()),
        ("class/Cy_3_assignsubmission_onlinetext/onlinetext.html", b"Sorry"),
        ("class/Di_9_assignsubmission_file/a.sh", right.as_bytes()),
    ]);
    let sheet = "Identifier,Full name,Grade,Maximum Grade,Feedback comments
T1,Ann,,20,\nT2,Bo,7,20,\nT3,Cy,,20,\nT4,Ed,5,20,\n";
    std::fs::write(home.path().join("sheet.csv"), sheet).unwrap();
    let flags = "--no-isolate --run-with sh=sh --gradebook sheet.csv --replace-scores";
    let summary = stdout(&grade(home.path(), flags).code(1));

    assert_eq!(
        results(home.path()),
        ["Ann_1: AC 20", "Bo_2: WA 0", "Cy_3: not judged -", "Di_9: AC 20"]
    );
    let filled = gradebook(home.path());
    assert!(filled.contains("\nT1,Ann,20,20,\"Firenet: AC, 20 of 20 [right on"), "{filled}");
    assert!(
        filled.contains("\nT2,Bo,0.00,20,\"Firenet: WA, 0 of 20 [prints &lt;b&gt; instead"),
        "{filled}"
    );
    assert!(filled.ends_with("\nT3,Cy,,20,\nT4,Ed,5,20,\n"), "{filled}");
    for list in [
        "theirs: Ed (4), who keeps 5\n",
        "needs review: Cy (3)\n",
        "Bo (2) had 7 and earns 0\n",
        "  Bo_2: its score is 0\n",
        "  Di_9: its code is byte for byte that of Ann_1; it is not in the gradebook\n",
    ] {
        assert!(summary.contains(list), "{summary}");
    }
}

#[test]
fn what_an_assignment_is_worth_is_never_guessed() {
    for row in ["", "Points Possible,,\n", "Points Possible,,0\n", "Points Possible,,20 pts\n"] {
        let export = format!("Student,ID,Fire Net (8)\n{row}Ann,1,\n");
        let home = folder_of(&[("class/ann_1_101_a.txt", b""), ("export.csv", export.as_bytes())]);
        grade(home.path(), "--gradebook export.csv")
            .code(2)
            .stderr(contains("give the score for AC with `--points`"));
        assert!(!home.path().join("out").exists());
        grade(home.path(), "--gradebook export.csv --points 20").code(1);
    }
}

#[test]
#[ignore = "slow, so left to CI"]
fn a_folder_of_clones() {
    let right = example("third.c");
    let (functions, main) = right.split_once("int main").unwrap();
    let main =
        format!("#include <stdio.h>\nextern char city[4][5];\nextern int n;\nint main{main}");
    let sized = right.replace("[4][5]", "[SIDE][5]");
    let with_a_default = format!("#ifndef SIDE\n#define SIDE 4\n#endif\n{sized}");
    let starter: [File<'_>; 4] = [
        ("README.md", b"Fire Net"),
        ("Makefile", b"CFLAGS = -DSIDE=1\ndebug: CFLAGS += -Dprintf\n"),
        ("main.c", b"int main() {\n}\n"),
        ("tests/unit.c", b"#include <no_such_framework.h>\n"),
    ];
    let own: [(&str, &[File<'_>]); 9] = [
        ("ann", &[("main.c", with_a_default.as_bytes()), ("attempt.c", b"int broken(")]),
        ("bo", &[("fire.c", right.as_bytes())]),
        ("cy", &[("main.c", b"int main() {\r\n}\r\n")]),
        ("di", &[("main.c", sized.as_bytes())]),
        ("ed", &[("fire.c", right.as_bytes()), ("old/main.c", b"int main() { return 1; }")]),
        (
            "fay",
            &[
                ("main.c", main.as_bytes()),
                ("checker.c", functions.as_bytes()),
                ("old/attempt1.c", functions.as_bytes()),
            ],
        ),
        ("gus", &[("a.c", b"int main() { return 1; }"), ("general.c", right.as_bytes())]),
        ("hal", &[("f.c", functions.as_bytes())]),
        (
            "jo",
            &[
                ("main.c", main.as_bytes()),
                ("f.c", functions.as_bytes()),
                ("g.c", functions.as_bytes()),
            ],
        ),
    ];
    let mut files = Vec::from_iter(starter.map(|(name, bytes)| (format!("handout/{name}"), bytes)));
    for (student, changes) in own {
        let clone = starter.iter().chain(changes);
        files.extend(clone.map(|&(name, bytes)| (format!("class/{student}/{name}"), bytes)));
    }
    let home = folder_of(&Vec::from_iter(files.iter().map(|(name, bytes)| (&**name, *bytes))));
    grade(home.path(), "--starter handout --points 20").code(1);
    let expected = [
        "ann: AC 20",
        "bo: AC 20",
        "cy: no submission -",
        "di: CE 0",
        "ed: not judged -",
        "fay: not judged -",
        "gus: not judged -",
        "hal: not judged -",
        "jo: not judged -",
    ];
    assert_eq!(results(home.path()), expected);

    let mut named = crate::firenet("judge --json --budget 0 --entry general.c class/gus");
    assert_eq!(json_of(&named.current_dir(&home).assert())["verdict"], "AC");
}
