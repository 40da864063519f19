//! What is concluded from a source, with no compiler.

use firenet_toolchains::in_memory::SourceInMemory;

fn is_entry(name: &str, text: &str) -> bool {
    SourceInMemory::new(name, text.into()).unwrap().is_entry()
}

#[test]
fn a_main_in_a_comment_or_a_literal_is_ignored() {
    let cpp = r#"int thousand = 1'000; /* ' int main() {} */
        const char *raw = R"x(")" int main() {} )x"; // \
        int main() {}"#;
    let rust = r##"/* /* */ fn main() {} */ const RAW: &str = r#"" fn main() {} "#;
        fn quote<'a>(_: &'a str) -> char { '"' } // " fn main() {}"##;
    for (name, helper, main) in [("a.cpp", cpp, "int main() {}"), ("a.rs", rust, "fn main() {}")] {
        assert!(!is_entry(name, helper), "{name}");
        assert!(is_entry(name, &format!("{helper}\n{main}")), "{name}");
    }
    assert!(!is_entry("a.pas", "{ a } {$H+} (* program *) UNIT b; interface implementation end."));
    assert!(is_entry("a.pas", "{\nunit a;\n} uses b; begin end."));
}
