//! What the checking builds find, and what they leave alone.

use std::time::Duration;

use firenet_program::execution::{Execute, Limits, Request};

use firenet_program::hazard::{Array, Check, Checked, HazardKind, NotChecked, Reach};
use firenet_toolchains::options::BuildOptions;

use super::{Files, PATIENCE, build, if_installed, isolated_if_possible, script};

/// A program is given the number of each line that has a fault. With 0 it has none.
fn check(name: &str, source: &str, faults: &[(usize, HazardKind)]) {
    let built = Files::new(&[(name, source)]).build(name, &isolated_if_possible());
    let Some(program) = if_installed(built) else { return };
    let checked = |line: usize| {
        program.check(Request::new(format!("{line}\n....\n").as_bytes(), within(PATIENCE))).unwrap()
    };
    let clean = checked(0);
    assert_eq!(clean.check, Check::Clean);
    for (line, fault) in faults {
        let is_uninitialised = matches!(fault, HazardKind::Uninitialised(_));
        if is_uninitialised && !clean.includes_uninitialised {
            continue;
        }
        let Check::Found(found) = checked(*line).check else { panic!("nothing in line {line}") };
        assert_eq!(&found.kind, fault, "line {line}");
        let has_line = *fault != HazardKind::Uninitialised(None);
        assert_eq!(found.line(), has_line.then_some(*line), "{fault:?}");
    }
}

fn within(time: Duration) -> Limits {
    Limits::new(time, 2048)
}

fn outside(reach: Reach, name: &str, size: u64) -> HazardKind {
    HazardKind::OutOfBounds(reach, Array { name: Some(name.into()), size: Some(size) })
}

const WRITES_PAST: Reach = Reach::PastTheEnd { is_write: true };

#[test]
fn c() {
    let source = r#"#include <stdio.h>
        #include <stdlib.h>
        char city[4][4]; int after;
        int main() { int k, local[3] = {0}, *heap = calloc(2, 4), *at = local, unset; scanf("%d", &k);
            if (k == 5) sscanf("....", "%s", city[3]);
            if (k == 6) after = local[0] + city[local[1]][k];
            if (k == 7) at[k - 4] = 1;
            if (k == 8) after = heap[-1];
            if (k == 9) free(heap), after = *heap;
            if (k == 10) after = k * 1000000000;
            if (k == 11) after = k / after;
            if (k == 12) printf("%d", unset);
            if (k == 13) getchar(), gets(city[3]);
    if (k == 14) after = *(local + 13 - k);
        }"#;
    let unnamed = |is_write| HazardKind::OutOfBounds(Reach::Outside { is_write }, Array::default());
    let faults = [
        (5, outside(WRITES_PAST, "city", 16)),
        (6, outside(Reach::Index(6), "city", 4)),
        // The line has only a pointer, so the array goes unnamed.
        (7, unnamed(true)),
        (8, unnamed(false)),
        (9, HazardKind::Dangling),
        (10, HazardKind::Overflow("10 * 1000000000".into())),
        (11, HazardKind::DivisionByZero),
        (12, HazardKind::Uninitialised(Some("unset".into()))),
        (13, outside(WRITES_PAST, "city", 16)),
        (14, outside(Reach::BeforeTheStart { is_write: false }, "local", 12)),
    ];
    check("a.c", source, &faults);
}

#[test]
#[ignore = "slow, so left to CI"]
fn cpp() {
    let source = r#"#include <iostream>
        #include <vector>
        bool augment(int k) { if (k != 3) return true; }
        std::vector<int> crossing[2]; int seen[2][3];
        int main() { int k; char row[4]; std::cin >> k; std::vector<int> mate(2); mate.reserve(9); augment(k);
            if (k == 6) mate[k] = 1;
            if (k == 7) mate.clear(), mate.back() = 1;
            if (k == 8) seen[k][mate[0]] = mate[1];
            if (k == 9) crossing[k - 7].push_back(1);
            if (k == 10) std::cin >> row;
        }"#;
    let faults = [
        (3, HazardKind::MissingReturn),
        (
            6,
            HazardKind::OutOfBounds(
                Reach::Unknown,
                Array { name: Some("mate".into()), size: None },
            ),
        ),
        (7, HazardKind::OutOfBounds(Reach::Empty, Array::default())),
        (8, outside(Reach::Index(8), "seen", 2)),
        (9, outside(Reach::PastTheEnd { is_write: false }, "crossing", 48)),
        (10, outside(WRITES_PAST, "row", 4)),
    ];
    check("a.cpp", source, &faults);
}

#[test]
#[ignore = "slow, so left to CI"]
fn pascal() {
    let source = "var city: array[1..4] of integer; k: integer;
        procedure show; var unset: integer; begin write(unset) end;
        begin readln(k);
            if k = 4 then city[k + 1] := 1;
            if k = 5 then show;
        end.";
    check("a.pas", source, &[(4, HazardKind::OutOfRange), (5, HazardKind::Uninitialised(None))]);
}

#[test]
fn a_maximum_that_was_never_set_is_found_though_both_fills_hide_it() {
    let source = r#"#define APART __attribute__((weak))
        APART void litter() { volatile int old[64]; for (int k = 0; k < 64; k++) old[k] = 99; }
        APART void raise_to(int *best, int found) { if (found > *best) *best = found; }
        APART int solve() { int best[32]; raise_to(best + 9, 7); return best[9]; }
        int main() { litter(); printf("%d", solve()); }"#;
    let program = build("a.c", source).unwrap();
    let Checked { check: found, includes_uninitialised, .. } =
        program.check(Request::new(b"", within(PATIENCE))).unwrap();
    let is_found = matches!(&found, Check::Found(it) if it.kind == HazardKind::DependsOnBuild);
    assert_eq!(is_found, includes_uninitialised, "{found:?}");
}

#[test]
fn chance_and_slowness_are_no_hazards() {
    let source = r#"int main() { while (getchar() == 's') for (;;); printf("%d", getpid()); }"#;
    let program = build("a.c", source).unwrap();
    let check =
        |input: &[u8], time| program.check(Request::new(input, within(time))).unwrap().check;
    let by_chance = program.check(Request::new(b"random", within(PATIENCE))).unwrap();
    let expected =
        if by_chance.includes_uninitialised { Check::Inconclusive } else { Check::Clean };
    assert_eq!(by_chance.check, expected);
    assert_eq!(check(b"slow", Duration::from_millis(60)), Check::Inconclusive);
}

#[test]
fn a_check_that_cannot_run_says_why() {
    let why = |program: firenet_toolchains::program::Program| {
        program.check(Request::new(b"", within(PATIENCE))).err()
    };
    assert_eq!(
        why(script("true", &BuildOptions::default()).unwrap()),
        Some(NotChecked::NoSuchCheck)
    );
    let unoptimised = |lines| format!("#ifndef __OPTIMIZE__\n{lines}\n#endif\nint main() {{}}");
    assert_eq!(why(build("a.c", &unoptimised("#error")).unwrap()), Some(NotChecked::NotInstalled));
    let bad_start = unoptimised("const char *__asan_default_options() { return \"redzone=x\"; }");
    assert_eq!(why(build("a.c", &bad_start).unwrap()), Some(NotChecked::CannotStart));
}

#[test]
fn a_pointer_that_was_never_set_is_not_called_null() {
    let source = "int main() { int *unset;\nif (getchar() == '2') *unset = 1; }";
    check("a.c", source, &[(2, HazardKind::Uninitialised(Some("unset".into())))]);
}
