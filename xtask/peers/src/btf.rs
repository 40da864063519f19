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

pub struct Btf {
    max_trans: MaxTrans,
    mates: Vec<i32>,
    scratch: Vec<i32>,
    _library: Library,
}

impl Btf {
    pub fn load() -> Option<Self> {
        // SAFETY: BTF has no initialisers, and `MaxTrans` is the declaration in its `btf.h`. The
        // library is kept for as long as the pointer.
        let (max_trans, _library) = unsafe {
            let library = Library::new(library_filename("btf")).ok()?;
            (*library.get::<MaxTrans>(b"btf_maxtrans").ok()?, library)
        };
        Some(Self { max_trans, mates: Vec::new(), scratch: Vec::new(), _library })
    }

    /// Row runs are the columns of BTF's matrix.
    pub fn matching(&mut self, graph: &Graph) -> i32 {
        self.mates.resize(graph.column_runs() as usize, 0);
        self.scratch.resize(5 * graph.row_runs(), 0);
        // SAFETY: `Graph` is a valid compressed-column matrix, and the two arrays have the lengths
        // that `btf.h` asks for.
        unsafe {
            (self.max_trans)(
                graph.column_runs(),
                graph.row_runs() as i32,
                graph.starts().as_ptr(),
                graph.edges().as_ptr(),
                0.0,
                &mut 0.0,
                self.mates.as_mut_ptr(),
                self.scratch.as_mut_ptr(),
            )
        }
    }
}
