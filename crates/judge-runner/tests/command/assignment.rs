//! One assignment, from the handout to the last appeal, as `docs/teachers.md` follows it.

use std::fs;
use std::path::Path;

use assert_cmd::assert::Assert;
use firenet_board::Board;
use firenet_parser::Format;
use firenet_problem::test::Test;
use predicates::prelude::*;
use predicates::str::contains;

use crate::downloads::{gradebook, results};
use crate::grade::{grade_from, grades};
use crate::small_class::{CANVAS, Class, RIGHT, WRONG, unzipped, zipped};
use crate::stored::copy_into;
use crate::system::can_isolate;
use crate::{firenet, folder_of, json_of, root, unchecked};

fn run_in(folder: &Path, arguments: &str) -> Assert {
    firenet(arguments).current_dir(folder).assert()
}

fn edit(path: &Path, old: &str, new: &str) {
    let text = fs::read_to_string(path).unwrap();
    assert!(text.contains(old), "{text}");
    fs::write(path, text.replace(old, new)).unwrap();
}

#[test]
fn from_the_handout_to_the_import() {
    let example = |name| fs::read_to_string(root().join("docs/examples/class").join(name)).unwrap();
    let (greedy, right) = (unchecked(&example("first.c")), unchecked(&example("third.c")));
    let export = format!("{CANVAS}S 1,101,7,A,\nS 2,102,8,A,\n");
    let first =
        [("s1_101_501_main.c", greedy.as_bytes()), ("s2_LATE_102_502_main.c", right.as_bytes())];
    let home = folder_of(&[
        ("export.csv", export.as_bytes()),
        ("submissions.zip", &zipped(&first)),
        ("again.zip", &zipped(&[("s1_101_503_main-1.c", format!("{right}\n").as_bytes())])),
    ]);
    let home = home.path();

    run_in(home, "init handout --language c --language python --points 20").success();
    edit(&home.join("handout/firenet.toml"), "penalty = 0", "penalty = 10");
    run_in(home, "init --update handout").success();
    let statement = fs::read_to_string(home.join("handout/statement.html")).unwrap();
    assert!(["<svg", "up to 70% more", "costs 10%"].iter().all(|it| statement.contains(it)));

    let own = &home.join("s1");
    copy_into(&home.join("handout"), own);
    run_in(own, "judge").code(2).stderr(contains("no starter has been changed"));
    fs::write(own.join("main.c"), &greedy).unwrap();
    run_in(own, "judge").code(1).stdout(predicate::str::ends_with("Score: 10 of 20.\n"));

    let grade = |download| grade_from(home, download, "--starter handout --gradebook export.csv");
    grade("submissions.zip").code(1).stdout(contains("s2_102: it is late"));
    assert_eq!(results(home), ["s1_101: WA 10", "s2_102: AC 20"]);

    let decisions = "submission,score,comment,days_late\ns1_101,12,A good start.,\ns2_102,,,2\n";
    fs::write(home.join("out/decisions.csv"), decisions).unwrap();
    grade("submissions.zip")
        .stdout(contains("Judged 0 submissions"))
        .stdout(contains("review").not());
    assert_eq!(results(home), ["s1_101: WA 12", "s2_102: AC 16"]);

    grade("again.zip").success().stdout(contains("Kept 1 row, not in this download: s2_102"));
    assert_eq!(results(home), ["s1_101: AC 12", "s2_102: AC 16"]);
    assert!(grades(home)["s1_101"].review.contains("has changed since you decided"));

    edit(&home.join("out/decisions.csv"), "12,A good start.", ",Well mended.");
    grade("again.zip").success();
    assert_eq!(gradebook(home), format!("{CANVAS}S 1,101,7,A,20\nS 2,102,8,A,16\n"));
    let upload = unzipped(&fs::read(home.join("out/feedback.zip")).unwrap());
    assert_eq!(Vec::from_iter(upload.keys()), ["s1_101_503_main-1.c", "s2_LATE_102_502_main.c"]);
    assert!(
        upload["s1_101_503_main-1.c"].starts_with(b"Score: 20 of 20.\nFrom your teacher: Well")
    );
}

const FOR_SCRIPTS: &str = "run-with = 'sh=sh'\ntests = 'one.in'\n";

#[test]
fn a_teachers_own_handout_is_scored_alike_by_judge_and_by_grade() {
    let settings = format!("{FOR_SCRIPTS}points = 8\n[score]\nbeyond-guessing = 30\n");
    let class = Class::of(&[
        ("handout/firenet.toml", settings.as_bytes()),
        ("handout/one.in", b"2\n..\n..\n0\n"),
        ("handout/a.sh", b"echo 0 # a, which may call part.h"),
        ("handout/b.sh", b"echo 0 # b, which may call part.h"),
    ]);
    let home = class.0.path();
    run_in(home, "init --update handout").success();
    let own = &home.join("class/s1");
    copy_into(&home.join("handout"), own);
    class.save("class/s1/b.sh", ". \"${0%/*}/part.h\"");
    class.save("class/s1/part.h", "echo 2; exit 1");
    // It is right on the one board, so it earns 20% and 30% of 8.
    assert_eq!(json_of(&run_in(own, "judge --json").code(1))["score"], 4);

    class.save("class/s1/firenet.toml", "points = 1000");
    assert_eq!(json_of(&class.grade("--json").code(1))["score"], 4);
    assert!(!class.row("s1").note.contains("not used"));
    assert_eq!(json_of(&class.grade("--json --points 5"))["score"], 2.5);

    class.save("handout/firenet.toml", "\npionts = 8");
    class.grade("").code(2).stderr(contains("handout/firenet.toml: line 2, `pionts`: unknown key"));
}

#[test]
fn a_students_settings_cannot_lift_the_confinement() {
    let home = folder_of(&[("one.in", b"2\n..\n..\n0\n"), ("a.sh", RIGHT), ("other/b.txt", WRONG)]);
    let mark = home.path().join("other/mark");
    let writes = format!("run-with = 'sh=sh -c \"echo > {}\"'", mark.display());
    fs::write(home.path().join("firenet.toml"), format!("no-isolate = true\n{writes}")).unwrap();
    run_in(home.path(), "judge --tests one.in").failure();
    assert_eq!(mark.exists(), !can_isolate());
    run_in(home.path(), "judge --tests one.in --no-isolate").failure();
    assert!(mark.exists());
}

#[test]
fn init_replaces_nothing_of_the_teachers() {
    let home = folder_of(&[("mine/main.c", b"my own")]);
    let home = home.path();
    run_in(home, "judge").code(2).stderr(contains("name a SUBMISSION"));
    run_in(home, "init mine").code(2).stderr(contains("mine/main.c"));
    assert_eq!(home.join("mine").read_dir().unwrap().count(), 1);

    run_in(home, "init handout").success();
    fs::write(home.join("handout/statement.html"), "my own").unwrap();
    run_in(home, "init --update handout").success().stderr(contains("statement.new-1.html"));
    assert_eq!(fs::read(home.join("handout/statement.html")).unwrap(), b"my own");
}

/// On boards where no open cell sees another, the answer is to take them all.
#[test]
#[ignore = "slow, so left to CI"]
fn each_starter_reads_its_format_and_prints_what_is_asked() {
    let each_cell =
        "for (int r = 0; r < ROWS; r++) for (int c = 0; c < COLS; c++) if (city[r][c] == OPEN)";
    let each = |rows, cols| each_cell.replace("ROWS", rows).replace("COLS", cols);
    let (c, cpp) = (each("rows", "cols"), each("(int)city.size()", "(int)city[r].size()"));
    let java = each("city.length", "city[r].length");
    let python = "[(r, c) for r, row in enumerate(city) for c, it in enumerate(row) if it == OPEN]";
    let counting = [
        ("main.c", "/* TODO */\n    return 0;", format!("int n = 0; {c} n++; return n;")),
        ("main.cpp", "return 0;", format!("int n = 0; {cpp} n++; return n;")),
        ("Main.java", "return 0;", format!("int n = 0; {java} n++; return n;")),
        ("main.py", "return 0", format!("return len({python})")),
    ];
    let placing = [
        (
            "main.c",
            "/* TODO */\n    return 0;",
            format!("int n = 0; {c} n += has_blockhouse[r][c] = 1; return n;"),
        ),
        (
            "main.cpp",
            "return {};",
            format!("decltype(solve(city)) all; {cpp} all.push_back({{r, c}}); return all;"),
        ),
        (
            "Main.java",
            "return new ArrayList<>();",
            format!(
                "var all = new ArrayList<int[]>(); {java} all.add(new int[] {{r, c}}); return all;"
            ),
        ),
        ("main.py", "return []", format!("return {python}")),
    ];
    for (name, methods) in [("firenet", &counting), ("zoj1654", &counting), ("ceoi2002", &placing)]
    {
        let format = Format::named(name).unwrap();
        let first = if format.square { ".X. X.X XXX" } else { ".X. X.X" };
        let boards = [first, "."].map(|rows| rows.parse::<Board>().unwrap());
        let test = Test::new(format, boards.into_iter().take(format.most_boards()).collect());
        for (file, to_do, method) in methods {
            let home = folder_of(&[("own.in", &test.input)]);
            run_in(home.path(), &format!("init . --format {name}")).success();
            edit(&home.path().join(file), to_do, method);
            run_in(home.path(), "judge --tests own.in").success().stdout(contains("100 of 100"));
        }
    }
}
