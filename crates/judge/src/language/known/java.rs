//! Java. It ties names to files, so the names are found, and a submission's file may have any.

use std::path::Path;
use std::process::Command;

use crate::language::definition::{Built, Language, Runtime, Trace};
use crate::language::remarks::Hint;
use crate::language::runner::CommandLine;
use crate::language::source::{SourceFile, Sources, pattern};
use crate::language::workshop::{COMPILE_TIME, Workshop, refusal};
use crate::{Cancel, Error};

pub const JAVA: Language = Language {
    extensions: &["java"],
    is_entry: |file, _| pattern!(r"\bvoid\s+main\s*\(").is_match(&file.code()),
    adapt: |sources| sources.adapt(&["java"], adapt),
    build,
    read_crash,
    runtime: Runtime {
        commands: &["java"],
        footprint: 128,
        favour: Some(("Java", |limits| limits.java)),
        configure,
        out_of_memory: &["java.lang.OutOfMemoryError"],
        ..Runtime::NONE
    },
    ..Language::DEFAULTS
};

fn adapt(file: &mut SourceFile) -> String {
    if let Some(class) = public_class(&file.code()) {
        file.copy.set_file_name(class + ".java");
    }
    file.text()
}

fn build(workshop: &mut Workshop, cancel: Cancel<'_>) -> Result<Built, Error> {
    let (javac, java) = (workshop.tool("Java", &["javac"])?, workshop.tool("Java", &["java"])?);
    let classes = workshop.path("classes");
    workshop.make_folder(&classes)?;
    let mut class_path = vec![classes.clone()];
    for folder in &workshop.include {
        class_path.extend([folder.clone(), folder.join("*")]);
    }
    let class_path = std::env::join_paths(class_path).map_err(std::io::Error::other)?;
    let mut command = Command::new(javac);
    command.args(["-J-XX:-UsePerfData", "-J-XX:TieredStopAtLevel=1", "-nowarn", "-proc:none"]);
    command.args(["-encoding", "UTF-8", "-cp"]).arg(&class_path).arg("-d").arg(&classes);
    let entry = workshop.sources.entry().copy.clone();
    // Another program in the folder may have classes of the same names.
    let sources = &workshop.sources;
    let is_used = |file: &SourceFile| {
        let mut others = sources.with(&["java"]).filter(|other| other.copy != file.copy);
        file.copy == entry
            || !(JAVA.is_entry)(file, &[])
            || others.any(|it| it.code().contains(file.stem()))
    };
    let units =
        sources.with(&["java"]).filter(|file| file.stem() != "module-info" && is_used(file));
    command.args(&workshop.flags).args(units.map(|file| &file.copy));
    if let Err(words) = workshop.compile(command, COMPILE_TIME, cancel)? {
        let is_missing = pattern!(r"error: package [a-z][\w.]* does not exist").is_match(&words);
        return Err(refusal(words, is_missing.then_some(Hint::MissingSource)));
    }
    let main = main_class(&classes, &entry).ok_or_else(|| {
        refusal("no class has a `public static void main(String[] args)`\n", [Hint::NoMain])
    })?;
    let arguments = vec!["-cp".into(), class_path, main.into()];
    Ok(Built { line: CommandLine { arguments, ..CommandLine::of(java) }, ..Built::default() })
}

/// Left alone, the JVM sizes its heap by the machine and collects only when that is full. The stack
/// cannot follow the system's limit, and performance data would go to /tmp.
fn configure(command: &mut Command, memory: u64) {
    command.arg(format!("-Xmx{}m", (memory >> 20).clamp(8, 1 << 16)));
    command.args(["-Xss64m", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-DONLINE_JUDGE=true"]);
    // The start of a longer trace would not be kept. With reserved pages, a stack overflow takes
    // 200 MiB more to report, and Java 8 has none.
    command.args(["-XX:MaxJavaStackTraceDepth=64", "-XX:StackReservedPages=0"]);
    command.arg("-XX:+IgnoreUnrecognizedVMOptions");
    if let (None, Ok(here)) = (std::env::var_os("CLASSPATH"), std::env::current_dir()) {
        command.env("CLASSPATH", here);
    }
}

/// The name of the public top-level type, which the file must be named after.
fn public_class(code: &str) -> Option<String> {
    let mut depth = 0;
    let outside_braces = |letter: &char| {
        depth += i64::from(*letter == '{') - i64::from(*letter == '}');
        depth == 0
    };
    let outline: String = code.chars().filter(outside_braces).collect();
    let declaration = pattern!(concat!(
        r"\bpublic\s+(?:(?:final|abstract|sealed|non-sealed|strictfp|@\w+)\s+)*",
        r"@?(?:class|interface|enum|record)\s+([^\s<(}/]+)",
    ));
    Some(declaration.captures(&outline)?[1].to_owned())
}

/// The full name of the compiled class that has a `main`: the file's own, else `Main`, else any.
fn main_class(classes: &Path, entry: &Path) -> Option<String> {
    let entries = walkdir::WalkDir::new(classes).into_iter().flatten();
    let candidates = entries.filter_map(|class| {
        let rank = rank_of_main(&std::fs::read(class.path()).ok()?)?;
        let name = class.path().strip_prefix(classes).ok()?.with_extension("");
        let (is_own, is_main) = (name.file_name() == entry.file_stem(), name.ends_with("Main"));
        Some((rank, !is_own, !is_main, name.to_string_lossy().replace('/', ".")))
    });
    candidates.min().map(|(.., name)| name)
}

/// Goes by the constants of a class file. From Java 21, `main` need have no parameters.
fn rank_of_main(class: &[u8]) -> Option<u8> {
    const JAVA_21: u8 = 65;
    let has = |sign: &[u8]| class.windows(sign.len()).any(|window| window == sign);
    match has(b"\x01\x00\x04main") {
        true if has(b"([Ljava/lang/String;)V") => Some(0),
        true if *class.get(7)? >= JAVA_21 => Some(1),
        _ => None,
    }
}

fn read_crash(stderr: &str, sources: &Sources) -> Option<Trace> {
    let start = stderr.rfind("\nCaused by: ").or(stderr.find("Exception in thread "))?;
    // The library's frames have a module and a slash, and its files may be named as the user's are.
    let frames =
        pattern!(r"(?m)^\tat [^/(]+\((?<file>.+):(?<line>\d+)\)").captures_iter(&stderr[start..]);
    let is_stack_overflow = stderr[start..].contains("java.lang.StackOverflowError");
    Some(Trace { is_stack_overflow, place: sources.first_place(frames), ..Trace::default() })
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
            ("public void main() {} record Cell(int row) {}", None),
            ("/* never closed public class A", None),
        ] {
            let file = super::SourceFile { saved: source.into(), ..Default::default() };
            assert_eq!(super::public_class(&file.code()).as_deref(), expected, "{source}");
        }
    }

    #[test]
    fn a_main_without_parameters_counts_from_java_21() {
        let class =
            |version| [b"\xca\xfe\xba\xbe\0\0\0", &[version][..], b"\x01\0\x04main()V"].concat();
        assert_eq!([61, 69].map(|version| super::rank_of_main(&class(version))), [None, Some(1)]);
    }
}
