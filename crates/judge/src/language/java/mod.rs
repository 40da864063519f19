//! Java. `javac` wants a file to be named after its public class, so the copy is given that name,
//! and the submission's own file may have any.

mod copies;

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use regex_lite::Captures;

use super::build::{Builder, Built, COMPILE_TIME, CommandLine, NotBuilt};
use super::checking::Trace;
use super::definition::{Editing, Language, Runtime};
use super::edits::Style;
use super::pattern::pattern;
use super::remarks::Hint;
use super::source::{Code, Quote, SourceFile, Sources, Syntax};
use crate::error::Error;
use crate::process::{self, Cancel};

pub const JAVA: Language = Language {
    extensions: &["java"],
    syntax: &SYNTAX,
    is_entry: |file, _| has_main(file),
    other_sources,
    defined_names: Some(classes_of),
    known_right: "class Known { public static void main(String[] words) { System.out.println(1); } }",
    adapt,
    build,
    read_crash,
    editing: Some(Editing {
        style: Style::Java,
        build_copies: copies::build,
        start_time: Duration::from_millis(400),
    }),
    runtime: Runtime {
        name: "Java",
        commands: &["java"],
        limits: |limits| limits.java,
        footprint: 128,
        configure,
        search_path: Some("CLASSPATH"),
        out_of_memory: &["java.lang.OutOfMemoryError"],
        ..Runtime::NONE
    },
    ..Language::DEFAULTS
};

const SYNTAX: Syntax = Syntax {
    quotes: &[Quote::over_lines("\"\"\""), Quote::on_one_line("\""), Quote::on_one_line("'")],
    ..Syntax::LIKE_C
};

const MAIN: [&str; 3] = ["void", "main", "("];

/// Java replaces each `\u0041` before it reads anything else, even in a comment.
fn unescaped(source: &str) -> String {
    let replaced = |found: &Captures<'_>| match found.name("digits") {
        // An escaped backslash starts nothing.
        None => found[0].to_owned(),
        Some(digits) => {
            let letter = u32::from_str_radix(digits.as_str(), 16).ok().and_then(char::from_u32);
            letter.unwrap_or(char::REPLACEMENT_CHARACTER).into()
        }
    };
    pattern!(r"\\\\|\\u+(?<digits>[0-9a-fA-F]{4})").replace_all(source, replaced).into()
}

fn has_main(file: &SourceFile) -> bool {
    Code::new(&unescaped(file.text()), &SYNTAX).has(&MAIN)
}

fn adapt(sources: &mut Sources) {
    sources.decode(&["java"]);
    let mut taken = HashSet::new();
    for (index, file) in sources.files.iter_mut().enumerate() {
        if !file.has_extension(&["java"]) {
            continue;
        }
        let stem = file.copy.file_stem().unwrap_or_default().to_string_lossy();
        if let Some(class) = required_name(file.text(), &stem) {
            file.copy.set_file_name(class + ".java");
        }
        // An old version may have the same class, and its copy must not replace the other's.
        if !taken.insert(file.copy.clone()) {
            let name = file.copy.file_name().unwrap_or_default();
            file.copy = file.copy.with_file_name(format!("version-{index}")).join(name);
        }
    }
}

/// The name that `javac` wants a file to have, where it cares.
fn required_name(source: &str, stem: &str) -> Option<String> {
    let source = unescaped(source);
    let outline = Code::new(&source, &SYNTAX).outside("{", "}");
    // From Java 25 a file may be the body of a class, which then takes the file's name.
    if outline.has(&MAIN) {
        let is_a_name = pattern!(r"^[A-Za-z_]\w*$").is_match(stem);
        let letters = stem.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
        return (!is_a_name).then(|| format!("Main_{letters}"));
    }
    // An annotation's arguments may hold `Name.class`.
    let outline = outline.outside("(", ")");
    let words = outline.tokens.iter().map(|token| token.text);
    let declaration = words.skip_while(|word| *word != "public");
    declaration.skip_while(|word| !is_a_type(word)).nth(1).map(str::to_owned)
}

struct Tools {
    javac: PathBuf,
    java: PathBuf,
}

/// Both come from the JDK of the `javac` on PATH. The `java` there may be older, and refuse its
/// classes.
fn tools(builder: &mut Builder, cancel: Cancel<'_>) -> Result<Tools, Error> {
    let wrapper = builder.tool("Java", &["javac"])?;
    let question = &["-J-XshowSettings:properties", "-J-XX:-UsePerfData", "-version"];
    let answer = builder.ask(&wrapper, question, cancel)?;
    let settings = String::from_utf8_lossy(&answer.stderr);
    let Some(home) = pattern!(r"java\.home = (.+)").captures(&settings) else {
        return Ok(Tools { javac: wrapper, java: builder.tool("Java", &["java"])? });
    };
    let home = Path::new(&home[1]);
    // In JDK 8 that is a folder `jre` within the kit.
    let mut kits = home.ancestors().take(2);
    let javac = kits.find_map(|kit| process::find_executable(kit.join("bin/javac")));
    let javac = javac.unwrap_or(wrapper);
    let java = home.join("bin/java");
    builder.runner.let_read([&javac, &java].into_iter().flat_map(|it| process::installed_with(it)));
    Ok(Tools { javac, java })
}

fn build(builder: &mut Builder, cancel: Cancel<'_>) -> Result<Built, NotBuilt> {
    let Tools { javac, java } = tools(builder, cancel)?;
    let classes = builder.path("classes");
    builder.make_folder(&classes)?;
    let mut class_path = vec![classes.clone()];
    for folder in &builder.include {
        class_path.extend([folder.clone(), folder.join("*")]);
    }
    let class_path = std::env::join_paths(class_path).map_err(std::io::Error::other)?;
    let mut command = compiler(&javac, &class_path, &classes);
    command.args(&builder.flags).arg(&builder.sources.entry().copy).args(&builder.others);
    let compiled = builder.compile(command, COMPILE_TIME, cancel)?;
    if !compiled.has_succeeded() {
        let missing = pattern!(r"error: package [a-z][\w.]* does not exist");
        let hint = missing.is_match(&compiled.output).then_some(Hint::MissingSource);
        return Err(NotBuilt::refused(compiled.output, hint));
    }
    let Some(main) = main_class(&classes, &builder.sources.entry().copy) else {
        return Err(NotBuilt::refused("", [Hint::NoMainMethod]));
    };
    let arguments = vec!["-cp".into(), class_path, main.into()];
    let line = CommandLine { arguments, ..CommandLine::of(java) };
    Ok(Built::of(line))
}

fn classes_of(file: &SourceFile) -> Vec<&str> {
    let outline = file.code(&SYNTAX).outside("{", "}").outside("(", ")");
    let declarations = outline.tokens.windows(2).filter(|pair| is_a_type(pair[0].text));
    declarations.map(|pair| pair[1].text).collect()
}

fn is_a_type(word: &str) -> bool {
    ["class", "interface", "enum", "record"].contains(&word)
}

fn compiler(javac: &Path, class_path: &OsStr, classes: &Path) -> Command {
    let mut command = Command::new(javac);
    command.args(["-J-XX:-UsePerfData", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"]);
    command.args(["-nowarn", "-proc:none"]);
    command.args(["-encoding", "UTF-8", "-cp"]).arg(class_path).arg("-d").arg(classes);
    command
}

/// Another program in the folder is left out, as it may have classes of the same names. It stays
/// if some file names it.
fn other_sources(sources: &Sources) -> Vec<&SourceFile> {
    let is_named_elsewhere = |file: &SourceFile| {
        let mut others = sources.with(&["java"]).filter(|other| other.copy != file.copy);
        others.any(|other| other.code(&SYNTAX).has(&[file.stem()]))
    };
    let is_wanted = |file: &&SourceFile| !has_main(file) || is_named_elsewhere(file);
    let mut files: Vec<_> = sources.with(&["java"]).skip(1).filter(is_wanted).collect();
    // An IDE writes it, and `javac` would then want the modules that it names.
    files.retain(|file| file.stem() != "module-info");
    files
}

/// Left alone, the JVM sizes its heap by the machine and collects only when that is full. The stack
/// cannot follow the system's limit, and performance data and temporary files would go to /tmp.
fn configure(command: &mut Command, memory: u64) {
    command.arg(format!("-Xmx{}m", (memory >> 20).clamp(8, 1 << 16)));
    command.args(["-Xss64m", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Djava.io.tmpdir=."]);
    command.arg("-DONLINE_JUDGE=true");
    // The start of a longer trace would not be kept. With reserved pages, a stack overflow takes
    // 200 MiB more to report, and Java 8 has none.
    command.args(["-XX:MaxJavaStackTraceDepth=64", "-XX:StackReservedPages=0"]);
    // Moving the library's classes to a random address takes a tenth of each start.
    command.args(["-XX:+UnlockDiagnosticVMOptions", "-XX:ArchiveRelocationMode=0"]);
    command.arg("-XX:+IgnoreUnrecognizedVMOptions");
}

/// A compiled class that has a `main`. The least is the one to start.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct MainClass {
    kind: Main,
    is_unlike_its_file: bool,
    is_not_called_main: bool,
    /// With its package.
    full_name: String,
}

/// The full name of the class to start: the entry's own, else `Main`, else any that has a `main`.
fn main_class(classes: &Path, entry: &Path) -> Option<String> {
    let files = walkdir::WalkDir::new(classes).into_iter().flatten();
    let candidates = files.filter_map(|file| {
        let name = file.path().strip_prefix(classes).ok()?.with_extension("");
        Some(MainClass {
            kind: kind_of_main(&std::fs::read(file.path()).ok()?)?,
            is_unlike_its_file: name.file_name() != entry.file_stem(),
            is_not_called_main: !name.ends_with("Main"),
            full_name: name.to_string_lossy().replace(std::path::is_separator, "."),
        })
    });
    Some(candidates.min()?.full_name)
}

/// The first is preferred.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Main {
    WithArguments,
    /// Allowed from Java 21.
    WithoutArguments,
}

/// Goes by the version and the constants of a class file.
fn kind_of_main(class: &[u8]) -> Option<Main> {
    const PLACE_OF_VERSION: usize = 7;
    const JAVA_21: u8 = 65;
    /// A constant that is a text of four bytes.
    const NAME_MAIN: &[u8] = b"\x01\x00\x04main";
    let has = |sign: &[u8]| class.windows(sign.len()).any(|window| window == sign);
    if !has(NAME_MAIN) {
        None
    } else if has(b"([Ljava/lang/String;)V") {
        Some(Main::WithArguments)
    } else {
        (*class.get(PLACE_OF_VERSION)? >= JAVA_21).then_some(Main::WithoutArguments)
    }
}

fn read_crash(stderr: &str, sources: &Sources) -> Option<Trace> {
    let start = stderr.rfind("\nCaused by: ").or(stderr.find("Exception in thread "))?;
    let report = &stderr[start..];
    // The library's files may be named as the user's are. Its frames have a module and a slash or,
    // in Java 8, only their package.
    let frame = pattern!(r"(?m)^\tat (?<method>[^/(]+)\((?<file>.+):(?<line>\d+)\)");
    let is_the_librarys = |frame: &Captures<'_>| {
        ["java.", "javax.", "sun."].iter().any(|start| frame["method"].starts_with(start))
    };
    let place = sources.first_place(frame.captures_iter(report).filter(|it| !is_the_librarys(it)));
    let is_stack_overflow = report.contains("java.lang.StackOverflowError");
    Some(Trace { is_stack_overflow, place, ..Trace::default() })
}

#[cfg(test)]
mod tests {
    use super::{Main, kind_of_main, required_name};

    #[test]
    fn finds_the_public_class_past_comments_literals_and_nested_classes() {
        for (source, expected) in [
            ("package a.b; public final class Net {}", Some("Net")),
            ("// public class A\n/* public class B \\*/ public\nclass C<T> {}", Some("C")),
            ("// a comment\rpublic class A {}", Some("A")),
            ("// a comment \\\npublic class A {}", Some("A")),
            ("// a comment \\u000a public class \\u0041 {} // \\\\u000a", Some("A")),
            ("// a comment \\\\u000a public class A {}", None),
            ("public @Runs(With.class) final class A {}", Some("A")),
            ("class A { String s = \"\"\"\n}\" public class B\n\"\"\"; }", None),
            (
                r#"class A { public class B {} char c = '}'; String s = "\"} public class D"; }"#,
                None,
            ),
            ("class A { char c = '\\''; } public enum E {}", Some("E")),
            ("public void main() {} public record Cell(int row) {}", None),
            ("/* never closed public class A", None),
        ] {
            assert_eq!(required_name(source, "main").as_deref(), expected, "{source}");
        }
    }

    #[test]
    fn a_file_that_is_the_body_of_a_class_is_named_as_one() {
        assert_eq!(required_name("void main() {}", "hw-1").as_deref(), Some("Main_hw_1"));
        assert_eq!(required_name("class A { void main() {} }", "hw-1"), None);
    }

    #[test]
    fn a_main_without_parameters_counts_from_java_21() {
        let class =
            |version| [b"\xca\xfe\xba\xbe\0\0\0", &[version][..], b"\x01\0\x04main()V"].concat();
        let kinds = [61, 69].map(|version| kind_of_main(&class(version)));
        assert_eq!(kinds, [None, Some(Main::WithoutArguments)]);
    }
}
