//! Reading what compilers, sanitizers and runtimes print. A program can print any of it itself.

use firenet_toolchains::in_memory::SourceInMemory;
use serde::{Deserialize, Serialize};

use super::text::{self, CODE, SOURCE_NAMES};
use crate::{Case, Choices};

const SOURCE: [&str; 4] = ["int city[4][4];", "", "  city[row][é[0]] = 1;", "}"];

/// `@` stands for a file, `%` for a number, and `~` for any text.
const LINES: &[&str] = &[
    "",
    "~",
    "@: In function 'int ~(int)':",
    "@:%:%: warning: 'best' may be used uninitialized [-Wmaybe-uninitialized]",
    "@:%:%: warning: control reaches end of non-void function",
    "@:%:%: error: '~' was not declared in this scope",
    "@:%:%: note: ~",
    "  % | ~",
    "@:%:%: fatal error: ~: No such file or directory",
    "@:%:%: runtime error: index % out of bounds for type 'int [%]'",
    "@:%:%: runtime error: ~",
    "==%==ERROR: AddressSanitizer: global-buffer-overflow on address 0x%",
    "==1==ERROR: AddressSanitizer: heap-buffer-overflow\nREAD of size % at 0x%\n%-byte region [0x%,",
    "==%==ERROR: AddressSanitizer: ABRT",
    "/c++/vector:%: Assertion '~' failed.",
    "WRITE of size % at 0x% thread T0",
    "    #0 0x%  (/zeroed+0x%)",
    "global variable '~' defined in '@' (0x%) of size %",
    "%-byte region [0x%,0x%)",
    "at offset % in frame",
    "    [%, %) '~'",
    "Exception in thread \"main\" java.lang.~",
    "\tat Main.main(@:%)",
    "Traceback (most recent call last):",
    "  File \"@\", line %, in ~",
    "ModuleNotFoundError: No module named '~'",
    "@:%\n~\n  ^",
    "    at solve (@:%:%)",
    "panic: ~\n\t@:% +0x%",
    "Runtime error % at $%\n  $% line % of @",
    "thread 'main' panicked at @:%:%:",
];

#[rustfmt::skip]
const NUMBERS: [&str; 12] = [
    "1", "2", "3", "4", "5", "0", "-1", "7", "13", "ffffffffffffffff", "18446744073709551615",
    "99999999999999999999",
];

/// No report causes a panic, a place is a line of the submission that the report names, and no
/// error is dropped with the warnings.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReadReports {
    name: String,
    report: String,
}

impl Case for ReadReports {
    fn draw(choices: &mut Choices<'_>) -> Self {
        let name = choices.pick(&SOURCE_NAMES);
        let mut report = String::new();
        for _ in 0..choices.within(1..=10) {
            for letter in choices.pick(LINES).chars() {
                match letter {
                    '@' => report += choices.pick(&[name, name, "/usr/include/other.h", ""]),
                    '%' => report += choices.pick(&NUMBERS),
                    '~' => report += &text::text(choices, CODE, 3),
                    _ => report.push(letter),
                }
            }
            report.push('\n');
        }
        Self { name: name.to_owned(), report }
    }

    fn check(&self) {
        let Self { name, report } = self;
        let source = SourceInMemory::new(name, SOURCE.join("\n").into()).unwrap();
        for place in source.places_in(report) {
            assert_eq!(place.file, *name);
            assert_eq!(place.text, SOURCE[place.line - 1].trim());
            let number = place.line.to_string();
            let names_it = |line: &str| line.contains(name) && line.contains(&number);
            assert!(report.lines().any(names_it), "{place:?} is not in the report");
        }
        let errors = SourceInMemory::errors_in(report);
        for line in report.lines() {
            let is_an_error = line.starts_with(name) && line.contains(" error: ");
            assert!(!is_an_error || errors.contains(line), "{line:?} was dropped");
        }
    }
}
