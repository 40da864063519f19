//! What `ps` says of a running program. It is the one way to ask that every Unix has.

use std::process::{Command, Stdio};
use std::time::Duration;

use rustix::process::Pid;

use crate::usage::Usage;

/// The memory is that of the largest process. If `ps` does not work, nothing is known.
pub fn usage_of_group(head: Pid) -> Usage {
    let mut ps = Command::new("/bin/ps");
    if cfg!(target_os = "linux") {
        // A row for each thread. Otherwise the state would be only that of the first.
        ps.arg("-L");
    }
    ps.args(["-o", "rss=", "-o", "time=", "-o", "state=", "-g", &head.to_string()]);
    let Ok(answer) = ps.env_clear().stdin(Stdio::null()).output() else { return Usage::default() };
    let mut total = Usage::default();
    for row in String::from_utf8_lossy(&answer.stdout).lines().filter_map(read_row) {
        total.cpu += row.cpu;
        total.memory = total.memory.max(row.memory);
        total.wants_a_core |= row.wants_a_core;
    }
    total
}

fn read_row(row: &str) -> Option<Usage> {
    let [kib, time, state] = row.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    let mut seconds = 0.0;
    for part in time.split(':') {
        seconds = 60.0 * seconds + part.parse::<f64>().ok()?;
    }
    Some(Usage {
        cpu: Duration::try_from_secs_f64(seconds).ok()?,
        memory: kib.parse::<u64>().ok()? << 10,
        wants_a_core: state.starts_with('R'),
        ..Usage::default()
    })
}

#[test]
fn rows_are_read_as_linux_and_macos_print_them() {
    let read = |row| read_row(row).map(|it| (it.memory, it.cpu.as_millis(), it.wants_a_core));
    assert_eq!(read(" 2048 01:01:02 S"), Some((2 << 20, 3_662_000, false)));
    assert_eq!(read("  1024   1:00.25 Rs  "), Some((1 << 20, 60_250, true)));
    assert_eq!(read("ps: illegal option"), None);
}
