//! A type of case for each target of the judge and of grading.

mod compare_output;
mod fill_gradebook;
mod program;
mod read_reports;
mod read_source;
mod repair_edits;
mod term;
mod text;

pub use compare_output::CompareOutput;
pub use fill_gradebook::FillGradebook;
pub use program::Program;
pub use read_reports::ReadReports;
pub use read_source::ReadSource;
pub use repair_edits::RepairEdits;
pub use term::Term;
