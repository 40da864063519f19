//! `report.html`, as Chromium shows it.

use std::process::Command;

use serde_json::{Value, json};

use crate::small_class::{Class, RIGHT, WRONG};

const MARKUP: &str = "</pre><img src=x onerror=alert(1)><script>document.title='run'</script>";

/// Two fail alike, one prints markup and a name, and one has markup for a name.
fn graded() -> Class {
    let wide = format!("echo 1 # {MARKUP} {}", "wide".repeat(200));
    let class = Class::of(&[
        ("class/Student-A.sh", RIGHT),
        ("class/Student-B.sh", WRONG),
        (&format!("class/Student-C<img src=x>{}.sh", "c".repeat(150)), wide.as_bytes()),
        ("class/Student-D.sh", b"echo 'Student-D<img>'"),
    ]);
    class.grade("").code(1);
    class
}

#[test]
fn a_students_text_stays_text() {
    let page = graded().written("report.html");
    assert!(page.contains("&lt;img src=x onerror") && page.contains("Student-C&lt;img"), "{page}");
    assert!(!page.contains("<img") && !page.contains("<script"), "{page}");
}

/// It shows the report at two widths, and writes what it sees into its own title.
const OBSERVER: &str = r##"<!DOCTYPE html><meta charset="utf-8">
<iframe src="out/report.html" width="1280"></iframe><iframe src="out/report.html" width="360"></iframe>
<script>
function seenIn(frame) {
  const page = frame.contentDocument;
  const all = (selector) => [...page.querySelectorAll(selector)];
  const width = (element) => element.getBoundingClientRect().width;
  const names = () => new Set(page.body.innerText.match(/Student-./g)).size;
  all("summary").forEach((summary) => summary.click());
  const seen = {
    overflows: page.documentElement.scrollWidth > page.documentElement.clientWidth,
    foreign: all("img, script").length,
    bars: all("tr").filter((row) => width(row.querySelector(".bar")) > 0).map((row) => row.innerText.replace(/\s+/g, " ").trim()),
    sources: all(".source pre").map((source) => source.innerText.slice(0, 15)),
    mistakes: all(".mistake h3").map((heading) => heading.innerText),
    names: names(),
  };
  page.querySelector("label").click();
  seen.names_when_hidden = names();
  seen.boards_when_hidden = all("figure svg").filter((board) => width(board) > 100 && width(board.querySelector("use")) > 0).length;
  return seen;
}
onload = () => { document.title = JSON.stringify([...document.querySelectorAll("iframe")].map(seenIn)); };
</script>"##;

#[test]
#[ignore = "needs Chromium, so left to CI"]
fn wide_and_narrow_it_fits_and_hides_every_name() {
    let class = graded();
    class.save("observer.html", OBSERVER);
    let mut chromium = Command::new("chromium");
    chromium.args(["--headless", "--disable-gpu", "--disable-background-networking"]);
    chromium.args(["--allow-file-access-from-files", "--user-data-dir=profile", "--dump-dom"]);
    // As root, it does not start with its sandbox.
    chromium.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
    let dumped = chromium.arg("observer.html").current_dir(&class.0).output().unwrap();
    let dumped = String::from_utf8(dumped.stdout).unwrap();
    let title = dumped.split_once("<title>").and_then(|(_, rest)| rest.split_once("</title>"));
    let seen: Value = serde_json::from_str(title.expect(&dumped).0).unwrap();

    let expected = json!({
        "overflows": false,
        "foreign": 0,
        "bars": ["Full marks 1", "0 to under 10 3"],
        "sources": ["echo 1", "echo 1 # &lt;/pre&gt;", "echo 'Student-D"],
        "mistakes": ["1. Wrong answer WA, 2 submissions", "2. Wrong answer WA, 1 submission"],
        "names": 3,
        "names_when_hidden": 0,
        "boards_when_hidden": 2,
    });
    assert_eq!(seen, json!([expected, expected]));
}
