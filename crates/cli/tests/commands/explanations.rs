use insta_cmd::assert_cmd_snapshot;

use crate::Sandbox;

/// At 4 s the tank has 1000 + 10,000 + 400 + 4 × 250 = 12,400. The cleric's 2000 has lost a tenth at 3 s and at 4 s.
const TABLE: &str = r#"Scenario(
    length: 9,
    define: [ThreatProfile(
        id: "t:p",
        switch: (ranged_ratio: 1.5),
        decay: (per_sec_fraction: 0.1, after_secs_without_event: 1),
        leash: (radius: 5),
    )],
    party: {"tank": (pos: (1, 0)), "cleric": (pos: (20, 0)), "rogue": (pos: (-2, 0))},
    creatures: {
        "ogre": (profile: "t:p"),
        "wolf": (profile: "t:p", pos: (0, 50)),
        "rat": (profile: None, pos: (18, 0)),
    },
    script: [
        (at: 0, who: "tank", on: "ogre", damage: 10),
        (at: 1, who: "ogre", on: "tank", damage: 8, outcome: Block),
        (at: 1, who: "cleric", on: "tank", heal: 4),
        (at: 4, who: "rogue", on: "ogre", threat: 9000, fade: (amount: 2000, secs: 9)),
        (at: 5, who: "cleric", on: "ogre", taunt: 3),
    ],
)"#;

#[test]
fn a_table_is_explained_by_source_with_what_each_rival_needs() {
    assert_cmd_snapshot!(Sandbox::with(&[("s.ron", TABLE)]).aggro("explain s.ron --at 4"));
}

#[test]
fn a_forced_target_says_until_when_and_an_evade_says_why() {
    let sandbox = Sandbox::with(&[("s.ron", TABLE)]);
    assert!(
        sandbox.exits(0, "explain s.ron --at 5.5 --actor ogre").contains("A taunt forces it onto cleric until 8.00 s")
    );
    let evading = sandbox.exits(0, "explain s.ron --at 0:06.5 --actor ogre");
    assert!(
        evading.contains("since 6.30 s, because it was beyond its leash: leash.radius is 5 (s.ron:7)"),
        "{evading}"
    );
}

#[test]
fn a_journey_creature_shows_its_filters_and_multipliers() {
    let text = r#"(length: 2, creatures: {"eel": (perception: [Intelligent, Bloodthirsty, BlindSpot(135, 225)], moves: Stay)},
        party: {
            "dale": (pos: (1, 0), wounds: 1, base_threat: (armor: 10)),
            "mira": (pos: (9, 0), base_threat: (weapon: 30)),
            "odo": (pos: (-9, 0), base_threat: (weapon: 90)),
        })"#;
    assert_cmd_snapshot!(Sandbox::with(&[("s.ron", text)]).aggro("explain s.ron --at 1.5"));
}

#[test]
fn a_director_says_what_holds_its_phase_and_its_spawns() {
    let flags = "--set t:d.budget.refill_per_sec=0.1 --set t:d.population.fade.target_alive='Fixed(9)'";
    assert_cmd_snapshot!(
        Sandbox::with(&[("s.ron", crate::findings::PACED)])
            .aggro(&format!("explain s.ron --at 20 --actor crypt {flags}"))
    );
}

#[test]
fn a_time_or_a_name_that_is_not_there_is_refused() {
    let sandbox = Sandbox::with(&[("s.ron", TABLE)]);
    assert!(sandbox.exits(2, "explain s.ron --at 9.05").contains("run 0 ends at 9.00 s"));
    assert!(sandbox.exits(2, "explain s.ron --at 1:75").contains("is not a time"));
    assert!(sandbox.exits(2, "explain s.ron --at 1 --actor orge").contains("did you mean `ogre`?"));
}

#[test]
fn a_director_is_explained_in_every_phase() {
    let sandbox = Sandbox::with(&[("s.ron", crate::findings::PACED)]);
    let said = |flags: &str| sandbox.exits(0, &format!("explain s.ron --actor crypt {flags}"));
    assert!(said("--at 0 --set directors.crypt.start=2").contains("waiting for its start at 2.00 s"));
    assert!(said("--at 3 --set directors.crypt.start=2").contains("It peaks on reaching the threshold"));
    assert!(said("--at 0.25").contains("It fades in 0.75 s"));
    assert!(said("--at 9 --set t:d.intensity.fade_threshold=0").contains("the fade never ends"));
    assert!(said("--at 55 --set t:d.pacing.relax_secs=30").contains("It builds up again in 25.00 s"));
    assert!(said(r#"--at 9 --set 'script.0=(who: "ann", input: None, leave: true)'"#).contains("wiped at 0.00 s"));
}

#[test]
fn a_spawn_that_is_not_in_the_fight_says_when_it_went_or_comes() {
    let text = r#"(length: 9, define: [Archetype(id: "t:rat", profile: None)], party: {"tank": ()}, script: [
        (at: 1, who: "tank", spawn: (like: "t:rat", count: 2)),
        (at: 2, who: "tank", on: "rat#1", damage: 100),
        (at: 3, who: "rat#2", leave: true),
    ])"#;
    let sandbox = Sandbox::with(&[("s.ron", text)]);
    let said = |status, at, actor| sandbox.exits(status, &format!("explain s.ron --at {at} --actor '{actor}'"));
    let (down, left) = ("rat#1 went down at 2.00 s", "rat#2 left at 3.00 s");
    assert!(said(0, 5, "rat#1").contains(down) && said(0, 5, "rat#2").contains(left));
    assert!(said(0, 5, "rat").contains(down) && said(0, 5, "rat").contains(left));
    assert!(said(2, 0, "rat#2").contains("does not appear until 1.00 s"));
    assert!(said(2, 5, "rat#3").contains("nothing is called `rat#3`"));
    assert_eq!(sandbox.json("explain s.ron --at 5 --actor 'rat#2'")["subjects"][0]["state"], "gone");
}

#[test]
fn each_ability_says_what_keeps_it_from_being_used() {
    let scenario = r#"(length: 5,
        define: [TokenPool(id: "t:one", capacity: 1)],
        party: {"bob": (does: {"hog": (damage: 1, token: "t:one", takes: 9)}), "ann": (pos: (1, 0), does: {
            "once": (damage: 1, cooldown: 9),
            "late": (damage: 1, when: "time > 4"),
            "short": (damage: 1, range: 0.5),
            "raise": (on: "nearest ally", revive: 1),
            "turn": (damage: 1, token: "t:one"),
            "jab": (damage: 1, when: "time >= 0"),
            "spare": (damage: 1),
        })},
        creatures: {"ogre": (profile: "aggro:threat/standard", does: {"club": (damage: 1, cooldown: 9)})})"#;
    let document = Sandbox::with(&[("s.ron", scenario)]).json("explain s.ron --at 2 --actor ann");
    assert_eq!(document["diagnostics"], serde_json::json!([]));
    let statuses = |actor: &serde_json::Value| {
        actor["abilities"].as_array().unwrap().iter().map(|ability| ability["status"].clone()).collect::<Vec<_>>()
    };
    let expected = ["cooldown", "when", "range", "no_recipient", "token", "ready", "outranked"];
    assert_eq!(statuses(&document["members"][0]), expected, "{document:#}");
    assert_eq!(statuses(&document["subjects"][0]), ["cooldown"]);
    assert_eq!(document["subjects"].as_array().unwrap().len(), 1);
}

#[test]
fn a_member_says_why_it_stands_still() {
    for (member, cause) in [
        ("()", "its `moves` is `Stay`"),
        ("(moves: Chase, start: 3)", "its `start` is at 3.00 s"),
        ("(moves: Chase, speed: 0)", "its `speed` is 0; it would walk to ogre"),
        ("(moves: Chase, range: 30)", "within its `range` of 30 blocks"),
        ("(moves: Chase, sight: 3)", "it has no target to go to"),
        ("(moves: Route([(19, 0)]))", "at the end of its route"),
        (r#"(moves: Chase, does: {"pray": (on: "self", heal: 1, cast: 3)})"#, "it is casting; it would walk to ogre"),
    ] {
        let sandbox = Sandbox::with(&[("s.ron", crate::RIP)]);
        let said = sandbox.exits(0, &format!("explain s.ron --at 1 --actor mage --set 'party.mage={member}'"));
        assert!(said.contains(cause), "{member}: {said}");
    }
}
