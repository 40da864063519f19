//! Ctrl-C and its like, turned into a flag so that the judge can clean up before it ends.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub struct Signal {
    /// The number of the last signal, or 0.
    caught: Arc<AtomicUsize>,
}

impl Signal {
    /// From here on, a signal to end does not end this process: ask [`caught`](Self::caught).
    /// A signal that was being ignored, as under `nohup`, stays ignored.
    pub fn catch() -> std::io::Result<Self> {
        let caught = Arc::new(AtomicUsize::new(0));
        let signals = signal_hook::consts::TERM_SIGNALS.iter();
        #[cfg(unix)]
        let signals = signals.chain(&[signal_hook::consts::SIGHUP]);
        #[cfg(unix)]
        let signals = signals.filter(|&&signal| !crate::unix::child::is_ignored(signal));
        for &signal in signals {
            signal_hook::flag::register_usize(signal, Arc::clone(&caught), signal as usize)?;
        }
        Ok(Self { caught })
    }

    /// The number of the signal, if one has come.
    pub fn caught(&self) -> Option<u8> {
        match self.caught.load(Relaxed) {
            0 => None,
            number => Some(number as u8),
        }
    }
}
