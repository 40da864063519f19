//! What one student is told: the score, the teacher's word, the judge's report and the reckoning.

use std::io;
use std::path::Path;

use firenet_classroom::record::{Credit, Origin};
use firenet_classroom::scoring::Rule;
use firenet_problem::named_file::NamedFile;
use firenet_text::extension::has_extension;
use firenet_text::printable::printable;

use super::text::wrapped;
use super::{decision, score};
use crate::class::Member;
use crate::zipping::zipped;

/// `None` if there is nothing to tell yet.
pub fn text(Member { record, decision, .. }: &Member, rule: &Rule) -> Option<String> {
    let grade = rule.grade(record, decision);
    let sentences = decision::sentences(decision, &grade, rule.penalty > 0.0);
    let mut added: String = sentences.iter().map(|sentence| wrapped(sentence)).collect();
    if !decision.comment.is_empty() {
        added +=
            &wrapped(&format!("From your teacher: {}", printable(decision.comment.as_bytes())));
    }
    let report = &record.measured.report.student;
    let headline = score::headline(grade.score, rule);
    match record.measured.credit {
        _ if added.is_empty() && report.is_empty() => None,
        Credit::None => Some(format!("{headline}{added}\n{report}")),
        Credit::Counted(boards) => {
            let reckoning = score::reckoning(&record.measured.verdict, boards, rule);
            Some(format!("{headline}{added}\n{report}\n{reckoning}"))
        }
        Credit::Written { score, .. } if added.is_empty() && score == grade.score => {
            Some(report.clone())
        }
        Credit::Written { .. } => Some(format!(
            "{headline}{added}\nThis is the report as it was first written:\n\n{report}"
        )),
    }
}

/// The file that goes into `feedback.zip`. `path` is that of the `text` in the folder of results.
pub fn for_upload(origin: &Origin, path: &Path, text: &str) -> io::Result<NamedFile> {
    Ok(match &origin.name_for_feedback {
        None => NamedFile::new(path.file_name().unwrap_or_default(), text),
        // Text under such a name would not open.
        Some(name) if has_extension(name.as_ref(), &["zip"]) => {
            NamedFile::new(name, zipped(&[NamedFile::new("feedback.txt", text)])?)
        }
        Some(name) => NamedFile::new(name, text),
    })
}
