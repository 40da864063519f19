//! The rule for scores and for late work. The sums are those of the manual.

use firenet_classroom::decisions::Decision;
use firenet_classroom::record::{Boards, Credit, Measured, Origin, Record};
use firenet_classroom::scoring::Rule;
use firenet_classroom::timing::Timing;
use jiff::civil::datetime;

fn boards(right: usize, out_of: usize, by_guessing: usize) -> Boards {
    Boards { right, out_of, by_guessing, ..Boards::default() }
}

#[test]
fn the_parts_of_a_score_add_up() {
    // 20% × 57 / 78 is 14.6%, and 70% × (57 − 36) / (78 − 36) is 35%.
    let greedy = boards(57, 78, 36);
    assert_eq!(Rule::USUAL.points_for(greedy), 50.0);
    assert_eq!(
        Rule { right_answers: 80, beyond_guessing: 0, ..Rule::USUAL }.points_for(greedy),
        58.0
    );
    assert_eq!(Rule::USUAL.points_for(boards(78, 78, 36)), 90.0);
    assert_eq!(Rule::USUAL.points_for(Boards { is_accepted: true, ..boards(78, 78, 36) }), 100.0);
    // A teacher's tests may be so few that a guess is right on all.
    assert_eq!(
        [0, 1, 2].map(|right| Rule::USUAL.points_for(boards(right, 2, 2))),
        [0.0, 10.0, 90.0]
    );
}

#[test]
fn each_day_that_has_begun_costs_its_share_of_the_points_unless_the_teacher_decides() {
    let due = Some(datetime(2027, 3, 1, 23, 59, 0, 0));
    let rule = Rule { points: 20.0, due, penalty: 10.0, ..Rule::USUAL };
    let measured = Measured { credit: Credit::Counted(boards(57, 78, 36)), ..Measured::default() };
    let score = |timing, decision: &Decision| {
        let record =
            Record::new("a".into(), Origin { timing, ..Origin::default() }, measured.clone());
        rule.grade(&record, decision).score.unwrap()
    };
    let at = |day, hour, minute| Timing::At(datetime(2027, 3, day, hour, minute, 59, 0));
    let timings =
        [at(1, 9, 0), at(1, 23, 59), at(2, 0, 0), at(2, 23, 59), at(3, 0, 0), at(9, 0, 0)];
    assert_eq!(timings.map(|it| score(it, &Decision::default())), [10.0, 10.0, 8.0, 8.0, 6.0, 0.0]);
    assert_eq!(score(Timing::Late, &Decision::default()), 10.0);

    let days = |days| Decision { days_late: Some(days), ..Decision::default() };
    assert_eq!([score(at(9, 0, 0), &days(0)), score(Timing::Late, &days(3))], [10.0, 4.0]);
    assert_eq!(score(at(9, 0, 0), &Decision { score: Some(15.0), ..days(3) }), 15.0);
}
