//! JUnit XML, for both `firenet judge` and `cargo xtask judge`.

use std::io;
use std::time::Duration;

use firenet_text::printable::printable;
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use crate::output::ReportKind;

pub const JUNIT: ReportKind = ReportKind {
    name: "a JUnit report",
    is_its_start: |start| {
        start.starts_with(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"firenet\" tests=",
        )
    },
};

/// One row of a JUnit report.
pub struct JunitCase {
    pub name: String,
    pub time: Duration,
    pub failure: Option<JunitFailure>,
}

pub struct JunitFailure {
    /// Such as `WA`.
    pub kind: String,
    pub explanation: String,
}

/// Writes a JUnit XML report with one suite.
pub fn write_junit(out: impl io::Write, suite: &str, cases: &[JunitCase]) -> io::Result<()> {
    let suite = safe(suite);
    let tests = cases.len().to_string();
    let failures = cases.iter().filter(|case| case.failure.is_some()).count().to_string();
    // Jenkins's schema allows `skipped` on a suite, but not on the whole.
    let totals =
        |name| [("name", name), ("tests", &*tests), ("failures", &failures), ("errors", "0")];
    let mut xml = Writer::new_with_indent(out, b' ', 4);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let all = xml.create_element("testsuites").with_attributes(totals("firenet"));
    all.write_inner_content(|xml| {
        let one = xml.create_element("testsuite").with_attributes(totals(&suite));
        let one = one.with_attribute(("skipped", "0"));
        one.write_inner_content(|xml| cases.iter().try_for_each(|case| row(xml, &suite, case)))?;
        Ok(())
    })?;
    xml.write_indent()
}

fn row(xml: &mut Writer<impl io::Write>, suite: &str, case: &JunitCase) -> io::Result<()> {
    let name = safe(&case.name);
    let time = format!("{:.3}", case.time.as_secs_f64());
    let attributes = [("name", &*name), ("classname", suite), ("time", &time)];
    let element = xml.create_element("testcase").with_attributes(attributes);
    let Some(JunitFailure { kind, explanation }) = &case.failure else {
        return element.write_empty().map(drop);
    };
    element.write_inner_content(|xml| {
        xml.create_element("failure")
            .with_attributes([("message", &**kind), ("type", kind)])
            .write_text_content(BytesText::new(&safe(explanation)))?;
        Ok(())
    })?;
    Ok(())
}

fn safe(text: &str) -> String {
    printable(text.as_bytes())
}
