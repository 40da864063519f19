//! Clauses that say what went wrong: with the job, with an execution, or with an output.

use firenet_judge::{Ending, Error, Flaw};

const JUDGE_UNISOLATED: &str = "If you trust it, judge it with `firenet judge` and no `--isolate`, or with `grade --no-isolate`";

pub fn error(error: &Error) -> String {
    match error {
        Error::MissingTool { language, tool } => {
            format!("{language} needs `{tool}`, which is not installed or not on PATH")
        }
        Error::BrokenTool { tool, first_words } => {
            format!("{} does not work here{}", tool.display(), after_a_colon(first_words))
        }
        Error::MissingModule(name) => format!(
            "the Python module `{name}` is not installed; install it, or if it is part of the \
             submission, judge their folder or name its folder with --include"
        ),
        Error::NeverStarted { status, first_words } => format!(
            "it exited with status {status} before reading any input, as a launcher does that \
             cannot start its program{}",
            after_a_colon(first_words)
        ),
        Error::RefusedInIsolation { words } => format!(
            "it died in isolation, after saying `{}`. That confinement refuses sockets, shared \
             memory and files outside the submission's own folder. {JUDGE_UNISOLATED}",
            super::text::words_or_nothing(words.trim().as_bytes())
        ),
        Error::ForbiddenInIsolation { name } => format!(
            "it failed in isolation, and its source has `{name}`. That confinement refuses shared \
             memory and files outside the submission's own folder, /tmp included. {JUDGE_UNISOLATED}"
        ),
        Error::StackCapped { kib } => format!(
            "it crashed, perhaps for want of stack: `ulimit -Hs` is {kib} KiB here, and Firenet \
             would give it 256 MiB. Judge it from a shell that has no `ulimit -s`"
        ),
        Error::UnknownKind { path, extensions } => format!(
            "{} is neither an executable nor source that ends in .{}; to judge a command, put it \
             after `--`",
            path.display(),
            extensions.join(", .")
        ),
        Error::NoSource { folder, extensions } => {
            format!("{} has no source that ends in .{}", folder.display(), extensions.join(", ."))
        }
        Error::SeveralPrograms { folder, entries } => format!(
            "{} holds {} programs, such as {} and {}; a folder is one submission, so leave one or \
             name it `main`",
            folder.display(),
            entries.len(),
            entries[0].display(),
            entries[1].display()
        ),
        Error::SubmissionTooLarge { path, most_mib, most_files } => format!(
            "{} is too large: a submission may have {most_mib} MiB and {most_files} files",
            path.display()
        ),
        Error::CannotIsolate(cause) => format!(
            "cannot isolate a submission, which takes Linux 6.12 or later with Landlock: {cause}"
        ),
        Error::Start { program, cause } => format!("cannot run {}: {cause}", program.display()),
        Error::Read { path, cause } => format!("cannot read {}: {cause}", path.display()),
        Error::MakeScratch { parent, cause } => format!(
            "cannot make a scratch folder in {}: {cause}; TMPDIR says where they go",
            parent.display()
        ),
        Error::RemoveScratch { path, cause } => {
            format!("cannot remove the scratch folder {}: {cause}", path.display())
        }
        Error::NoTests(folder) => format!(
            "{} has no .in files, and none named as in Polygon or kept in `in`",
            folder.display()
        ),
        Error::TestsTooLarge { path, most_mib, most_boards } => format!(
            "{} is too large: tests may have {most_mib} MiB and {most_boards} boards in all",
            path.display()
        ),
        Error::MalformedTest { path, fault } => format!("{}: {fault}", path.display()),
        Error::UnsupportedSystem => "judging needs Linux".to_owned(),
        Error::Interrupted => "interrupted".to_owned(),
        Error::System(cause) => format!("the system failed the judge: {cause}"),
    }
}

fn after_a_colon(words: &str) -> String {
    if words.is_empty() { String::new() } else { format!(": {words}") }
}

pub fn ending(ending: Ending) -> String {
    match ending {
        Ending::Exited(status) => format!("it exited with status {status}"),
        Ending::Signalled(number) => format!("it was killed by {}", signal(number)),
        Ending::CpuLimit => "it ran out of processor time".to_owned(),
        Ending::WallLimit => "it slept or waited past the wall-clock limit".to_owned(),
        Ending::MemoryLimit => "it ran out of memory".to_owned(),
        Ending::OutputLimit => "it wrote too much".to_owned(),
    }
}

fn signal(number: i32) -> String {
    let Some(name) = signal_hook::low_level::signal_name(number) else {
        return format!("signal {number}");
    };
    let meaning = match name {
        "SIGSEGV" | "SIGBUS" => "an invalid memory access",
        "SIGABRT" => "an abort, a failed assertion or an uncaught exception",
        "SIGFPE" => "a division by zero",
        "SIGILL" => "an illegal instruction, often from a missing return",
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
