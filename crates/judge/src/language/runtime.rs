//! What a language's runtime needs, so that only the program's own use is held against it.

use std::io::Read;
use std::path::Path;
use std::process::Command;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Runtime {
    Native,
    Go,
    Java,
    /// Python, Perl, Ruby and their like.
    Interpreter,
    /// Node.js, PyPy, .NET and their like.
    Jit,
}

impl Runtime {
    /// Goes by the executable's name, or by the line `#!` of a script.
    pub fn of_command(executable: &Path) -> Self {
        let mut start = Vec::new();
        if executable.is_file() {
            let _ = std::fs::File::open(executable)
                .and_then(|file| file.take(128).read_to_end(&mut start));
        }
        let start = String::from_utf8_lossy(&start);
        let interpreter = start.strip_prefix("#!").and_then(|rest| rest.lines().next());
        let words = interpreter.unwrap_or_default().split_whitespace().map(Path::new);
        words.chain([executable]).find_map(Self::named).unwrap_or(Self::Native)
    }

    fn named(executable: &Path) -> Option<Self> {
        let name = executable.file_name()?.to_str()?;
        match name
            .trim_end_matches(|character: char| character.is_ascii_digit() || character == '.')
        {
            "java" => Some(Self::Java),
            "python" | "perl" | "ruby" | "php" | "lua" => Some(Self::Interpreter),
            "node" | "nodejs" | "deno" | "bun" | "pypy" | "dotnet" | "mono" | "kotlin"
            | "scala" => Some(Self::Jit),
            _ => None,
        }
    }

    /// Resident bytes that are the runtime's, with room for its garbage.
    pub fn footprint(self) -> u64 {
        let mib = match self {
            Self::Native => 0,
            Self::Go | Self::Interpreter => 16,
            Self::Java | Self::Jit => 128,
        };
        mib << 20
    }

    /// Adds what goes before the command's own arguments.
    pub fn configure(self, command: &mut Command, memory: u64) {
        match self {
            // Left alone, the JVM sizes its heap by the machine and collects only when that is full.
            // The stack cannot follow the system's limit, and performance data would go to /tmp.
            Self::Java => {
                command.arg(format!("-Xmx{}m", (memory >> 20).clamp(8, 1 << 16)));
                command.args([
                    "-Xss64m",
                    "-XX:+UseSerialGC",
                    "-XX:-UsePerfData",
                    "-DONLINE_JUDGE=true",
                ]);
                if let (None, Ok(here)) = (std::env::var_os("CLASSPATH"), std::env::current_dir()) {
                    command.env("CLASSPATH", here);
                }
            }
            Self::Interpreter | Self::Jit => {
                command.env("PYTHONDONTWRITEBYTECODE", "1");
            }
            // Printing a Rust backtrace takes more memory than the limit, and would hide the panic.
            Self::Native => {
                command.env_remove("RUST_BACKTRACE");
            }
            Self::Go => {}
        }
    }
}

/// Whether a crash was a runtime's refusal to allocate.
pub fn says_out_of_memory(stderr: &[u8]) -> bool {
    let stderr = String::from_utf8_lossy(stderr);
    let last_words = [
        "java.lang.OutOfMemoryError",
        "std::bad_alloc",
        "memory allocation of",
        "runtime: out of memory",
    ];
    stderr.trim_end().ends_with("\nMemoryError")
        || last_words.iter().any(|words| stderr.contains(words))
}
