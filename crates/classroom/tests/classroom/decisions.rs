//! `decisions.csv`, as teachers type it and spreadsheets save it.

use std::collections::BTreeMap;

use firenet_classroom::decisions::{self, Decision};

fn parse(saved: impl AsRef<[u8]>) -> Result<BTreeMap<String, Decision>, String> {
    let class = ["Zoë Doe_11", "007", "=sum.c", "al", "AL"];
    decisions::parse(saved.as_ref(), &class.into()).map_err(|error| error.to_string())
}

#[test]
fn each_way_of_saving_gives_the_same_decisions() {
    let clean = "submission,score,comment,entry,files,days_late,id
Zoë Doe_11,7.5,Good.,main.c,in:out,2,101\n007\n'=sum.c,0\n";
    let whole = Decision {
        line: 2,
        score: Some(7.5),
        comment: "Good.".into(),
        entry: Some("main.c".into()),
        files: Some("in:out".into()),
        days_late: Some(2),
        id: Some("101".into()),
    };
    let expected = BTreeMap::from([
        ("Zoë Doe_11".into(), whole),
        ("007".into(), Decision { line: 3, ..Decision::default() }),
        ("=sum.c".into(), Decision { line: 4, score: Some(0.0), ..Decision::default() }),
    ]);
    let in_utf_16 = format!("\u{feff}{}", clean.replace(',', "\t"));
    for saved in [
        clean.into(),
        format!("\u{feff}{},,,\r\n", clean.replace('\n', "\r\n")).into(),
        clean.replace(',', ";").replace("7.5", "7,50").into(),
        clean.replace(",2,101", ", 2.00 ,101.0").replace("007", "7").into(),
        clean.replace("days_late", "Days Late").replace("Zoë Doe", "zoe\u{308}  DOE").into(),
        in_utf_16.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>(),
    ] {
        assert_eq!(parse(&saved).unwrap(), expected, "{}", saved.escape_ascii());
    }
    assert_eq!(parse("Score,# Why,Submission\n3,Ill,AL\n").unwrap()["AL"].score, Some(3.0));
}

#[test]
fn nothing_is_passed_over() {
    for (text, expected) in [
        ("submission,score\nZoë,1", "line 2 is for `Zoë`, and no row"),
        ("submission,score\nZoë,1", "such as `Zoë Doe_11`"),
        ("submission,score\nAl,1", "no row has that name"),
        ("submission,score\n,1", "no row has that name"),
        ("submission,score\nal,1\nal,2", "line 3 is for `al`, as line 2 is"),
        ("submission,scroe\nal,1", "line 1 has the heading `scroe`"),
        ("submission,score,score\nal,1,2", "the heading `score`"),
        ("submission,score\nal,7,5", "line 2 has 3 cells"),
        ("submission,score\nal,-1", "`-1` under `score`"),
        ("submission,score\nal,75%", "`75%` under `score`"),
        ("submission,score\nal,1.000", "`1.000` under `score`"),
        ("submission,days_late\nal,1.5", "`1.5` under `days_late`"),
        ("submission,id\nal,1.2E+11", "under `id`"),
        ("submission,comment\nal,\"Good\n007,Bad", "line 2 has a quotation mark"),
        ("al,1\nsubmission,score", "line 1 is above the headings"),
        ("al,1", "a line of headings"),
    ] {
        let said = parse(text).expect_err(text);
        assert!(said.contains(expected), "{said}");
    }
    assert!(parse(b"submission,comment\nal,Tr\xe8s bien").unwrap_err().contains("not in UTF-8"));
}
