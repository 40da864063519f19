//! SuiteSparse's `btf_maxtrans`, loaded at run time so that it may be missing.

#![allow(unsafe_code)]

use libloading::{Library, library_filename};

use crate::graph::Graph;

type MaxTrans = unsafe extern "C" fn(
    rows: i32,
    columns: i32,
    starts: *const i32,
    edges: *const i32,
    work_limit: f64,
    work_done: *mut f64,
    mates: *mut i32,
    scratch: *mut i32,
) -> i32;

/// `btf.h` asks for this much scratch space for each column of the matrix.
const SCRATCH_PER_COLUMN: usize = 5;

const NO_WORK_LIMIT: f64 = 0.0;

pub struct Btf {
    max_trans: MaxTrans,
    mates: Vec<i32>,
    scratch: Vec<i32>,
    /// It must stay loaded for as long as `max_trans` may be called.
    _library: Library,
}

impl Btf {
    pub fn load() -> Option<Self> {
        // SAFETY: BTF has no initialisers, so loading it runs no code.
        let library = unsafe { Library::new(library_filename("btf")) }.ok()?;
        // SAFETY: `MaxTrans` is the declaration in `btf.h`, and the library is kept with the pointer.
        let max_trans = *unsafe { library.get::<MaxTrans>(b"btf_maxtrans") }.ok()?;
        Some(Self { max_trans, mates: Vec::new(), scratch: Vec::new(), _library: library })
    }

    /// Row runs are the columns of BTF's matrix.
    pub fn matching_size(&mut self, graph: &Graph) -> i32 {
        self.mates.resize(graph.column_runs() as usize, 0);
        self.scratch.resize(SCRATCH_PER_COLUMN * graph.row_runs(), 0);
        let mut work_done = 0.0;
        // SAFETY: `Graph` is a valid compressed-column matrix, and the two arrays have the lengths
        // that `btf.h` asks for.
        unsafe {
            (self.max_trans)(
                graph.column_runs(),
                graph.row_runs() as i32,
                graph.starts().as_ptr(),
                graph.edges().as_ptr(),
                NO_WORK_LIMIT,
                &mut work_done,
                self.mates.as_mut_ptr(),
                self.scratch.as_mut_ptr(),
            )
        }
    }
}
