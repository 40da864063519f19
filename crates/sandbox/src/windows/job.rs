//! A program in a job object, which no descendant can leave.
//!
//! Windows does not tell whether a thread waits for a core, so such waiting counts as sleep.

use std::io;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::Child;
use std::ptr::{null, null_mut};
use std::time::{Duration, Instant};

use firenet_program::execution::Ending;
use windows_sys::Win32::Foundation::{HANDLE, NTSTATUS};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JOBOBJECTINFOCLASS, JobObjectBasicAccountingInformation,
    JobObjectBasicProcessIdList, JobObjectExtendedLimitInformation, QueryInformationJobObject,
    SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION,
    WaitForSingleObject,
};

use super::calls::checked;
use super::pipe::Pipe;
use crate::error::SandboxError;
use crate::launch::Launch;
use crate::processes::{Processes, Streams};
use crate::usage::{Ended, TICK, Usage};

#[link(name = "ntdll")]
unsafe extern "system" {
    /// `ResumeThread` would need the first thread's handle, which `Child` keeps to itself.
    fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
}

/// The first hexadecimal digit of the code of an exception that ends a process.
const FIRST_DIGITS_OF_EXCEPTIONS: [u32; 2] = [0x8, 0xC];

/// How long killed processes may take to be gone. Until then their folder cannot be removed.
const TIME_TO_END: Duration = Duration::from_secs(10);

/// Closing the job kills its processes, also if the judge itself is killed.
pub struct Job {
    job: OwnedHandle,
    head: Child,
}

/// Windows's `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for more than one.
#[repr(C)]
#[derive(Default)]
struct ProcessList {
    assigned: u32,
    listed: u32,
    ids: [usize; 32],
}

impl Processes for Job {
    fn start(launch: &Launch<'_>, streams: Streams<'_>) -> Result<Self, SandboxError> {
        let job = new_job()?;
        let mut command = streams.given_to(launch.command)?;
        // It must start nothing before it is in the job. In a new group, Ctrl-C does not reach it.
        command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP);
        let mut head = command.spawn().map_err(|cause| launch.cannot_start(cause))?;
        if let Err(cause) = resume_in(&job, &head) {
            let _ = head.kill();
            return Err(launch.cannot_start(cause));
        }
        Ok(Self { job, head })
    }

    fn wait_a_tick(&mut self, _: [&Pipe; 2]) -> io::Result<bool> {
        // SAFETY: the handle is open.
        unsafe { WaitForSingleObject(self.head.as_raw_handle(), TICK.subsec_millis()) };
        Ok(self.head.try_wait()?.is_some())
    }

    /// The memory is the peak of the largest process.
    fn usage(&mut self) -> Usage {
        let counted = self.accounting();
        let hundreds_of_nanoseconds = (counted.TotalUserTime + counted.TotalKernelTime) as u64;
        let list: ProcessList = self.query(JobObjectBasicProcessIdList);
        let members = list.ids.iter().take(list.listed as usize).filter_map(|&id| open(id));
        let peaks = members.map(|member| peak_memory(&member));
        Usage {
            cpu: Duration::from_nanos(100 * hundreds_of_nanoseconds),
            memory: peaks.fold(peak_memory(&self.head), u64::max),
            ..Usage::default()
        }
    }

    fn end(&mut self) -> io::Result<Ended> {
        let usage = self.usage();
        // SAFETY: the handle is open.
        checked(unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) })?;
        let code = self.head.wait()?.code().unwrap_or(1);
        let killed_at = Instant::now();
        while self.accounting().ActiveProcesses > 0 && killed_at.elapsed() < TIME_TO_END {
            std::thread::sleep(TICK);
        }
        let is_an_exception = FIRST_DIGITS_OF_EXCEPTIONS.contains(&(code.cast_unsigned() >> 28));
        let ending = if is_an_exception { Ending::Signalled(code) } else { Ending::Exited(code) };
        Ok(Ended { ending, usage })
    }
}

impl Job {
    fn accounting(&self) -> JOBOBJECT_BASIC_ACCOUNTING_INFORMATION {
        self.query(JobObjectBasicAccountingInformation)
    }

    /// `Answer` is the plain numbers that go with the class. What cannot be learnt stays 0.
    fn query<Answer: Default>(&self, class: JOBOBJECTINFOCLASS) -> Answer {
        let mut answer = Answer::default();
        let place = (&raw mut answer).cast();
        let size = size_of::<Answer>() as u32;
        // SAFETY: the handle is open, and the place is a live local of that size.
        unsafe {
            QueryInformationJobObject(self.job.as_raw_handle(), class, place, size, null_mut())
        };
        answer
    }
}

fn new_job() -> io::Result<OwnedHandle> {
    // SAFETY: the handle is new, or else null.
    let job = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(null(), null())) };
    let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    // Without the second, a crash would open a dialogue and wait.
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    let class = JobObjectExtendedLimitInformation;
    let place = (&raw const limits).cast();
    let size = size_of_val(&limits) as u32;
    // SAFETY: the handle is open, and the place is a live local of that class and size.
    checked(unsafe { SetInformationJobObject(job.as_raw_handle(), class, place, size) })?;
    Ok(job)
}

fn resume_in(job: &OwnedHandle, head: &Child) -> io::Result<()> {
    // SAFETY: both handles are open.
    let status = unsafe {
        checked(AssignProcessToJobObject(job.as_raw_handle(), head.as_raw_handle()))?;
        NtResumeProcess(head.as_raw_handle())
    };
    if status < 0 { Err(io::Error::other(format!("status {status:#X}"))) } else { Ok(()) }
}

fn open(id: usize) -> Option<OwnedHandle> {
    // SAFETY: the handle is new, or else null.
    let process = unsafe {
        HandleOrNull::from_raw_handle(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, id as u32))
    };
    process.try_into().ok()
}

/// Resident bytes, or 0 if they cannot be learnt.
fn peak_memory(process: &impl AsRawHandle) -> u64 {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: the handle is open, and the pointer is to a live local of that size.
    unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
    counters.PeakWorkingSetSize as u64
}
