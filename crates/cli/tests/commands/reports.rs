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

/// The page draws itself, so `tools/report` looks at the result. This checks what the drawing relies on.
#[test]
fn the_replay_can_tell_a_creature_without_threat_and_a_row_of_columns() {
    let sandbox = Sandbox::with(&[("s.ron", RIP)]);
    let replay = |status, flags: &str| {
        sandbox.exits(status, &format!("run s.ron --report {flags}"));
        let page = sandbox.read("out/s/report.html");
        let data = page.split("application/json\">").nth(1).unwrap().split("</script>").next().unwrap();
        serde_json::from_str::<serde_json::Value>(data).unwrap()["threat"]["creatures"][0].take()
    };
    let explanation = replay(0, "")["moments"]["kept"][1]["explanation"].take();
    assert!(explanation.as_str().unwrap().contains("   default"), "{explanation}");
    let untankable = replay(1, "--set creatures.ogre.profile=None");
    assert!(untankable["ratios"].is_null());
    for row in untankable["series"]["rows"].as_array().unwrap() {
        assert!(row.as_array().unwrap()[2..].iter().all(|threat| threat == -1), "{row}");
    }
}
