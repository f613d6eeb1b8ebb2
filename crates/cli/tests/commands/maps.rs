use insta_cmd::assert_cmd_snapshot;

use crate::{Sandbox, passes};

const MOVING_AI: &str = "type octile\nheight 3\nwidth 3\nmap\n.@G\n.W.\nS..\n";
const ON_FILE: &str = r#"(length: 0, map: (file: "m.map"), party: {"a": (), "b": (pos: (2, 0))},
    expect: [(at_end: "path_length(a, b) == 6 and not sees(a, b)")])"#;

#[test]
fn a_moving_ai_map_reads_the_same_however_it_was_saved() {
    let forms =
        [MOVING_AI.to_owned(), format!("\u{feff}{}\r\n", MOVING_AI.replace('\n', " \r\n")), MOVING_AI.to_uppercase()];
    for text in forms {
        Sandbox::with(&[("s.ron", ON_FILE), ("m.map", &text)]).exits(0, "test s.ron --no-snapshots");
    }
}

#[test]
fn a_damaged_moving_ai_map_is_refused_at_its_line() {
    for (sound, damaged, line) in [(".W.", ".W", 6), (".W.", ".?.", 6), ("S..\n", "", 2), ("width 3", "width x", 3)] {
        let sandbox = Sandbox::with(&[("s.ron", ON_FILE), ("m.map", &MOVING_AI.replace(sound, damaged))]);
        assert!(sandbox.exits(2, "check s.ron").contains(&format!("m.map:{line}:")), "{damaged}");
    }
}

#[test]
fn nobody_starts_or_is_placed_where_it_cannot_stand() {
    let text = r##"Scenario(
    length: 1,
    map: (rows: ["#A^~"], places: {"ledge": (2, 0)}),
    party: {"tank": (), "archer": (pos: "ledge")},
    creatures: {"ogre": (profile: None, pos: "ledge")},
    script: [(at: 0, who: "archer", place: (3, 0)), (at: 0, who: "archer", place: "B")],
)"##;
    assert_cmd_snapshot!(Sandbox::with(&[("s.ron", text)]).aggro("check s.ron"));
}

#[test]
fn one_wall_at_an_exact_corner_stops_walking_and_two_stop_sight() {
    passes(
        r##"(length: 1, map: (rows: ["A#.C#", ".B##D"]),
        party: {"a": (pos: "A", speed: 1, moves: Route(["B"])), "b": (pos: "B"), "c": (pos: "C"), "d": (pos: "D")},
        expect: [(at: 0, that: "sees(a, b) and not sees(c, d)"), (at: 0.4, that: "a.x == 0.5 and a.y == 0.9")])"##,
    );
}

#[test]
fn keeping_away_at_the_edge_of_range_does_not_jitter() {
    passes(
        r#"(length: 5, party: {"archer": (pos: (3, 4.1), range: 10, moves: KeepAway(10))},
        creatures: {"post": (profile: None, moves: Stay)},
        expect: [(always: "not archer.moving and distance(archer, post) <= 10 and distance(archer, post) > 9.99", from: 2)])"#,
    );
}

#[test]
fn a_batch_warns_of_what_never_happened() {
    let text = r#"(length: 5, runs: 2,
        party: {"mage": (range: 30, moves: Route([(9, 0)]), does: {"poke": (damage: 1, range: 1), "bolt": (damage: 1, cast: 1)})},
        creatures: {"ogre": (profile: None, pos: (20, 0), moves: Stay), "wolf": (profile: None, pos: (90, 0))},
        script: [(name: "late", at: 6, on: "ogre", damage: 1)])"#;
    assert_cmd_snapshot!(Sandbox::with(&[("s.ron", text)]).aggro("test s.ron --no-snapshots"));
}

#[test]
fn a_cornered_actor_has_nowhere_to_go() {
    passes(
        r#"(length: 5, map: (rows: ["M....", ".O..."]), party: {"mage": (pos: "M", range: 10, moves: KeepAway(8))},
        creatures: {"ogre": (profile: None, pos: "O", moves: Stay)},
        expect: [(at: 0, that: "mage.moving"), (never: "mage.moving", from: 1)])"#,
    );
}

#[test]
fn a_member_on_a_ledge_cannot_spawn_a_creature_there() {
    let scenario = r#"(length: 1, define: [Archetype(id: "t:rat", profile: None)], map: (rows: ["^."]),
        party: {"a": ()}, script: [(at: 0.5, who: "a", spawn: (like: "t:rat"))])"#;
    let sandbox = Sandbox::with(&[("s.ron", scenario)]);
    assert!(sandbox.exits(2, "run s.ron").contains("give that `spawn` a `pos`"));
    sandbox.exits(0, "run s.ron --set party.a.pos=(1,0)");
}

/// The waypoints are 94 blocks apart, and Journey counts the blocks walked.
#[test]
fn a_loop_at_a_huge_speed_ends_its_tick_at_the_first_waypoint_beyond_4096_blocks() {
    let (floor, wall) = (".".repeat(46), "#".repeat(46));
    passes(&format!(
        r#"(length: 1, tick_rate: 1, map: (rows: ["a{floor}", "{wall}.", "b{floor}"]),
            party: {{"p": (pos: "a", speed: 1e9, moves: Loop(["b", "a"]))}},
            creatures: {{"bat": (perception: [], pos: "b", moves: Stay)}},
            expect: [(at_end: "threat(bat, p) > 4096000 and threat(bat, p) < 4200000")])"#
    ));
}
