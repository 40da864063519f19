//! A child's memory is its own. This test has a process to itself, because it makes that large.

#![cfg(target_os = "linux")]

use std::time::Duration;

use firenet_judge::{Ending, Limits, Program};

#[test]
fn a_large_judge_does_not_make_a_small_program_large() {
    let ballast = std::hint::black_box(vec![1_u8; 100 << 20]);
    let ending = |script: &str| {
        let program = Program::from_command(
            "sh".as_ref(),
            &["-c".into(), script.into()],
            &Default::default(),
        )
        .unwrap();
        program.execute(b"", Limits::new(Duration::from_secs(60), 32), &|| false).unwrap().ending
    };
    assert_eq!(ending("true"), Ending::Exited(0));
    // The one line is 60 MB, which `sort` holds while it waits for more.
    assert_eq!(ending("{ head -c 60000000 /dev/zero; sleep 60; } | sort"), Ending::MemoryLimit);
    drop(ballast);
}
