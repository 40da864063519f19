//! A type of case for each target of the parser and the solver.

mod parse_bytes;
mod parse_memory;
mod parse_noise;
mod solver_agreement;
mod solver_large;
mod solver_laws;
mod solver_slowness;
mod solver_ways;

pub use parse_bytes::ParseBytes;
pub use parse_memory::ParseMemory;
pub use parse_noise::ParseNoise;
pub use solver_agreement::SolverAgreement;
pub use solver_large::SolverLarge;
pub use solver_laws::SolverLaws;
pub use solver_slowness::SolverSlowness;
pub use solver_ways::SolverWays;
