//! How a program's author would build and run it, with no judge.

use anyhow::{Result, bail};

/// For a shell, in a folder where the source is `Main` with its extension.
pub struct PlainCommands {
    pub build: &'static str,
    pub run: &'static str,
}

impl PlainCommands {
    pub fn of(extension: &str) -> Result<Self> {
        let [build, run] = match extension {
            "c" => ["gcc -O2 -w -std=gnu11 Main.c -o program", "./program"],
            "cpp" => ["g++ -O2 -w -std=gnu++17 -fpermissive Main.cpp -o program", "./program"],
            "java" => ["javac Main.java", "java -Xmx64m -Xss64m Main"],
            "js" => ["true", "node Main.js"],
            "py" => ["python3 -m py_compile Main.py", "python3 Main.py"],
            _ => bail!("only C, C++, Java, JavaScript and Python are run plainly"),
        };
        Ok(Self { build, run })
    }
}
