//! What the tests need of Linux: its compiler, its isolation and its processes.

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::tools::has;
use crate::{BINARY, root, shell};

pub fn can_isolate() -> bool {
    has("isolation", firenet_sandbox::execute::check_isolation().is_ok())
}

/// Compiles C into a folder, for a test that is not about building. Given source, the judge would
/// compile it three times and search it for hazards.
pub fn compile(source: &Path, folder: &Path) -> PathBuf {
    let program = folder.join("program");
    let mut gcc = assert_cmd::Command::new("gcc");
    gcc.args(["-O2", "-std=gnu11", "-DONLINE_JUDGE", "-I"])
        .arg(root().join("fixtures/submissions"));
    gcc.arg(source).arg("-lm").arg("-o").arg(&program).assert().success();
    program
}

/// Starts `firenet` with its temporary files in `folder`. It is open to Ctrl-C even if the tests
/// are a background job, which ignores that.
pub fn start_interruptible(arguments: &[&str], folder: &Path) -> Child {
    let mut command = Command::new("env");
    command.args(["--default-signal=INT", BINARY]).args(arguments);
    command.current_dir(folder).env("TMPDIR", folder).stdout(Stdio::null()).spawn().unwrap()
}

/// Waits until something holds, and then sends a signal. The child must not end first.
pub fn signal_when(child: &mut Child, signal: &str, is_time: impl Fn() -> bool) {
    while !is_time() {
        assert_eq!(child.try_wait().unwrap(), None, "it ended before SIG{signal}");
        std::thread::sleep(Duration::from_millis(2));
    }
    shell(&format!("kill -{signal} {}", child.id())).success();
}

/// The processes whose working directory is, or was, inside a folder.
pub fn processes_inside(folder: &Path) -> usize {
    let processes = Path::new("/proc").read_dir().unwrap().flatten();
    let directories = processes.filter_map(|process| process.path().join("cwd").read_link().ok());
    directories.filter(|directory| directory.starts_with(folder) && directory != folder).count()
}

pub fn assert_nothing_left(temporary: &Path) {
    assert_eq!(processes_inside(temporary), 0, "processes are left");
    assert_eq!(temporary.read_dir().unwrap().count(), 0, "files are left");
}
