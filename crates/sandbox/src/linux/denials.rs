//! The list of what a confined program has been kept from.

use std::io;

use firenet_program::execution::Denial;
use rustix::io::Errno;

/// The most denials of opening that are kept, and the most of the others.
const MOST_DENIALS: usize = 32;

#[derive(Default)]
pub struct Denials {
    pub list: Vec<Denial>,
}

impl Denials {
    pub fn note(&mut self, denial: Denial) {
        let alike = self.list.iter().filter(|it| it.is_of_opening() == denial.is_of_opening());
        if alike.count() < MOST_DENIALS && !self.list.contains(&denial) {
            self.list.push(denial);
        }
    }

    /// Notes it, and gives the error for the call.
    pub fn refuse<T>(&mut self, denial: Denial) -> io::Result<T> {
        self.note(denial);
        Err(Errno::ACCESS.into())
    }
}
