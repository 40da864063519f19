//! The manual and the help say what the binary does.

use predicates::str::contains;

use crate::{output, root, run};

/// Each page's `console` blocks, run in a new folder that looks like the workspace's root.
#[test]
#[cfg(target_os = "linux")]
fn console_examples_are_true() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["README.md", "docs", "fixtures"] {
        std::os::unix::fs::symlink(root().join(name), folder.path().join(name)).unwrap();
    }
    // Every other test names its own directory.
    std::env::set_current_dir(&folder).unwrap();
    let cases = trycmd::TestCases::new();
    cases
        .register_bin("firenet", std::path::Path::new(crate::BINARY))
        .register_bin("cat", std::path::Path::new("/bin/cat"))
        .case("README.md")
        .case("docs/*.md");
    if !crate::system::can_isolate() {
        cases.skip("docs/teachers.md");
    }
    cases.run();
    std::env::set_current_dir(root()).unwrap();
}

#[test]
fn the_readme_picture_is_what_the_binary_draws() {
    let drawn = output("show fixtures/sample.in --board 1 --proof --svg -", "");
    assert_eq!(std::fs::read_to_string(root().join("docs/sample.svg")).unwrap(), drawn);
}

#[test]
fn every_command_has_an_example_and_completes() {
    let completions = output("completions bash", "");
    let help = output("--help", "");
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let commands: Vec<_> = listed.map_while(|line| line.split_whitespace().next()).collect();
    assert!(commands.contains(&"solve"), "{help}");
    for command in commands.into_iter().filter(|&command| command != "help") {
        let help = output(&format!("{command} --help"), "");
        let (_, example) = help.split_once("Example").expect(&help);
        assert!(example.contains(&format!("firenet {command}")), "{help}");
        assert!(completions.contains(&format!(" firenet,{command})")), "{command}");
    }
}

#[test]
fn an_unknown_format_gets_the_list_of_formats() {
    run("--format nonsense", "").code(2).stderr(contains("zoj1654"));
}
