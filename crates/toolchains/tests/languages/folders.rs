//! A folder is one submission.

use firenet_toolchains::error::ToolchainError;
use firenet_toolchains::options::BuildOptions;
use firenet_toolchains::remarks::{Hint, Note};
use firenet_toolchains::submission::entries_of;

use super::{Files, Refused, if_installed, isolated_if_possible, output};

/// The files must make a program that prints 7.
fn check(files: &[(&str, &str)]) {
    let litter = [("__MACOSX/._main.c", "\0\u{5}"), (".git/main.py", "?"), ("README.txt", "Hello")];
    let built = Files::new(&[files, &litter].concat()).build("", &isolated_if_possible());
    if_installed(built).inspect(|program| assert_eq!(output(program, ""), "7"));
}

#[test]
fn c() {
    check(&[
        (
            "net/src/solve.c",
            "#include \"search.h\"\n#include \"part.c\"\nint main() { printf(\"%d\", six() + one); }",
        ),
        ("net/src/part.c", "int one = 1;"),
        ("net/src/six.c", "#include <net/six.h>\nint six(void) { return SIX; }"),
        ("net/include/net/six.h", "#define SIX 6"),
        ("net/include/search.h", "#include <stdio.h>\nint six(void);"),
        ("net/build/CMakeFiles/id.c", "int main() {}"),
    ]);
}

#[test]
fn cpp_with_c() {
    check(&[
        (
            "a.cpp",
            "#include <cstdio>\nextern \"C\" int six(); int one(); int main() { printf(\"%d\", six() + one()); }",
        ),
        ("b.cc", "int one() { return 1; }"),
        ("c.c", "int six(void) { int new = 6; return new; }"),
    ]);
}

#[test]
fn python() {
    check(&[
        ("net/run.py", "from parts.six import six\nimport one\nprint(six + one.one)"),
        ("net/one.py", "one = 1"),
        ("net/test_run.py", "import run"),
        ("net/parts/__init__.py", ""),
        ("net/parts/six.py", "six = 6"),
    ]);
    check(&[
        ("net/__main__.py", "from .parts import seven\nprint(seven)"),
        ("net/parts.py", "seven = 7"),
    ]);
}

#[test]
#[ignore = "slow, so left to CI"]
fn pascal() {
    check(&[
        ("net.pas", "uses parts; begin write(seven) end."),
        ("units/parts.pas", "unit parts;\ninterface const seven = 7; implementation end."),
    ]);
}

#[test]
#[ignore = "slow, so left to CI"]
fn rust() {
    check(&[
        ("net.rs", "mod parts; fn main() { print!(\"{}\", parts::SEVEN) }"),
        ("parts.rs", "pub const SEVEN: u8 = 7;"),
    ]);
}

#[test]
#[ignore = "slow, so left to CI"]
fn cargo_with_dependencies() {
    let package =
        |name| format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2021'\n");
    // Building this workspace has downloaded `itoa`.
    let dependencies = "[dependencies]\nparts.path = 'parts'\nitoa = '1'";
    check(&[
        ("net/Cargo.toml", &(package("net") + dependencies)),
        (
            "net/src/main.rs",
            "fn main() { print!(\"{}\", itoa::Buffer::new().format(parts::SEVEN)) }",
        ),
        ("net/parts/Cargo.toml", &package("parts")),
        ("net/parts/src/lib.rs", "pub const SEVEN: u8 = 7;"),
    ]);
}

#[test]
fn of_several_programs_only_one_named_for_it_is_taken() {
    let options = BuildOptions::default();
    let files = Files::new(&[
        ("two/a.c", "main() {}"),
        ("two/b.py", "print(1)"),
        ("named/old.c", "main() { return 1; }"),
        ("named/main.c", "main() { puts(\"7\"); }"),
        ("tools/a.c", "main() { puts(\"7\"); }"),
        ("tools/generate.py", ""),
        ("essay/essay.txt", "Rooks"),
    ]);
    assert!(matches!(files.build("two", &options), Err(ToolchainError::SeveralPrograms { .. })));
    assert!(matches!(files.build("essay", &options), Err(ToolchainError::NoSource { .. })));
    assert_eq!(output(&files.build("tools", &options).unwrap(), ""), "7");
    let program = files.build("named", &options).unwrap();
    assert_eq!(program.notes(), [Note::Chose(files.path("named/main.c").display().to_string())]);
    assert_eq!(output(&program, ""), "7");
}

/// The entries of the folder `own`, where `handout` was handed out.
fn entries(files: &[(&str, &str)], entry: Option<&str>) -> Result<String, ToolchainError> {
    let files = Files::new(&[files, &[("handout/README", "Fire Net")]].concat());
    let starter = Some(files.path("handout"));
    let options = BuildOptions { starter, entry: entry.map(Into::into), ..BuildOptions::default() };
    let entries = entries_of(&files.path("own"), &options)?;
    Ok(Vec::from_iter(entries.iter().map(|path| path.to_string_lossy())).join(" "))
}

#[test]
fn no_name_keeps_a_program_from_being_an_entry() {
    let main = "int main() {}";
    let files = [
        ("own/gen.py", "print(1)"),
        ("own/old/main.c", main),
        ("own/part.c", "int part;"),
        ("own/src/main.c", main),
        ("own/test_it.py", "print(2)"),
    ];
    assert_eq!(entries(&files, None).unwrap(), "gen.py old/main.c src/main.c test_it.py");
    assert_eq!(entries(&files, Some("main.c")).unwrap(), "old/main.c src/main.c");
    assert_eq!(entries(&files, Some("src/main.c")).unwrap(), "src/main.c");
    let nested = [("own/hw/main.c", main), ("own/hw/a/main.c", main)];
    assert_eq!(entries(&nested, Some("main.c")).unwrap(), "hw/main.c");
}

#[test]
fn a_python_script_is_a_program_even_if_another_imports_it() {
    let timing = ("own/timing.py", "from fire import most");
    let module = "def most():\n  return input()\n";
    assert_eq!(entries(&[("own/fire.py", module), timing], None).unwrap(), "timing.py");
    let script = format!("{module}print(most())");
    assert_eq!(entries(&[("own/fire.py", &script), timing], None).unwrap(), "fire.py timing.py");
}

#[test]
fn a_teachers_stub_is_never_scored_and_a_driver_is_never_passed_over() {
    let stub = ("handout/main.c", "int main() { puts(\"0\"); }");
    let fire = ("own/fire.c", "int main() { most(); }");
    for entry in [None, Some("main.c")] {
        assert_eq!(entries(&[stub, fire], entry).unwrap(), "fire.c");
    }
    let with_a_part = [stub, fire, ("own/part.c", "int most() {}")];
    assert_eq!(entries(&with_a_part, None).unwrap(), "fire.c");
    assert_eq!(entries(&with_a_part, Some("main.c")).unwrap(), "main.c fire.c");

    let with_a_driver = [
        ("handout/main.c", "int main() { return most(); }"),
        ("handout/solve.c", "int most() {}"),
        ("own/solve.c", "int most() { return 1; }"),
        ("own/test.c", "int main() {}"),
    ];
    assert_eq!(entries(&with_a_driver, None).unwrap(), "test.c main.c");
    assert_eq!(entries(&with_a_driver, Some("main.c")).unwrap(), "main.c");
    let in_python =
        [("handout/main.py", "import solve"), ("own/solve.py", "if __name__ == '__main__': 1")];
    assert_eq!(entries(&in_python, Some("main.py")).unwrap(), "main.py");
}

#[test]
fn indented_anew() {
    let is_new = |name: &str, handed_out: &str, own: &str| {
        let files = [(&*format!("handout/{name}"), handed_out), (&*format!("own/{name}"), own)];
        !matches!(entries(&files, None), Err(ToolchainError::NoSubmission))
    };
    assert!(is_new("a.py", "if a:\n b\nc\n", "if a:\n b\n c\n"));
    assert!(!is_new("a.py", "if a:\n b\nc\n", "\u{feff}if a: \r\n b\r\n\r\nc"));
    assert!(!is_new("a.c", "main() {\n  f();\n}", "main() {\n\tf();\n}\n"));
    assert!(is_new("a.c", "main() { // a f();\n}", "main() { // a\nf();\n}"));
}

#[test]
fn an_executable_text_file_is_not_a_program() {
    let files = Files::new(&[("essay.txt", "Rooks")]);
    let executable = std::os::unix::fs::PermissionsExt::from_mode(0o755);
    std::fs::set_permissions(files.path("essay.txt"), executable).unwrap();
    let built = files.build("essay.txt", &BuildOptions::default());
    assert!(matches!(built, Err(ToolchainError::UnknownKind { .. })));
}

const NEEDS_SEVEN: &str = "int seven(void);\nint main() { printf(\"%d\", seven()); }";
const SEVEN: &str = "int seven(void) { return 7; }";
const BROKEN_SEVEN: &str = "int seven(void) { return 7 }";

#[test]
fn a_file_that_is_not_needed_is_no_part_of_the_program() {
    let main = format!("#ifdef VERBOSE\n#error\n#endif\n{SEVEN}\n{NEEDS_SEVEN}");
    let executed = "__attribute__((constructor)) void test(void) { puts(\"tested\"); }";
    for other in [executed, BROKEN_SEVEN] {
        let makefile = "debug:\n\tcc -DVERBOSE=1 main.c";
        let files = Files::new(&[("main.c", &main), ("other.c", other), ("Makefile", makefile)]);
        let program = files.build("", &BuildOptions::default()).unwrap();
        assert_eq!(output(&program, ""), "7");
        assert_eq!(
            program.notes(),
            [Note::LeftOut(vec![files.path("other.c").display().to_string()])]
        );
    }
}

#[test]
fn a_file_is_needed_even_if_the_entry_links_without_it() {
    let read = |text: &str| text.replace("seven", "read");
    check(&[("main.c", &read(NEEDS_SEVEN)), ("io.c", &read(SEVEN))]);
    let main = "int seven;\nint main() { printf(\"%d\", seven); }";
    check(&[("main.c", main), ("numbers.c", "int seven = 7;")]);
}

#[test]
fn a_test_that_does_not_compile_is_no_part_of_a_program_of_two_files() {
    let test = "#include <no_such_library.h>\nTEST(it) { check(seven() == 7); }";
    check(&[("main.c", NEEDS_SEVEN), ("seven.c", SEVEN), ("test_seven.c", test)]);
}

#[test]
fn no_old_version_is_taken_for_a_lost_main_or_for_a_header() {
    let main = "int main() { puts(\"7\"); }";
    let files = Files::new(&[("net.c", &main.replace("main", "mian")), ("net_old.c", main)]);
    let built = files.try_build("", &BuildOptions::default());
    assert!(matches!(built, Err(ToolchainError::SeveralPrograms { .. })));

    let main = format!("#include \"seven.h\"\n{NEEDS_SEVEN}");
    let all = [("main.c", &*main), ("backup/seven.h", SEVEN), ("new/seven.h", BROKEN_SEVEN)];
    let Refused { hints, .. } = Files::new(&all).refused("", &BuildOptions::default()).unwrap();
    assert!(matches!(hints[0], Hint::MissingHeader(_)), "{hints:?}");
}

#[test]
fn a_broken_file_is_never_dropped_for_another_and_only_a_choice_of_files_is_left_open() {
    let broken_main = format!("{NEEDS_SEVEN} int broken = ;");
    let in_one_standard =
        BuildOptions { compiler_flags: vec!["-std=gnu11".into()], ..BuildOptions::default() };
    for (main, others, error, is_left_open) in [
        (NEEDS_SEVEN, &[SEVEN, BROKEN_SEVEN][..], "1.c:1:", true),
        (NEEDS_SEVEN, &[SEVEN, SEVEN], "seven", true),
        (NEEDS_SEVEN, &[BROKEN_SEVEN], "0.c:1:", false),
        (&broken_main, &[SEVEN, BROKEN_SEVEN], "main.c:2:", false),
    ] {
        let mut all = vec![("main.c", main)];
        all.extend(["0.c", "1.c"].into_iter().zip(others.iter().copied()));
        let Refused { output, hints } = Files::new(&all).refused("", &in_one_standard).unwrap();
        assert!(output.contains(error), "{output}");
        let names_all = matches!(&hints[..], [Hint::BuiltTogether(files)] if files.len() == 3);
        assert_eq!(names_all, is_left_open, "{all:?}: {hints:?}");
    }
}

#[test]
#[ignore = "slow, so left to CI"]
fn java_takes_the_classes_that_it_needs_and_no_old_version() {
    let main = |number: &str| {
        format!(
            "public class Main {{ public static void main(String[] words) {{ System.out.print({number}); }} }}"
        )
    };
    let solver = "public class Solver { static int seven = 7; }";
    let test = "import org.junit.Test; class SolverTest {}";
    let needs_it = main("Solver.seven");
    check(&[("Main.java", &needs_it), ("Solver.java", solver), ("SolverTest.java", test)]);
    check(&[("Main.java", &needs_it), ("parts.java", &solver.replace("public ", ""))]);
    let own_stack = "public class Stack { public String toString() { return \"7\"; } }";
    let uses_it = format!("import java.util.*; {}", main("new Stack()"));
    check(&[("Main.java", &uses_it), ("Stack.java", own_stack), ("SolverTest.java", test)]);
    check(&[("Main.java", &main("7")), ("Main_old.java", &main("6"))]);
    check(&[("Main.java", &main("7")), ("module-info.java", "module net { requires junit; }")]);
    let files = Files::new(&[("Main.java", &needs_it), ("given/Solver.java", solver)]);
    let options = BuildOptions { include: vec![files.path("given")], ..BuildOptions::default() };
    if_installed(files.build("Main.java", &options)).inspect(|it| assert_eq!(output(it, ""), "7"));

    let broken = solver.replace(';', "");
    for [first, second] in [[solver, &broken.replace("public ", "")], [&broken, solver]] {
        let all =
            [("Main.java", &*needs_it), ("src/Solver.java", first), ("Solver_2.java", second)];
        let Some(refused) = Files::new(&all).refused("", &BuildOptions::default()) else { return };
        assert!(matches!(refused.hints[..], [Hint::BuiltTogether(_)]), "{}", refused.output);
    }
}

#[test]
#[ignore = "slow, so left to CI"]
fn go_with_a_second_file_and_with_a_newer_go_than_is_installed() {
    let main = "package main\nimport \"fmt\"\nfunc main() { fmt.Print(seven) }";
    let module = |version| format!("module net\ngo {version}\n");
    let seven = ("seven.go", "package main\nconst seven = 7");
    let files = Files::new(&[("main.go", main), seven, ("go.mod", &module("1.20"))]);
    let Some(program) = if_installed(files.build("", &BuildOptions::default())) else { return };
    assert_eq!(output(&program, ""), "7");

    let unset = format!("{main}\nvar seven int");
    let files =
        Files::new(&[("main.go", &unset), ("set.go", "package main\nfunc init() { seven = 7 }")]);
    assert_eq!(output(&files.build("", &BuildOptions::default()).unwrap(), ""), "7");

    let newer = Files::new(&[("main.go", main), ("go.mod", &module("1.999"))]);
    let built = newer.try_build("", &isolated_if_possible());
    assert!(matches!(built, Err(ToolchainError::OldTool { wanted, .. }) if wanted == "1.999"));
}
