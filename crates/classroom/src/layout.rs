//! Layouts: patterns over a file's path that say whose the file is.

use firenet_text::expression::Regex;
use firenet_text::regex;

use crate::attempts::{Order, by_english_time, by_numbers};
use crate::error::PatternError;

/// A pattern matches the start of a path, up to a `/` or the end. What follows is the student's own.
///
/// Its groups are `student`, `id`, `attempt`, `upload`, `late` and `file`. Two more say something by matching:
/// `receipt`, that the system wrote the file, and `mark`, that no teacher's names would look so.
struct Known {
    name: &'static str,
    patterns: &'static [&'static str],
    order: Order,
}

pub const CANVAS: &str = "canvas";
pub const MOODLE: &str = "moodle";
pub const FOLDER: &str = "folder";

const KNOWN: [Known; 5] = [
    Known {
        name: CANVAS,
        patterns: &[
            // An anonymous code has five characters, so `anon_LATE_` is late work by someone called Anon.
            r"(?<late>(?i:late)_)?(?<mark>(?<student>anon))_(?<id>[^_/]{5})_((?<upload>\d+)_(?<file>[^/]+)|(text|link)\.html)",
            r"(?<student>[^/]*?)_(?<late>(?i:late)_)?(?<id>\d+)_((?<upload>\d+)_(?<file>[^/]+)|(text|link)\.html)",
            // A group's name may end in a number. Only the gradebook can tell this from the last.
            r"(?<student>[^/]*?_\d+)_(?<id>\d+)_((?<upload>\d+)_(?<file>[^/]+)|(text|link)\.html)",
        ],
        order: by_numbers,
    },
    Known {
        name: MOODLE,
        // The group of those who are in no group has no number.
        patterns: &[
            r"(?<student>[^/]*?)(_(?<id>\d+))?_(?<mark>assignsubmission)_[a-z]+_?(?<file>[^/]+)?",
        ],
        order: by_numbers,
    },
    Known {
        name: "blackboard",
        // A title with a `_` leaves its end on the name. The other way, two students could be one.
        patterns: &[
            r"[^/]*?_(?<id>(?<student>[^/]+?))_(?<mark>attempt)_(?<attempt>\d{4}(-\d\d){5})(_(?<file>[^/]+)|(?<receipt>\.txt))",
        ],
        order: by_numbers,
    },
    Known {
        name: "brightspace",
        patterns: &[
            r"(?<id>\d+)-\d+(?<mark> - )(?<student>[^/]+?) - (?<attempt>[^/-]*\d{4}[^/]*?)( - (?<file>[^/]+))?",
        ],
        order: by_english_time,
    },
    Known { name: FOLDER, patterns: &[r"(?<student>[^/]+)"], order: by_numbers },
];

/// The parts that a teacher's pattern may name.
const PARTS: [&str; 5] = ["student", "id", "attempt", "late", "file"];

#[derive(Clone, Debug)]
pub struct Layout {
    /// As `--from` takes it.
    pub name: String,
    patterns: Vec<Regex>,
    pub(crate) order: Order,
}

/// Whose a file is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Identity {
    /// A student's or a group's.
    pub name: String,
    /// It is empty if the layout has none.
    pub id: String,
    pub is_late: bool,
}

/// What a path says.
#[derive(Debug)]
pub struct Label<'a> {
    /// The path itself, without any folder that holds the whole download.
    pub(crate) path: &'a str,
    pub identity: Identity,
    /// The name of the student's row.
    pub submission: String,
    pub attempt: &'a str,
    /// The number that the system gave to the file.
    pub(crate) upload: Option<u64>,
    /// The path that the student gave it.
    pub own_name: String,
    /// Whether it is in a folder that is all the student's own.
    pub(crate) is_in_own_folder: bool,
    pub(crate) is_receipt: bool,
    pub(crate) has_mark: bool,
}

impl Layout {
    /// Those of the systems that give a teacher a download.
    pub fn of_systems() -> impl Iterator<Item = Self> {
        KNOWN.iter().filter(|known| known.name != FOLDER).map(Self::known)
    }

    /// Takes a layout's name, or a pattern such as `lab_3_{id}_{file}`, in which `*` is any text.
    pub fn parse(text: &str) -> Result<Self, PatternError> {
        if let Some(known) = KNOWN.iter().find(|known| known.name.eq_ignore_ascii_case(text)) {
            return Ok(Self::known(known));
        }
        let mut expression = String::new();
        let mut named = Vec::new();
        for piece in regex!(r"(?s)\{[^{}]*\}|.").find_iter(text.trim_end_matches('/')) {
            let piece = piece.as_str();
            let Some(part) = piece.strip_prefix('{').and_then(|it| it.strip_suffix('}')) else {
                expression +=
                    &if piece == "*" { "[^/]*?".into() } else { regex_lite::escape(piece) };
                continue;
            };
            if !PARTS.contains(&part) || named.contains(&part) {
                return Err(PatternError::Part(piece.into()));
            }
            named.push(part);
            expression += &match part {
                "late" => "(?<late>(?i:late)[ _-]?)?".to_owned(),
                _ => format!("(?<{part}>[^/]+?)"),
            };
        }
        if !named.contains(&"student") && !named.contains(&"id") {
            return Err(PatternError::Nobody);
        }
        let pattern = compiled(&expression).ok_or(PatternError::TooLong)?;
        Ok(Self { name: text.into(), patterns: vec![pattern], order: by_numbers })
    }

    fn known(known: &Known) -> Self {
        let patterns = known.patterns.iter().map(|it| compiled(it).expect("a valid expression"));
        Self { name: known.name.into(), patterns: patterns.collect(), order: known.order }
    }

    /// Whether a name that is not marked as late is known to be on time.
    pub(crate) fn marks_late_work(&self) -> bool {
        self.patterns.iter().any(|pattern| pattern.capture_names().any(|it| it == Some("late")))
    }

    /// Each way in which a path can be read, the usual one first.
    pub fn labels<'a>(&self, path: &'a str) -> Vec<Label<'a>> {
        self.patterns.iter().filter_map(|pattern| label(pattern, path)).collect()
    }
}

/// Whether a system gave the names of a layout, rather than the teacher.
pub(crate) fn is_of_a_system(layout: &str) -> bool {
    layout != FOLDER && KNOWN.iter().any(|known| known.name == layout)
}

fn compiled(expression: &str) -> Option<Regex> {
    Regex::new(&format!("^(?:{expression})(?:/|$)")).ok()
}

fn label<'a>(pattern: &Regex, path: &'a str) -> Option<Label<'a>> {
    let found = pattern.captures(path)?;
    let part = |name| found.name(name).map_or("", |it| it.as_str());
    let (start, rest) = path.split_at(found[0].len());
    let is_a_folder = start.ends_with('/');
    let own_name = match (part("file"), is_a_folder) {
        ("", true) => rest.to_owned(),
        ("", false) => path.rsplit('/').next()?.to_owned(),
        (file, true) => format!("{file}/{rest}"),
        (file, false) => file.to_owned(),
    };
    let (student, id) = (part("student"), part("id"));
    let submission = match (student, id) {
        (name, "") | ("", name) => name.to_owned(),
        _ if student == id => id.to_owned(),
        _ => format!("{student}_{id}"),
    };
    // The row `ann.c` is Ann's.
    let is_the_file = !is_a_folder && own_name == student;
    let stem = student.rsplit_once('.').filter(|_| is_the_file).map(|(stem, _)| stem);
    let identity = Identity {
        name: stem.unwrap_or(student).into(),
        id: id.into(),
        is_late: found.name("late").is_some(),
    };
    Some(Label {
        path,
        identity,
        submission,
        attempt: part("attempt"),
        upload: part("upload").parse().ok(),
        own_name,
        is_in_own_folder: is_a_folder && part("file").is_empty(),
        is_receipt: found.name("receipt").is_some(),
        has_mark: found.name("mark").is_some(),
    })
}
