use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::{RIP, Sandbox};

/// The page of a scenario whose `about` and expectation hold markup.
fn page(arguments: &str, path: &str) -> String {
    let scenario = RIP.replace("The mage rips the ogre.", "</script><b>bold").replace("name: \"rips\", ", "");
    let scenario =
        scenario.replace("eventually: \"ogre.target == mage", "eventually: \"ogre.target == mage and 0<time");
    let sandbox = Sandbox::with(&[("s.ron", &scenario)]);
    sandbox.exits(0, &format!("{arguments} --report"));
    let page = sandbox.read(path);
    assert!(!page.contains("<b>bold") && !page.contains("0<time") && page.contains("0&lt;time"));
    assert!(!page.contains("=\"NaN"));
    page
}

#[test]
fn each_command_writes_a_page_in_which_users_text_is_escaped() {
    assert!(page("run s.ron", "out/s/report.html").contains("&lt;/script&gt;&lt;b&gt;bold"));
    assert!(page("sweep s.ron --vary script.bolt.damage=1..3:1", "out/s/report.html").contains("2 of 3"));
    assert!(page("tune s.ron --vary script.bolt.damage=1..3:1", "out/s/report.html").contains("can stay at 2"));
    assert!(page("diff s.ron --with-set script.bolt.at=1", "out/diff/report.html").contains("script.bolt.at"));
}

#[test]
fn a_large_sweep_is_thinned_out_and_says_so() {
    let sweep = "sweep s.ron --vary script.bolt.damage=1..51:1 --vary script.bolt.at=0.05..2.5:0.05";
    assert!(page(sweep, "out/s/report.html").contains("shows 1300 of the 2550 combinations"));
}

/// The page draws itself, so `tools/browser` looks at the result. This checks what the drawing relies on.
fn replays(sandbox: &Sandbox, status: i32, flags: &str) -> Vec<Value> {
    sandbox.exits(status, &format!("run s.ron --report {flags}"));
    let page = sandbox.read("out/s/report.html");
    let scripts = page.split("application/json\"").skip(1).map(|rest| rest.split_once('>').unwrap().1);
    scripts.map(|rest| serde_json::from_str(rest.split("</script>").next().unwrap()).unwrap()).collect()
}

#[test]
fn the_page_holds_the_first_failing_run_and_links_to_it() {
    let sandbox = Sandbox::with(&[("s.ron", RIP)]);
    let flags = "--runs 20 --set script.bolt.chance=0.8";
    let failed =
        sandbox.json(&format!("run s.ron {flags}"))["variants"][0]["expectations"][0]["first_failure"]["run"].take();
    let held = replays(&sandbox, 1, flags);
    assert_eq!([&held[0]["run"], &held[1]["run"]], [&json!(0), &failed]);
    let last = held[1]["moments"].as_array().unwrap().last().unwrap();
    assert_eq!([&last["kind"], &last["who"], &last["tick"]], [&json!("failure"), &json!("ogre"), &json!(60)]);
    assert!(
        sandbox.read("out/s/report.html").contains(&format!("href=\"#variant=base&amp;run={failed}&amp;at=3.00\""))
    );
}

#[test]
fn the_leash_follows_a_home_that_moves_and_no_two_members_share_a_colour() {
    let scenario = r#"(length: 9, party: {"m": (count: 40, pos: (30, 0))}, rules: (everyone_fits: true),
        creatures: {"guard": (profile: "aggro:threat/standard", speed: 4, moves: Patrol([(25, 0), (0, 0)]))})"#;
    let replay = replays(&Sandbox::with(&[("s.ron", scenario)]), 0, "").remove(0);
    let rows = replay["creatures"][0]["series"]["rows"].as_array().unwrap();
    assert!(rows[0][3].as_i64() < Some(100) && rows.last().unwrap()[3].as_i64() > Some(1700), "{rows:?}");
    let colours: BTreeSet<_> = replay["members"].as_array().unwrap().iter().map(|it| it["colour"].as_str()).collect();
    assert_eq!(colours.len(), 40);
}

#[test]
fn a_page_has_the_warnings_that_came_before_its_result() {
    let patch = r#"(id: "t:q", aggro_radius: 3)"#;
    let sandbox = Sandbox::with(&[("s.ron", RIP), ("mod/threat_profiles/p.update.ron", patch)]);
    sandbox.exits(0, "diff s.ron --with mod --report");
    let page = sandbox.read("out/diff/report.html");
    assert!(page.contains("DATA010") && page.contains("reaches nothing") && !page.contains("mark good"));
}

#[test]
fn a_heat_map_shows_where_all_is_met_and_spells_out_long_values() {
    let routes = "'party.mage.moves=[Route([(20, 1), (20, 2)]), Route([(20, 1), (20, 3)])]'";
    let page = page(&format!("sweep s.ron --vary script.bolt.damage=1..2:1 --vary {routes}"), "out/s/report.html");
    assert!(page.contains("<strong>all met</strong>") && page.contains("[2] <code>Route([(20, 1), (20, 3)])</code>"));
}

#[test]
fn a_tuning_marks_its_answer_or_its_closest_point() {
    assert!(page("tune s.ron --vary script.bolt.damage=1..3:1", "out/s/report.html").contains("the answer: 2"));
    let sandbox = Sandbox::with(&[("s.ron", RIP)]);
    sandbox.exits(1, "tune s.ron --vary script.bolt.damage=0..1:1 --vary script.bolt.at=1..2:1 --report");
    assert!(sandbox.read("out/s/report.html").contains("the closest</strong>"));
}

#[test]
fn a_change_says_which_runs_it_is_of_and_a_change_in_how_often_is_marked() {
    let sandbox = Sandbox::with(&[("s.ron", RIP)]);
    let change = "--with-set script.bolt.at=1 --with-set script.bolt.chance=0.5";
    let said = sandbox.exits(1, &format!("diff s.ron --runs 40 {change} --report"));
    for text in [said, sandbox.read("out/diff/report.html")] {
        assert!(text.contains("runs where both have a value") && text.contains("fewer runs have a value"), "{text}");
    }
}

#[test]
fn a_batch_shows_who_holds_each_creature() {
    let page = page("run s.ron --runs 4", "out/s/report.html");
    assert!(
        page.contains("Who holds ogre") && page.contains("at 1 s: tank 100 %") && page.contains("at 2.5 s: mage 100 %")
    );
}
