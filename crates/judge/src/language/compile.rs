//! Compiling as online judges do, and leniently enough for old contest code.

use std::ffi::{OsStr, OsString};
use std::io::ErrorKind;
use std::path::Path;
use std::time::Duration;

use super::runtime::Runtime;
use super::{command_in, java, source};
use crate::{Allowance, Cancel, Ending, Error, process};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
    Rust,
    Python,
    Java,
    Go,
}

/// An executable and its arguments.
type CommandLine = (OsString, Vec<OsString>);

const C_FAMILY: [&str; 5] = ["-O2", "-w", "-DONLINE_JUDGE", "-D__int64=long long", "-pthread"];

/// What was a warning when the problem was set, and is an error to today's compilers.
const OLD_C: [&str; 6] = [
    "-fcommon",
    "-Wno-implicit-function-declaration",
    "-Wno-implicit-int",
    "-Wno-int-conversion",
    "-Wno-incompatible-pointer-types",
    "-Wno-return-mismatch",
];

/// Prints the interpreter's own path, which spares each run a version manager's wrapper.
const PYTHON_CHECK: &str = "import sys
sys.tracebacklimit = 0
compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')
sys.stdout.write(sys.executable)";

impl Language {
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?;
        match &*extension.to_ascii_lowercase() {
            "c" if extension == "c" => Some(Self::C),
            "c" | "cc" | "cpp" | "cxx" | "c++" => Some(Self::Cpp),
            "rs" => Some(Self::Rust),
            "py" | "py3" => Some(Self::Python),
            "java" => Some(Self::Java),
            "go" => Some(Self::Go),
            _ => None,
        }
    }

    pub fn runtime(self) -> Runtime {
        match self {
            Self::C | Self::Cpp | Self::Rust => Runtime::Native,
            Self::Python => Runtime::Interpreter,
            Self::Java => Runtime::Java,
            Self::Go => Runtime::Go,
        }
    }

    /// Its name, its extension, and the compilers to try.
    fn facts(self) -> (&'static str, &'static str, &'static [&'static str]) {
        match self {
            Self::C => ("C", "c", &["gcc", "cc", "clang"]),
            Self::Cpp => ("C++", "cpp", &["g++", "c++", "clang++"]),
            Self::Rust => ("Rust", "rs", &["rustc"]),
            Self::Python => ("Python", "py", &["python3", "python"]),
            Self::Java => ("Java", "java", &["javac"]),
            Self::Go => ("Go", "go", &["go"]),
        }
    }

    /// Compiles a copy of the source in `folder`.
    pub fn compile(
        self,
        path: &Path,
        folder: &Path,
        cancel: Cancel<'_>,
    ) -> Result<CommandLine, Error> {
        let text = source::read(path, self)?;
        let stem = match self {
            Self::Java => java::public_class(&String::from_utf8_lossy(&text)),
            // To Go a name's end chooses a platform, and Python would import a `random.py`.
            Self::Go | Self::Python => None,
            _ => source::plain_stem(path),
        };
        let file = format!("{}.{}", stem.as_deref().unwrap_or("main"), self.facts().1);
        std::fs::write(folder.join(&file), text)?;
        let compiler = |words: &[&str], more: &[&OsStr]| {
            let words: Vec<_> = words.iter().map(OsStr::new).chain(more.iter().copied()).collect();
            self.run_compiler(&words, folder, cancel)
        };
        let c_family = |standards: &[&str], leniency: &[&str]| {
            let headers = [OsStr::new("-iquote"), path.parent().unwrap_or(folder).as_os_str()];
            let attempt = |standard: &&str| {
                compiler(
                    &[&[*standard], leniency, &C_FAMILY, &[&file, "-o", "program", "-lm"]].concat(),
                    &headers,
                )
            };
            // Old code collides with newer standards' names, and new code needs them.
            match attempt(&standards[0]) {
                Err(Error::Compile(words)) => {
                    let mut later = standards[1..].iter().map(attempt);
                    later
                        .find(|outcome| !matches!(outcome, Err(Error::Compile(_))))
                        .unwrap_or(Err(Error::Compile(words)))
                }
                outcome => outcome,
            }
        };
        match self {
            Self::C => c_family(&["-std=gnu11", "-std=gnu2x"], &OLD_C)?,
            Self::Cpp => c_family(
                &["-std=gnu++17", "-std=gnu++11", "-std=gnu++98", "-std=gnu++2b"],
                &["-fpermissive"],
            )?,
            Self::Rust => {
                let flags = [
                    "-O",
                    "--edition=2021",
                    "--crate-name=main",
                    "--cfg=ONLINE_JUDGE",
                    "-Awarnings",
                ];
                compiler(&[&flags[..], &[&file, "-o", "program"]].concat(), &[])?
            }
            Self::Go => compiler(&["build", "-buildmode=exe", "-o", "program", &file], &[])?,
            Self::Python => {
                let interpreter = compiler(&["-c", PYTHON_CHECK, &file], &[])?;
                let interpreter = String::from_utf8_lossy(&interpreter).into_owned();
                return Ok((interpreter.into(), vec![folder.join(file).into()]));
            }
            Self::Java => {
                let classes = folder.join("classes");
                std::fs::create_dir(&classes)?;
                compiler(
                    &[
                        "-J-XX:-UsePerfData",
                        "-nowarn",
                        "-encoding",
                        "UTF-8",
                        "-d",
                        "classes",
                        &file,
                    ],
                    &[],
                )?;
                let main = java::main_class(&classes, stem.as_deref())?;
                return Ok(("java".into(), vec!["-cp".into(), classes.into(), main.into()]));
            }
        };
        Ok((folder.join("program").into(), Vec::new()))
    }

    /// Gives the compiler's standard output.
    fn run_compiler(
        self,
        arguments: &[&OsStr],
        folder: &Path,
        cancel: Cancel<'_>,
    ) -> Result<Vec<u8>, Error> {
        let (language, _, tools) = self.facts();
        for tool in tools {
            let mut command = command_in(folder, tool);
            command.args(arguments);
            if self == Self::Go
                && ["GOCACHE", "HOME"].iter().all(|name| std::env::var_os(name).is_none())
            {
                command.env("GOCACHE", folder.join("cache"));
            }
            let run = match process::run(
                command,
                b"",
                Allowance::new(Duration::from_secs(60), 2048),
                cancel,
            ) {
                Err(Error::Start { cause, .. }) if cause.kind() == ErrorKind::NotFound => {
                    continue;
                }
                run => run?,
            };
            return match run.ending {
                Ending::Exited(0) => Ok(run.stdout),
                Ending::Exited(_) => Err(Error::Compile([run.stdout, run.stderr].concat())),
                ending => Err(Error::Compile(format!("`{tool}` did not finish: {ending}").into())),
            };
        }
        Err(Error::MissingTool { language, tool: tools[0] })
    }
}
