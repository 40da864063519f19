//! The cache of C++'s headers changes no verdict.

use std::path::{Path, PathBuf};

use assert_cmd::Command;

use crate::system::can_isolate;
use crate::tools::is_installed;
use crate::{firenet, folder_of, json_of};

fn judge_with_cache(home: &Path, arguments: &str) -> Command {
    let mut judge = firenet(&format!("judge --tests one.in {arguments}"));
    judge.current_dir(home).env("FIRENET_CACHE", home.join("cache"));
    judge
}

#[test]
#[ignore = "slow, so left to CI"]
fn a_damaged_cache_is_made_again_and_no_isolated_program_writes_to_it() {
    if !is_installed("g++") {
        return;
    }
    let home = folder_of(&[("one.in", b"1\n.\n0\n"), ("one.ans", b"1\n")]);
    let home = home.path();
    let cache = home.join("cache/precompiled");
    let source = format!(
        "#include <bits/stdc++.h>
        int main() {{
            std::array<int, 2> unset;
            bool can_write = std::ofstream({:?}).good();
            std::cout << 1 + can_write << std::endl;
            if (unset[1] == int(0xfefefefe)) return 1;
        }}",
        cache.join("judged/new")
    );
    std::fs::write(home.join("a.cpp"), source).unwrap();
    let accepted_with_its_hazard = |arguments: &str| {
        let report = json_of(&judge_with_cache(home, arguments).arg("--json").assert().success());
        assert_eq!(report["hazards"][0]["kind"], "uninitialised");
    };
    if !can_isolate() {
        return;
    }
    accepted_with_its_hazard("--isolate a.cpp");

    let mut compiled =
        Vec::from_iter(walkdir::WalkDir::new(&cache).into_iter().map(|it| it.unwrap().into_path()));
    compiled.retain(|path| path.extension().is_some_and(|extension| extension == "gch"));
    assert_eq!(compiled.len(), 2);
    // Unconfined, the program can write there, and says so by a wrong answer.
    judge_with_cache(home, "a.cpp --no-isolate --save saved").assert().code(1);

    let length = |path: &PathBuf| path.metadata().unwrap().len();
    std::fs::File::options().write(true).open(&compiled[0]).unwrap().set_len(1 << 20).unwrap();
    std::fs::remove_file(&compiled[1]).unwrap();
    accepted_with_its_hazard("--isolate a.cpp");
    assert!(compiled.iter().all(|path| length(path) > 10 << 20), "they are made again");

    std::fs::remove_dir_all(cache).unwrap();
    Command::new("sh").arg(home.join("saved/rerun.sh")).assert().stdout("1\n");
}
