//! What a student is told of why they have no score. Flags, and the teacher's machine, are left out.

use firenet_classroom::error::DownloadError;
use firenet_toolchains::error::ToolchainError;

use super::audience::Audience;
use crate::report::NotJudged;

const NOT_THE_STUDENTS: &str = "the machine that graded it could not judge it";

/// Only a reason that lies in the student's own files is given in full.
pub fn for_the_student(why: &NotJudged, audience: Audience<'_>) -> String {
    match why {
        NotJudged::Toolchain(error) => of_a_toolchain(error, audience),
        NotJudged::NothingNew
        | NotJudged::NoSource
        | NotJudged::MayBeUnread
        | NotJudged::SeveralPrograms(_)
        | NotJudged::NoSuchEntry(_)
        | NotJudged::Download(DownloadError::UnorderedAttempts(_)) => why.to_string(),
        NotJudged::Download(_) | NotJudged::Execute(_) => NOT_THE_STUDENTS.into(),
    }
}

/// What `judge` says to a student, whose own machine it is, and who can still mend their files.
pub fn before_handing_in(why: &NotJudged) -> String {
    match why {
        NotJudged::NothingNew => {
            "there is nothing to judge yet: no starter has been changed".into()
        }
        NotJudged::SeveralPrograms(_) | NotJudged::MayBeUnread => {
            format!("it would get no score, as {why}; take out the files that are not meant")
        }
        _ => why.to_string(),
    }
}

fn of_a_toolchain(error: &ToolchainError, audience: Audience<'_>) -> String {
    // A program could spell a test out in the name of a module or of a file.
    let may_quote = !audience.has_hidden_tests();
    match error {
        ToolchainError::NotText(_)
        | ToolchainError::SubmissionTooLarge { .. }
        | ToolchainError::MayCompileApart { .. }
        | ToolchainError::MayCompileElsewhere { .. }
        | ToolchainError::NoDevStdin => error.to_string(),
        ToolchainError::OnlyStartersProgram(_) => {
            "its only program starts in a file that is as it was handed out".into()
        }
        ToolchainError::MissingModule { language, name } if may_quote => {
            format!("the {language} module `{name}` is not installed where it was graded")
        }
        ToolchainError::Denied(denial) if may_quote => {
            format!("it failed, but that may be because its confinement kept it from {denial}")
        }
        ToolchainError::Denied(_)
        | ToolchainError::MissingModule { .. }
        | ToolchainError::NeverStarted { .. } => {
            "it failed for want of something that it cannot have here".into()
        }
        _ => NOT_THE_STUDENTS.into(),
    }
}
