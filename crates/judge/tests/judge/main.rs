//! The judge, on programs that are closures. They only say how long they took, so no test waits.

mod cancelling;
mod counterexamples;
mod diagnosis;
mod hazards;
mod jobs;
mod observations;
mod programs;
mod scores;
mod shrink;
mod timing;
mod verdicts;
mod ways_of_failing;
