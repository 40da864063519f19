//! Ctrl-C and its like, turned into a flag so that the judge can clean up before it ends.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub struct Signal(Arc<AtomicUsize>);

impl Signal {
    /// From here on, a signal to end no longer ends this process: ask [`caught`](Self::caught).
    /// One that was being ignored, as under `nohup`, still is.
    pub fn catch() -> std::io::Result<Self> {
        let caught = Arc::new(AtomicUsize::new(0));
        let signals = signal_hook::consts::TERM_SIGNALS.iter();
        #[cfg(unix)]
        let signals = signals.chain(&[signal_hook::consts::SIGHUP]);
        let ignored = ignored_signals();
        for &signal in signals.filter(|&signal| ignored >> (signal - 1) & 1 == 0) {
            signal_hook::flag::register_usize(signal, Arc::clone(&caught), signal as usize)?;
        }
        Ok(Self(caught))
    }

    /// The number of the signal, if one has come.
    pub fn caught(&self) -> Option<u8> {
        Some(self.0.load(Relaxed) as u8).filter(|&signal| signal != 0)
    }
}

/// A bit for each, from signal 1 up.
fn ignored_signals() -> u128 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()).unwrap_or(0)
}
