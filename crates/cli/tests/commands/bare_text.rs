//! Text in `--set` and `--vary` without its quotes, which PowerShell and cmd make hard to pass.

use crate::{RIP, Sandbox};

fn sandbox() -> Sandbox {
    let defined = r#"define: [Tag(id: "t:slow"), Archetype(id: "t:v1.2"), "#;
    let hard = r#"variants: {"hard": {"script.bolt.damage": 3}, "late": {"script.bolt.at": 3}}, length: 3,"#;
    Sandbox::with(&[("s.ron", &RIP.replace("define: [", defined).replace("length: 3,", hard))])
}

#[test]
fn bare_text_is_saved_and_played_as_the_quoted_text_is() {
    for (path, text) in [
        ("about", "12"),
        ("about", "Über, and = too"),
        ("about", "[WIP] Ogre (hard)"),
        ("script.bolt.damage", "(10 + 10) * 2"),
        ("script.bolt.damage", "200 - self.health"),
        ("creatures.ogre.like", "t:v1.2"),
        ("t:v1.2.profile", "t:p"),
        ("script.bolt.who", "tank"),
        ("script.bolt.tag", "t:slow"),
        ("script.bolt.damage", "self.health / 10"),
        ("party.*.focus", "weakest enemy"),
        ("stop_when", "(time > 2) or false"),
        ("expect.rips.eventually", "true"),
        ("measure.ripped_at.first", "ogre.state == 'engaged'"),
    ] {
        let [bare, quoted] = [text.to_owned(), format!("\"{text}\"")].map(|value| {
            let (sandbox, set) = (sandbox(), shlex::try_quote(&format!("{path}={value}")).unwrap().into_owned());
            let played = sandbox.json(&format!("run s.ron --variant base --set {set}"))["variants"].take();
            let events = sandbox.read("out/s/events.csv");
            sandbox.json(&format!("tune s.ron --set {set} --vary script.bolt.at=[2] --write"));
            (played[0]["measures"].clone(), events, sandbox.read("s.ron"))
        });
        assert_eq!(bare, quoted, "{path}");
    }
}

#[test]
fn what_a_field_takes_as_ron_stays_ron_and_a_slip_in_it_is_reported() {
    let sandbox = sandbox();
    let said = sandbox.exits(0, "run s.ron --variant base --set about=None --set creatures.ogre.moves=Stay");
    assert!(!said.contains("None") && !said.contains("The mage rips"), "{said}");
    for set in [
        "party.tank.pos=(1,",
        r#"about="open"#,
        "script.bolt.damage=1,000",
        "script.bolt.damage=8 - 12",
        "length=3s",
        "party.tank.health=a:b",
    ] {
        assert_eq!(sandbox.messages("syntax", &format!("run s.ron --set '{set}'")).len(), 1, "{set}");
    }
    assert!(sandbox.exits(2, "run s.ron --set script.bolt.damage=10..20").contains("a word without double quotes"));
    assert!(sandbox.exits(2, "run s.ron --set 'party.tank.health=2 * 150'").contains("a formula, and text"));
    assert!(sandbox.exits(2, "run s.ron --set script.bolt.who=mag").contains("mage"));
}

#[test]
fn a_list_of_values_may_be_bare() {
    let sandbox = sandbox();
    for (bare, quoted) in [
        ("variant=[base, hard+late]", r#"variant=["base", "hard+late"]"#),
        ("script.bolt.damage=[10, 40/2,]", r#"script.bolt.damage=[10, "40/2"]"#),
        ("stop_when=[min(time, 9) > 1, time > 2]", r#"stop_when=["min(time, 9) > 1", "time > 2"]"#),
    ] {
        let [bare, quoted] = [bare, quoted].map(|vary| {
            sandbox.json(&format!("sweep s.ron --vary '{vary}'"));
            sandbox.read("out/s/sweep.csv").replace('"', "")
        });
        assert!(bare == quoted && bare.lines().count() == 3, "{bare}\n{quoted}");
    }
}

#[test]
fn a_comment_that_cuts_a_value_short_is_warned_of() {
    let sandbox = sandbox();
    let warnings = |set: &str| sandbox.messages("comment-in-flag", &format!("run s.ron --set '{set}'"));
    assert_eq!(warnings("script.bolt.damage=40//2"), ["this is a comment, so the value is just 40"]);
    assert_eq!(warnings("party.tank.pos=(1, 0) /* or 2 */").len(), 1);
    assert_eq!(warnings("length=Some(4)//2").len(), 1);
    for set in ["script.bolt.damage=40/2", "about=see //wiki", r#"about="a // b""#] {
        assert!(warnings(set).is_empty(), "{set}");
    }
}

#[test]
fn diff_shows_bare_text_as_it_shows_the_text_that_it_replaces() {
    let said = sandbox().exits(1, "diff s.ron --variant base --with-set script.bolt.on=tank");
    assert!(said.contains(r#""ogre" → "tank""#), "{said}");
}

#[test]
fn a_bare_list_with_an_odd_bracket_or_an_empty_item_is_refused() {
    for list in ["[rips), holds]", "[(rips, holds]", "[rips), (holds]", "[rips], holds]", "[rips,,]"] {
        assert_eq!(sandbox().messages("usage", &format!("sweep s.ron --vary 'about={list}'")).len(), 1, "{list}");
    }
}
