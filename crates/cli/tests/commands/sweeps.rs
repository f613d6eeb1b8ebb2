use crate::{RIP, Sandbox};

fn swept(arguments: &str) -> String {
    let sandbox = Sandbox::with(&[("s.ron", RIP)]);
    sandbox.exits(0, &format!("sweep s.ron {arguments}"));
    sandbox.read("out/s/sweep.csv")
}

#[test]
fn a_range_has_both_its_ends_and_exact_steps() {
    let rows = "script.bolt.at,rips,ripped_at\n0.1,1,0.1\n0.2,1,0.2\n0.3,1,0.3\n";
    assert_eq!(swept("--vary script.bolt.at=0.1..0.3:0.1"), rows);
}

#[test]
fn a_list_holds_any_ron_values() {
    let rows = "party.mage.pos,rips,ripped_at\n\"(20, 0)\",1,2\n\"(0, 5)\",1,2\n";
    assert_eq!(swept("--vary 'party.mage.pos=[(20, 0), (0, 5)]'"), rows);
}

#[test]
fn two_paths_give_every_combination() {
    let rows = "script.bolt.damage,script.bolt.at,rips,ripped_at\n1,1,0,\n1,2,0,\n2,1,1,1\n2,2,1,2\n";
    assert_eq!(swept("--vary script.bolt.damage=1..2:1 --vary script.bolt.at=[1,2]"), rows);
}

#[test]
fn a_sweep_in_which_nothing_passes_exits_0() {
    assert_eq!(swept("--vary script.bolt.damage=[1]"), "script.bolt.damage,rips,ripped_at\n1,0,\n");
}

#[test]
fn a_bad_vary_says_what_is_wrong_and_writes_nothing() {
    let sandbox = Sandbox::with(&[("s.ron", RIP)]);
    for (vary, complaint) in [
        ("seed", "has no `=`"),
        ("seed=3", "has neither a range nor a list"),
        ("seed=1..x:1", "has `x` where a number belongs"),
        ("seed=3..1:1", "has a reversed range"),
        ("seed=1..3:0", "needs a step above 0"),
        ("seed=1..3", "step"),
        ("seed=[]", "is not a RON list"),
        ("seed=[1,", "is not a RON list"),
        ("seed=[1] --vary seed=[2]", "`seed` is varied twice"),
        ("party.maeg.start=[1]", "`maeg`"),
        ("party.mage.health=[-1,0]", "`health`"),
    ] {
        let said = sandbox.exits(2, &format!("sweep s.ron --vary {vary}"));
        assert!(said.contains(complaint), "{vary}: {said}");
        assert!(!sandbox.path("out/s/sweep.csv").exists(), "{vary}");
    }
}

#[test]
fn more_than_a_million_combinations_are_refused() {
    let sandbox = Sandbox::with(&[("s.ron", RIP)]);
    for vary in ["seed=0..1000000:1", "seed=1..1000:1 --vary party.mage.health=1..1001:1"] {
        let said = sandbox.exits(2, &format!("sweep s.ron --vary {vary}"));
        assert!(said.contains("10^6") && said.contains("combinations"), "{said}");
    }
}

#[test]
fn three_dots_are_not_read_as_a_range_to_a_fraction() {
    let said = Sandbox::with(&[("s.ron", crate::RIP)]).exits(2, "sweep s.ron --vary script.bolt.at=0...2:1");
    assert!(said.contains("three dots"), "{said}");
}

#[test]
fn a_sweep_with_nothing_to_judge_does_not_look_like_success() {
    let sandbox = Sandbox::with(&[("s.ron", r#"(length: 1, party: {"tank": ()})"#)]);
    let sweep = "sweep s.ron --vary party.tank.power=1..2:1";
    for command in [&format!("{sweep} --shard 1/1 --out p"), "merge p --out p", &format!("{sweep} --report")] {
        let said = sandbox.exits(0, command);
        assert!(
            said.contains("warning[nothing-to-judge]") && !said.contains("all met") && !said.contains("yes"),
            "{said}"
        );
    }
    assert_eq!(sandbox.read("out/s/sweep.csv"), "party.tank.power\n1\n2\n");
    assert!(sandbox.read("out/s/report.html").contains("nothing to judge"));

    // The measure that it offers can be pasted, and meets no expectation either.
    let said = sandbox.exits(0, sweep);
    let measure = said.split('`').find(|part| part.starts_with("measure:")).unwrap();
    sandbox.write("s.ron", format!(r#"(length: 1, party: {{"tank": ()}}, {measure})"#));
    let said = sandbox.exits(0, &format!("{sweep} --report"));
    assert!(!sandbox.read("out/s/report.html").contains("all met"));
    assert!(said.contains("damage") && !said.contains("warning") && !said.contains("all met"), "{said}");
}
