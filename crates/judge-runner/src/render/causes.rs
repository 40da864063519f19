//! Clauses that say what went wrong: with an execution, or with an output.

use firenet_problem::compare::Flaw;
use firenet_program::execution::Ending;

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
