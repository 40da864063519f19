//! Ctrl-C and its like, turned into a flag so that the judge can clean up before it ends.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub struct Signal(Arc<AtomicUsize>);

impl Signal {
    /// From here on, a signal to end no longer ends this process. Ask [`caught`](Self::caught).
    pub fn catch() -> std::io::Result<Self> {
        let caught = Arc::new(AtomicUsize::new(0));
        let signals = signal_hook::consts::TERM_SIGNALS.iter();
        #[cfg(unix)]
        let signals = signals.chain(&[signal_hook::consts::SIGHUP]);
        for &signal in signals {
            signal_hook::flag::register_usize(signal, Arc::clone(&caught), signal as usize)?;
        }
        Ok(Self(caught))
    }

    /// The number of the signal, if one has come.
    pub fn caught(&self) -> Option<u8> {
        Some(self.0.load(Relaxed) as u8).filter(|&signal| signal != 0)
    }
}
