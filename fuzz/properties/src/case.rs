//! Showing the failing case, whether an assertion failed or the code under test panicked.

use std::cell::RefCell;
use std::sync::Once;

thread_local!(static CURRENT: RefCell<String> = const { RefCell::new(String::new()) });

/// While this lives, a panic on this thread prints its text first. That takes a hook, because
/// libFuzzer aborts without unwinding.
pub struct Case(());

impl Case {
    pub fn new(text: String) -> Self {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let next = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                CURRENT.with_borrow(|case| eprintln!("FAILING CASE {case}"));
                next(panic);
            }));
        });
        CURRENT.set(text);
        Self(())
    }
}

impl Drop for Case {
    fn drop(&mut self) {
        CURRENT.take();
    }
}

/// A shell command that gives `firenet` these bytes.
pub fn reproduction(input: &[u8], arguments: &str) -> String {
    let mut command = String::from("\nprintf -- '");
    for &byte in input {
        match byte {
            b'\n' | b' '..=b'~' if !b"'\\%".contains(&byte) => command.push(byte.into()),
            _ => command += &format!("\\{byte:03o}"),
        }
    }
    command + &format!("' | firenet {arguments}\n")
}
