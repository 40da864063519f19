//! The table of the largest boards.

use anyhow::{Result, ensure};

use super::measure::{Bench, against, heading, medians, outcome, shown};

pub fn table(bench: &Bench) -> Result<String> {
    let mut table = heading("Board | firenet | Peak | Beside | Ratio | Target");
    let mut row =
        |name: &str, time: f64, mib: f64, beside: &str, other: f64, least: Option<f64>| {
            let target = least.map(|least| against(&format!("≥ {least} ×"), other >= least * time));
            table += &format!(
                "| {name} | {} | {mib:.0} MiB | {beside}: {} | {:.2} × | {} |\n",
                shown(time),
                shown(other),
                other / time,
                target.unwrap_or_default()
            );
        };

    let name = "6325 × 6325, 5% walls";
    let file = bench.generate("large", "random --size 6325 --walls 5")?;
    let two_threads = bench.firenet("--threads 2", &file);
    let mib = outcome(&two_threads)?.mib;
    let [two, one] = medians(5, [&two_threads, &bench.firenet("--threads 1", &file)])?;
    row(name, two, mib, "one thread", one, Some(1.5));
    if let Some([ours, baseline]) = bench.beside_baseline(5, "", &file)? {
        row(name, ours, mib, "the baseline", baseline, Some(1.7));
    }

    for walls in [5, 30] {
        let name = format!("16,384 × 16,384, {walls}% walls");
        let file = bench.generate("large", &format!("random --size 16384 --walls {walls}"))?;
        let counted = outcome(&bench.firenet("", &file))?;
        let verified = outcome(&bench.firenet("--verify", &file))?;
        ensure!(counted.answers == verified.answers, "the count of {name} is not the verified one");
        row(&name, counted.seconds, counted.mib, "`--verify`", verified.seconds, None);
        if walls == 30
            && let Some([ours, baseline]) = bench.beside_baseline(1, "--verify", &file)?
        {
            row("the same, `--verify`", ours, verified.mib, "the baseline", baseline, Some(3.0));
        }
    }
    Ok(table)
}
