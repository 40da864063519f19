//! JUnit XML, for both `firenet judge` and `cargo xtask judge`.

use std::time::Duration;

use crate::printable::printable;

/// One row of a JUnit report.
pub struct JunitCase {
    pub name: String,
    pub time: Duration,
    /// A short kind, such as `WA`, and the explanation.
    pub failure: Option<(String, String)>,
}

/// A JUnit XML report with one suite.
pub fn junit(suite: &str, cases: &[JunitCase]) -> String {
    let (suite, tests) = (escaped(suite), cases.len());
    let failures = cases.iter().filter(|case| case.failure.is_some()).count();
    let rows: String = cases.iter().map(|case| row(&suite, case)).collect();
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="firenet" tests="{tests}" skipped="0" failures="{failures}" errors="0">
    <testsuite name="{suite}" tests="{tests}" skipped="0" errors="0" failures="{failures}">
{rows}    </testsuite>
</testsuites>
"#
    )
}

fn row(suite: &str, case: &JunitCase) -> String {
    let (name, time) = (escaped(&case.name), case.time.as_secs_f64());
    let start = format!(r#"        <testcase name="{name}" classname="{suite}" time="{time:.3}""#);
    let Some((kind, explanation)) = &case.failure else { return start + "/>\n" };
    let (kind, explanation) = (escaped(kind), escaped(explanation));
    format!(
        r#"{start}>
            <failure message="{kind}" type="{kind}">{explanation}</failure>
        </testcase>
"#
    )
}

fn escaped(text: &str) -> String {
    // The ampersand goes first, as the others bring their own.
    let entities =
        [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&apos;")];
    let replace = |text: String, (character, entity)| text.replace(character, entity);
    entities.into_iter().fold(printable(text.as_bytes()), replace)
}
