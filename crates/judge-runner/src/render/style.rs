//! Colours, which `anstream` keeps or strips. None carries a meaning that the words do not.

use anstyle::{AnsiColor, Style};

pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const NOTABLE: Style = AnsiColor::Yellow.on_default().bold();
pub const MARGIN: Style = AnsiColor::Blue.on_default().bold();

/// Whether standard output shows colour.
pub fn is_coloured() -> bool {
    anstream::AutoStream::choice(&std::io::stdout()) != anstream::ColorChoice::Never
}
