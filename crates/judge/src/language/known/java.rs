//! Java. It ties names to files, so the names are found, and a submission's file may have any.

use std::path::Path;
use std::process::Command;

use crate::Error;
use crate::language::definition::{Language, Runtime};
use crate::language::source::{self, pattern};
use crate::language::workshop::{CommandLine, Compiler, Workshop};

pub const JAVA: Language = Language {
    extensions: &["java"],
    build,
    runtime: Runtime {
        commands: &["java"],
        footprint: 128,
        has_java_limits: true,
        configure,
        out_of_memory: &["java.lang.OutOfMemoryError"],
    },
};

fn build(workshop: &Workshop<'_>) -> Result<CommandLine, Error> {
    let text = source::text(&workshop.source);
    let public = public_class(&text);
    let file = workshop.write(format!("{}.java", public.as_deref().unwrap_or("main")), text)?;
    let classes = workshop.folder.path().join("classes");
    std::fs::create_dir(&classes)?;
    workshop.compile(&Compiler("Java", &["javac"]), |command| {
        command.args([
            "-J-XX:-UsePerfData",
            "-nowarn",
            "-encoding",
            "UTF-8",
            "-d",
            "classes",
            &file,
        ])
    })?;
    let main = main_class(&classes, public.as_deref())?;
    Ok(("java".into(), vec!["-cp".into(), classes.into(), main.into()]))
}

/// Left alone, the JVM sizes its heap by the machine and collects only when that is full. The stack
/// cannot follow the system's limit, and performance data would go to /tmp.
fn configure(command: &mut Command, memory: u64) {
    command.arg(format!("-Xmx{}m", (memory >> 20).clamp(8, 1 << 16)));
    command.args(["-Xss64m", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-DONLINE_JUDGE=true"]);
    if let (None, Ok(here)) = (std::env::var_os("CLASSPATH"), std::env::current_dir()) {
        command.env("CLASSPATH", here);
    }
}

/// The name of the public top-level type, which the file must be named after.
fn public_class(source: &str) -> Option<String> {
    let mut depth = 0;
    let outside_braces = |letter: &char| {
        depth += i64::from(*letter == '{') - i64::from(*letter == '}');
        depth == 0
    };
    let outline: String = source::code_alone(source).chars().filter(outside_braces).collect();
    let declaration = pattern(r"(?s)\bpublic\b.*?\b(?:class|interface|enum|record)\s+([^\s<(}/]+)");
    Some(declaration.captures(&outline)?[1].to_owned())
}

/// The full name of the compiled class that has a `main`: the public one, else `Main`, else any.
fn main_class(classes: &Path, public: Option<&str>) -> Result<String, Error> {
    // The name and the type of `main(String[])`, as constants in a class file.
    const SIGNS: [&[u8]; 2] = [b"\x01\x00\x04main", b"([Ljava/lang/String;)V"];
    let mut candidates = Vec::new();
    let entries = walkdir::WalkDir::new(classes).into_iter().flatten();
    for entry in entries.filter(|entry| entry.file_type().is_file()) {
        let bytes = std::fs::read(entry.path())?;
        if SIGNS.iter().all(|sign| bytes.windows(sign.len()).any(|window| window == *sign)) {
            let name =
                entry.path().strip_prefix(classes).unwrap_or(entry.path()).with_extension("");
            let simple = name.file_name().and_then(|name| name.to_str());
            let full = name.to_string_lossy().replace('/', ".");
            candidates.push((simple != public, simple != Some("Main"), full));
        }
    }
    let best = candidates.into_iter().min().map(|(.., name)| name);
    best.ok_or_else(|| {
        Error::Compile("no class has a `public static void main(String[] args)`".into())
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn finds_the_public_class_past_comments_literals_and_nested_classes() {
        for (source, expected) in [
            ("package a.b; public final class Net {}", Some("Net")),
            ("// public class A\n/* public class B \\*/ public\nclass C<T> {}", Some("C")),
            (
                r#"class A { public class B {} char c = '}'; String s = "\"} public class D"; }"#,
                None,
            ),
            ("class A { char c = '\\''; } public enum E {}", Some("E")),
            ("/* never closed public class A", None),
        ] {
            assert_eq!(super::public_class(source).as_deref(), expected, "{source}");
        }
    }
}
