//! JUnit XML, for both `firenet judge` and `cargo xtask judge`.

use std::time::Duration;

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use crate::printable::printable;

/// One row of a JUnit report.
pub struct JunitCase {
    pub name: String,
    pub time: Duration,
    /// A short kind, such as `WA`, and the explanation.
    pub failure: Option<(String, String)>,
}

/// A JUnit XML report with one suite.
pub fn junit(suite: &str, cases: &[JunitCase]) -> std::io::Result<String> {
    let safe = |text: &str| printable(text.as_bytes());
    let mut tests = TestSuite::new(safe(suite));
    for case in cases {
        let mut status = TestCaseStatus::success();
        if let Some((kind, explanation)) = &case.failure {
            status = TestCaseStatus::non_success(NonSuccessKind::Failure);
            status.set_type(safe(kind)).set_message(safe(kind)).set_description(safe(explanation));
        }
        let mut test = TestCase::new(safe(&case.name), status);
        test.set_classname(safe(suite)).set_time(case.time);
        tests.add_test_case(test);
    }
    let mut report = quick_junit::Report::new("firenet");
    report.add_test_suite(tests);
    report.to_string().map_err(std::io::Error::other)
}
