//! What old compilers took still compiles, and means the same.

use firenet_toolchains::options::BuildOptions;
use firenet_toolchains::remarks::Note;

use super::{Files, Refused, build, if_installed, output, refused};

fn prints(name: &str, source: &str, expected: &str) {
    let source = format!("#include <stdio.h>\n{source}");
    if let Some(program) = if_installed(build(name, &source)) {
        assert_eq!(output(&program, ""), expected, "{source}");
    }
}

#[test]
fn a_void_main_ends_well_and_its_body_is_left_alone() {
    let with_inner_returns = r#"void main(int count, char *words[]) {
        struct Local { void twice(int &n) { n *= 2; return; } } local;
        auto down = [&](auto &again, int left) -> void {
            if (!left) return;
            local.twice(count);
            again(again, left - 1);
        };
        down(down, 3);
        printf("} return; void main() { %d", count);
        return;
    }"#;
    prints("a.cpp", with_inner_returns, "} return; void main() { 8");
    let calls_itself = "int n; void /* ! */ main(void) { if (++n < 3) main(); else puts(\"3\"); }";
    prints("a.c", calls_itself, "3");
}

#[test]
fn a_void_main_may_have_any_parameters() {
    prints("a.cpp", "void main(unsigned count, char *const[]) { printf(\"%u\", count); }", "1");
}

#[test]
fn a_main_without_a_type_compiles() {
    prints("a.cpp", "main() { puts(\"7\"); }", "7");
}

#[test]
fn a_void_main_in_a_namespace_adds_no_errors() {
    // The source's one fault is the semicolon that is missing at its end.
    let source = "namespace own { void main() {} }\nint main() { own::main(); return 0 }";
    let options =
        BuildOptions { compiler_flags: vec!["-std=gnu++17".into()], ..BuildOptions::default() };
    let refused = Files::new(&[("a.cpp", source)]).refused("a.cpp", &options);
    let Some(Refused { output: errors, .. }) = refused else { return };
    assert_eq!(errors.matches("error: ").count(), 1, "{errors}");
}

#[test]
fn a_void_main_that_is_not_compiled_changes_nothing() {
    let source = "#ifdef _MSC_VER\nvoid main()\n#else\nint main()\n#endif\n{ return 3; }";
    for name in ["a.c", "a.cpp"] {
        let Some(program) = if_installed(build(name, source)) else { continue };
        assert_eq!(
            super::execute(&program, "").ending,
            firenet_program::execution::Ending::Exited(3)
        );
    }
}

#[test]
fn an_error_in_a_void_main_names_it_as_the_source_does() {
    let Refused { output: errors, .. } = refused("a.c", "void main() { undeclared = 1; }").unwrap();
    assert!(errors.contains("'undeclared'") && !errors.contains("firenet_"), "{errors}");
}

#[test]
fn only_a_conversion_in_a_literal_is_respelled() {
    let source = r#"int main() { int I64 = 4; printf("%d %3I64d %%I64d", 7 %I64, 5LL); }"#;
    prints("a.c", source, "3   5 %I64d");
}

#[test]
fn headers_that_old_compilers_pulled_in_are_included_with_a_note() {
    // `count` and `y1` would collide with headers that it has no need of.
    let source = "#include <stdio.h>\nint count, y1; char row[4];
        int main() { memset(row, 0, 4); printf(\"%d\", INT_MAX + (int)std::strlen(row)); }";
    let Some(program) = if_installed(build("a.cpp", source)) else { return };
    assert_eq!(output(&program, ""), "2147483647");
    let note = |name: &str, header| Note::IncludedHeader { name: name.into(), header };
    assert_eq!(program.notes(), [note("memset", "cstring"), note("INT_MAX", "climits")]);

    let program = build("a.c", "#include <stdlib.h>\nint main() { return INT_MAX < 0; }").unwrap();
    assert_eq!(program.notes(), [note("INT_MAX", "limits.h")]);

    // A source with no `#include` at all is given none.
    let Refused { output: errors, .. } =
        refused("a.c", "int main() { return INT_MAX < 0; }").unwrap();
    assert!(errors.contains("INT_MAX"), "{errors}");
}
