//! Clauses that say what went wrong: with the job, with an execution, or with an output.

use firenet_judge::error::Error;
use firenet_problem::compare::Flaw;
use firenet_program::execution::Ending;

use super::text::counted;

pub const JUDGE_UNCONFINED: &str =
    "If you trust it with your files and your network, give `--no-isolate`";

pub fn in_words(cause: Error) -> anyhow::Error {
    anyhow::Error::msg(error(&cause))
}

pub fn error(error: &Error) -> String {
    match error {
        Error::MissingTool { language, tool } => {
            format!("{language} needs `{tool}`, which is not installed or not on PATH")
        }
        Error::BrokenTool { tool, said, works_unconfined: false } => format!(
            "{} does not work here, even with no submission or a right one{}",
            tool.display(),
            after_a_colon(said)
        ),
        Error::BrokenTool { tool, said, works_unconfined: true } => format!(
            "{} fails on a right program when it is confined, and works with `--no-isolate`{}",
            tool.display(),
            after_a_colon(said)
        ),
        Error::OldTool { tool, version, wanted, said } => format!(
            "{} is version {version}, and the project asks for {wanted}{}",
            tool.display(),
            after_a_colon(said)
        ),
        Error::MissingInterpreter(name) => {
            format!("--run-with names `{}`, which is not installed or not on PATH", name.display())
        }
        Error::MissingDll => {
            "Windows cannot start it, as a DLL that it needs is not on PATH".to_owned()
        }
        Error::NoDevStdin => "it reads `/dev/stdin`, which online judges have and Windows lacks; \
             `readFileSync(0, 'utf8')` works on both"
            .to_owned(),
        Error::MissingModule { language, name } => format!(
            "the {language} module `{name}` is not installed; install it, or if it is part of the \
             submission, judge their folder or name its folder with --include"
        ),
        Error::NeverStarted { status, said } => format!(
            "it exited with status {status} before reading any input, as a launcher does that \
             cannot start its program{}",
            after_a_colon(said)
        ),
        Error::Denied(what) => format!(
            "it failed, but that may be because its confinement kept it from {}. {JUDGE_UNCONFINED}",
            what
        ),
        Error::MayHaveBeenDenied => format!(
            "it died or printed nothing, and this system does not show whether its confinement was \
             the cause. {JUDGE_UNCONFINED}"
        ),
        Error::NoExec(folder) => format!(
            "no program can start from {}, which is mounted `noexec`; set TMPDIR to another folder",
            folder.display()
        ),
        Error::StackCapped { kib } => format!(
            "it crashed, perhaps for want of stack: `ulimit -Hs` is {kib} KiB here, and Firenet \
             would give it 256 MiB. Judge it from a shell that has no `ulimit -s`"
        ),
        Error::UnknownKind { path, extensions } => format!(
            "{} is neither an executable nor source that ends in .{}; to judge a command, put it \
             after `--`, and for another language add `--run-with EXTENSION=COMMAND`",
            path.display(),
            extensions.join(", .")
        ),
        Error::NoSource { folder, extensions } => {
            format!("{} has no source that ends in .{}", folder.display(), extensions.join(", ."))
        }
        Error::SeveralPrograms { folder, entries } => format!(
            "{} holds {} programs, such as {} and {}; a folder is one submission, so name the one to \
             judge with --entry",
            folder.display(),
            entries.len(),
            entries[0].display(),
            entries[1].display()
        ),
        Error::SubmissionTooLarge { path, most_mib, most_files } => format!(
            "{} is too large: a submission may have {most_mib} MiB and {most_files} files",
            path.display()
        ),
        Error::NoSuchEntry(name) => {
            format!("--entry needs one source file {}, and there is not just one", name.display())
        }
        Error::NoSubmission => "no submission: no source differs from the starter files".to_owned(),
        Error::OnlyStartersProgram(entry) => format!(
            "its only program starts in {0}, an unchanged starter file; if that is meant, give \
             `--entry {0}`",
            entry.display()
        ),
        Error::DoubtfulRefusal { line, files } if files.is_empty() => format!(
            "it does not compile here, but may with other files, flags or libraries{}",
            after_a_colon(line)
        ),
        Error::DoubtfulRefusal { line, files } => format!(
            "{} do not compile together, but it may be that not all of them are meant{}",
            files.join(", "),
            after_a_colon(line)
        ),
        Error::LinkToTheClass => "a link that leads to other students' work".to_owned(),
        Error::CannotUnpack { name, cause } => format!("cannot unpack {}: {cause}", name.display()),
        Error::ArchiveTooLarge { name, most_mib, most_files } => format!(
            "{} is too large: it may unpack to {most_mib} MiB and {}",
            name.display(),
            counted(*most_files, "file")
        ),
        Error::UnknownGradebook { path, most_mib } => format!(
            "{} is neither Canvas's export, with the columns Student and ID, nor Moodle's grading \
             worksheet, with identifiers and a maximum grade; it must be CSV, under {most_mib} MiB",
            path.display()
        ),
        Error::WhichColumn(headings) if headings.is_empty() => {
            "the gradebook has no column for an assignment, such as `Fire Net (1234)`".to_owned()
        }
        Error::WhichColumn(headings) => {
            format!("--column must name one of the gradebook's columns: {}", headings.join("; "))
        }
        Error::Sandbox(error) => error.to_string(),
        Error::Read { path, cause } => format!("cannot read {}: {cause}", path.display()),
    }
}

fn after_a_colon(words: &str) -> String {
    if words.is_empty() { String::new() } else { format!(": {words}") }
}

pub fn ending(ending: Ending) -> String {
    match ending {
        Ending::Exited(status) => format!("it exited with status {status}"),
        Ending::Signalled(code @ ..0) => {
            format!("it crashed with {}", exception(code.cast_unsigned()))
        }
        Ending::Signalled(number) => format!("it was killed by {}", signal(number)),
        Ending::CpuLimit => "it ran out of processor time".to_owned(),
        Ending::WallLimit => "it slept or waited for too long".to_owned(),
        Ending::MemoryLimit => "it ran out of memory".to_owned(),
        Ending::OutputLimit => "it wrote too much".to_owned(),
        Ending::ThreadLimit(most) => {
            format!("it had more than {most} processes and threads at once")
        }
        Ending::DiskLimit(most) => format!("its files took more than {} MiB of disk", most >> 20),
    }
}

/// One of Windows's.
fn exception(code: u32) -> String {
    let meaning = match code {
        0xC000_0005 => " (an invalid memory access)",
        0xC000_001D => " (an illegal instruction)",
        0xC000_0094 => " (a division by zero)",
        0xC000_00FD => " (a stack overflow)",
        _ => "",
    };
    format!("exception {code:#X}{meaning}")
}

fn signal(number: i32) -> String {
    let Some(name) = signal_hook::low_level::signal_name(number) else {
        return format!("signal {number}");
    };
    let meaning = match name {
        "SIGSEGV" | "SIGBUS" => "an invalid memory access",
        "SIGABRT" => "an abort, a failed assertion or an uncaught exception",
        "SIGFPE" => "an arithmetic fault, such as a division by zero",
        "SIGILL" => "an illegal instruction",
        _ => return name.to_owned(),
    };
    format!("{name} ({meaning})")
}

pub fn flaw(flaw: &Flaw) -> String {
    match flaw {
        Flaw::Layout => {
            "the answers are right, but the spaces or line breaks between them are not".to_owned()
        }
        Flaw::NotNumbers => "the output has something other than plain whole numbers".to_owned(),
        Flaw::WrongLength { count, numbers } => {
            format!(
                "the count is {count}, so twice as many numbers should follow it, not {numbers}"
            )
        }
        Flaw::OffBoard { row, col } => {
            format!("row {row}, column {col} is off the board; both count from 1")
        }
        Flaw::Illegal(fault) => fault.to_string(),
    }
}
