//! Everything that people and scripts read: sentences, pictures and reports.

pub mod answers;
pub mod audit;
pub mod audit_json;
pub mod boards;
pub mod canvas;
pub mod causes;
pub mod comparison;
pub mod counterexample;
pub mod findings;
pub mod grades;
pub mod junit;
pub mod message;
pub mod panel;
pub mod picture;
pub mod progress;
pub mod style;
pub mod submission;
pub mod svg;
pub mod text;
pub mod user_tests;
pub mod verdict;
pub mod verdict_json;
