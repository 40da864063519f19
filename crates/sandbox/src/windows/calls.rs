//! The results of calls to Windows.

use std::io;

/// For the many calls that give 0 when they fail.
pub fn checked(result: windows_sys::core::BOOL) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
