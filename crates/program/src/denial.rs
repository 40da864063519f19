//! What confinement refuses a program.

use std::path::PathBuf;

/// Something that a confined program tried, and was kept from. As text, it follows "kept it from".
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Denial {
    /// A file that isolation hides, or another program's socket.
    #[error("opening {0}")]
    Opening(PathBuf),
    #[error("changing {0}")]
    Changing(PathBuf),
    #[error("using the network")]
    Network,
    #[error("signalling another process")]
    Signalling,
    /// The first version of Landlock forbids this, even for the program's own files.
    #[error("moving a file to another folder, which takes Linux 5.19")]
    Moving,
    #[error("a system call that can reach other files or processes")]
    OtherCall,
}

impl Denial {
    /// Runtimes look for many files that they can do without, so such a denial says little.
    pub fn is_of_opening(&self) -> bool {
        matches!(self, Self::Opening(_))
    }
}
