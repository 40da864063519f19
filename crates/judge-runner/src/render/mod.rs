//! Everything that people and scripts read: sentences, pictures and reports.

pub mod answers;
pub mod audience;
pub mod audit;
pub mod audit_json;
pub mod boards;
pub mod canvas;
pub mod causes;
pub mod comparison;
pub mod counterexample;
pub mod download;
pub mod explanation;
pub mod feedback;
pub mod grade_rows;
pub mod grade_summary;
pub mod gradebook;
pub mod junit;
pub mod message;
pub mod no_score;
pub mod observation;
pub mod panel;
pub mod picture;
pub mod progress;
pub mod repair;
pub mod review;
pub mod spreadsheet;
pub mod style;
pub mod submission;
pub mod svg;
#[cfg(test)]
mod tests;
pub mod text;
pub mod user_tests;
pub mod verdict;
pub mod verdict_json;
