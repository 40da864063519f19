//! Ctrl-C and its like, turned into a flag so that the judge can clean up before it ends.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::error::SandboxError;

/// The default one comes only by [`raise`](Self::raise).
#[derive(Clone, Default)]
pub struct Interrupt {
    /// The number of the last signal, or 0.
    caught: Arc<AtomicUsize>,
}

/// The user has asked to stop, by this signal.
pub struct Interrupted {
    pub signal: u8,
}

impl Interrupt {
    /// From here on, a signal to end does not end this process: ask [`check`](Self::check).
    /// A signal that was being ignored, as under `nohup`, stays ignored.
    pub fn catch() -> Result<Self, SandboxError> {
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

    /// As if this signal had been caught.
    pub fn raise(&self, signal: u8) {
        self.caught.store(signal.into(), Relaxed);
    }

    pub fn has_come(&self) -> bool {
        self.check().is_err()
    }

    pub fn check(&self) -> Result<(), Interrupted> {
        match self.caught.load(Relaxed) {
            0 => Ok(()),
            signal => Err(Interrupted { signal: signal as u8 }),
        }
    }
}
