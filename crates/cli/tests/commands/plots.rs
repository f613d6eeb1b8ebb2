//! A scenario's `plot`, and `plots.csv`.

use crate::Sandbox;

/// The walker goes a block a second, and its `fuel` starts anywhere from 0 to 100.
fn walker(length: u32, plots: &str) -> Sandbox {
    let party = r#"{"w": (speed: 1, moves: Route([(9000, 0)]), vars: {"fuel": (start: (0, 100), per_sec: 1)})}"#;
    Sandbox::with(&[(
        "s.ron",
        &format!("(length: {length}, party: {party}, plot: {{{plots}}}, variants: {{\"b\": {{}}}})"),
    )])
}

/// The numbers in the rows of the base.
fn rows(sandbox: &Sandbox, flags: &str) -> Vec<Vec<f64>> {
    sandbox.exits(0, &format!("run s.ron {flags}"));
    let text = sandbox.read("out/s/plots.csv");
    assert_eq!(text.lines().next(), Some("variant,plot,x,runs,p10,median,p90"));
    let of_base = text.lines().filter(|line| line.starts_with("base,"));
    of_base.map(|line| line.split(',').skip(2).map(|cell| cell.parse().unwrap()).collect()).collect()
}

#[test]
fn a_plot_has_the_percentiles_of_the_runs_at_each_sample() {
    let sandbox = walker(4, r#""fuel": (y: "w.fuel")"#);
    let rows = rows(&sandbox, r#"--runs 20 --set 'measure.last=(at_end: "w.fuel")'"#);
    let runs = sandbox.read("out/s/runs.csv");
    let of_base = runs.lines().filter(|line| line.starts_with("base,"));
    let mut last: Vec<f64> = of_base.map(|line| line.rsplit(',').next().unwrap().parse().unwrap()).collect();
    last.sort_by(f64::total_cmp);
    assert_eq!(Vec::from_iter(rows.iter().map(|row| row[0])), [0.0, 1.0, 2.0, 3.0, 4.0]);
    assert_eq!(rows[4], [4.0, 20.0, last[1], last[9], last[17]]);
}

#[test]
fn one_run_has_its_plots_too_and_a_missing_value_has_no_row() {
    let sandbox = walker(4, r#""far": (y: "highest(party, if(time > 2, it.x, none))", x: "time")"#);
    let rows = rows(&sandbox, "");
    assert_eq!(Vec::from_iter(rows.iter().map(|row| (row[0], row[1]))), [(3.0, 1.0), (4.0, 1.0)]);
}

#[test]
fn a_long_plot_keeps_to_200_rows_whatever_its_x() {
    for plot in [r#"(y: "2 * time")"#, r#"(y: "2 * w.fuel", x: "w.fuel")"#] {
        let sandbox = walker(1000, &format!(r#""p": {plot}"#));
        let found = rows(&sandbox, "--runs 7");
        assert!((40..=200).contains(&found.len()), "{plot} has {} rows", found.len());
        assert!(found.iter().all(|row| row[1] <= 7.0 && (row[3] - 2.0 * row[0]).abs() < 10.0), "{plot}: {found:?}");
        assert_eq!(rows(&sandbox, "--runs 7 --jobs 1"), found);
    }
}

#[test]
fn plots_change_no_other_result_and_a_stale_file_is_named() {
    let sandbox = walker(4, r#""fuel": (y: "w.fuel")"#);
    let variants = |flags| sandbox.json(&format!("run s.ron --runs 5 {flags}"));
    let (with, without) = (variants("--report"), variants("--set plot.fuel=None"));
    assert_eq!(with["variants"][0]["overview"], without["variants"][0]["overview"]);
    assert!(without["stale_files"].as_array().unwrap().contains(&"out/s/plots.csv".into()));
}

#[test]
fn mistakes_in_a_plot_are_found_by_check() {
    for (plot, code) in
        [(r#"(x: "w.x")"#, "missing-field"), (r#"(y: "w.x > 1")"#, "wrong-type"), (r#"(y: "v.x")"#, "unknown-name")]
    {
        assert_eq!(walker(4, &format!(r#""p": {plot}"#)).codes("s.ron")[0], code, "{plot}");
    }
}
