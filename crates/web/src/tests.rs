//! Requests and their replies, without a browser.

use std::collections::BTreeMap;

use rtg_core::{Part, PuzzleKind};
use rtg_mistakes::{Catalogue, FaultySolver};
use serde_json::{Value, json};
use ts_rs::{Config, TS, TypeVisitor};

const FACILITY: &str = "F3 zincG\nF2 tinG\nF1 E tinM zincM";
const VAULT: &str = "#c.B.a..@...b.#";

fn ask(kind: &str, text: &str, request: Value) -> Value {
    ask_hiding(false, kind, text, request)
}

/// The request's `file`, if it has one, comes with it.
fn ask_hiding(hides_answers: bool, kind: &str, text: &str, mut request: Value) -> Value {
    request["type"] = kind.into();
    request["source"] = json!({"text": text, "extraPairs": 0, "part": 1});
    request["formats"] = json!([]);
    let file = request["file"].as_str().unwrap_or_default().as_bytes();
    let question = json!({"request": request, "hidesAnswers": hides_answers}).to_string();
    let reply = crate::respond(&question, &|| Box::new(file), &|_| {});
    let mut reply: Value = serde_json::from_str(&reply).unwrap();
    reply["Ok"] = reply["Ok"]["value"].take();
    reply
}

fn attempt(text: &str, attempt: Value) -> Value {
    ask("play", text, json!({"moves": [attempt], "withPlan": true}))
}

fn length(list: &Value) -> usize {
    list.as_array().unwrap().len()
}

#[test]
fn a_playthrough_is_what_was_played_and_then_a_best_plan() {
    let unplayed = ask("play", FACILITY, json!({"moves": [], "withPlan": true}));
    assert_eq!(length(&unplayed["Ok"]["frames"]), 1 + 11);
    let line = &attempt(VAULT, json!({"key": "a"}))["Ok"];
    assert_eq!(line["played"], 3);
    assert_eq!(length(&line["frames"]), 1 + 21);
    assert_eq!(line["feedback"][0]["pieces"][0]["text"], "That lost 6 steps. 18 to go.");
}

#[test]
fn an_illegal_or_foreign_move_is_refused_with_its_reason() {
    for (text, action, reason) in [
        (FACILITY, json!({"direction": "up", "items": [1]}), "fries the zinc microchip"),
        (FACILITY, json!({"direction": "up", "items": [99]}), "another puzzle"),
        (FACILITY, json!({"robot": 1, "heading": "up"}), "another puzzle"),
        (VAULT, json!({"robot": 1, "heading": "up"}), "a wall is in the way"),
        (VAULT, json!({"key": "c"}), "door B"),
        (VAULT, json!({"robot": -1}), "out of range"),
    ] {
        let reply = attempt(text, action);
        let refusal = if reply["Ok"].is_null() { &reply["Err"] } else { &reply["Ok"]["refusal"] };
        assert!(refusal["message"].as_str().unwrap().contains(reason), "{reply}");
    }
}

#[test]
fn a_path_forks_from_the_better_one_at_its_first_wrong_move() {
    for (text, list, fork, yours, better) in [
        (FACILITY, "up TM\ndown TM\nup TM", 1, 3, 11),
        (FACILITY, "up TM\nup ZM", 1, 2, 11),
        (VAULT, "a, b, c", 0, 21, 15),
        (VAULT, "RRLLL", 2, 5, 15),
    ] {
        let replay = &ask("check", text, json!({"list": list}))["Ok"]["replay"];
        assert_eq!(replay["fork"], fork, "{list}");
        assert_eq!(length(&replay["yours"]), 1 + yours, "{list}");
        assert_eq!(length(&replay["better"]), 1 + better, "{list}");
    }
}

#[test]
fn a_mistake_in_the_text_has_its_place() {
    let place = &ask("read", "#####\n#a@?#\n#####", json!({}))["Err"]["place"];
    assert_eq!(place["before"], "#a@");
    assert_eq!(place["marked"], "?");
}

#[test]
fn only_a_number_or_none_is_explained() {
    for (number, is_explained) in [
        ("1,234", true),
        ("1,5", false),
        ("0,500", false),
        ("none", true),
        ("skip", false),
        ("x", false),
    ] {
        let reply = ask("explain", FACILITY, json!({"number": number}));
        assert_eq!(reply["Ok"].is_array(), is_explained, "{reply}");
    }
}

#[test]
fn an_illegal_ride_is_drawn_with_the_items_at_fault() {
    let reply = ask("check", FACILITY, json!({"list": "up zinc chip"}));
    let frame = &reply["Ok"]["replay"]["yours"][1];
    // The items are the zinc generator and chip, and then those of tin.
    assert_eq!(frame["places"], json!([3, 2, 2, 1, 2]));
    assert_eq!(frame["atFault"], json!([1, 2]));
}

#[test]
fn an_illegal_walk_is_drawn_up_to_what_stops_it() {
    for (text, list, robot, obstacle) in [("#c.B...@..b#", "c", 4, 3), ("#a.@#", "LRR", 3, 4)] {
        let yours = &ask("check", text, json!({"list": list}))["Ok"]["replay"]["yours"];
        let last = &yours[length(yours) - 1];
        assert_eq!((&last["places"], &last["atFault"]), (&json!([robot]), &json!([obstacle])));
    }
}

#[test]
fn no_reply_has_a_hidden_answer_or_a_best_move() {
    let ride = json!({"direction": "up", "items": [3]});
    for (kind, request, secret) in [
        ("solve", json!({}), "11"),
        ("plans", json!({}), "best plan"),
        ("play", json!({"moves": [ride], "withPlan": true}), "10 to go"),
        ("check", json!({"list": "up TM"}), "best next move"),
        ("check", json!({"list": "up TM\ndown TM"}), "Better there"),
        ("log", json!({"file": "visit 0 E1 (2,1) (3,1)\nvisit 1 E4 (4,4)x2", "answer": ""}), "11"),
        ("explain", json!({"number": "12"}), "off-by-one"),
        ("count", json!({}), "the goal"),
        ("compare", json!({}), "optimum is 11"),
        ("watch", json!({}), "g = 11"),
    ] {
        let tells = |hides| ask_hiding(hides, kind, FACILITY, request.clone()).to_string();
        assert!(tells(false).contains(secret), "{}", tells(false));
        assert!(!tells(true).contains(secret), "{}", tells(true));
    }
}

#[test]
fn a_watched_search_counts_the_states_that_wait() {
    // After the start, the robot is on one side of it, and the other side waits.
    let runs = &ask("watch", "#b.@.a#", json!({}))["Ok"]["runs"];
    for (run, rest) in [
        "h = 0, f = 1. Waiting: 1 with f = 1.",
        "h = 5, f = 6. Waiting: 1 with f = 6.",
        "h = 5, f = 6. The limit is 6. Waiting: 1 with f = 6.",
    ]
    .into_iter()
    .enumerate()
    {
        assert_eq!(runs[run]["frames"][1]["caption"], format!("g = 1, {rest}"));
    }
}

#[test]
fn a_link_has_no_remarks_and_still_the_same_moves() {
    let played = json!([{"direction": "up", "items": [3]}]);
    let shared = &ask("share", &format!("# private\n{FACILITY}"), json!({"played": played}))["Ok"];
    let text = shared["source"]["text"].as_str().unwrap();
    let line = ask("play", text, json!({"moves": shared["played"], "withPlan": false}));
    assert!(!text.contains("private"));
    assert_eq!(line["Ok"]["frames"][1]["caption"], "up tin microchip");
}

#[test]
fn the_questions_pass_a_right_vault_solver_and_name_a_wrong_one() {
    let catalogue = Catalogue::new(PuzzleKind::Vault, &[Part::One], 1, Vec::new());
    let solvers = FaultySolver::all(PuzzleKind::Vault);
    let keys_only = solvers.iter().position(|solver| solver.mistake() == "visited-keys-only");
    for (solver, verdict) in [(None, "Passed"), (keys_only, "visited-keys-only")] {
        let mut replies = Vec::new();
        let report = loop {
            let turn = ask("interview", VAULT, json!({"replies": replies}))["Ok"].take();
            let Some(text) = turn["text"].as_str() else { break turn["report"].to_string() };
            assert!(text.lines().count() <= 41);
            let question =
                catalogue.questions().find(|question| question.case().text == text).unwrap();
            let answer = solver.and_then(|solver| question.predictions()[solver].last().copied());
            replies.push(
                answer
                    .unwrap_or(question.expected())
                    .map_or("none".to_owned(), |steps| steps.to_string()),
            );
        };
        assert!(report.contains(verdict), "{report}");
    }
}

/// Collects the declaration of each type that it meets, by its name.
#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::new();
        if T::output_path().is_none()
            || self.0.insert(T::ident(&config), T::decl(&config)).is_none()
        {
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_view_has_the_types_of_this_side() {
    let mut declarations = Declarations::default();
    declarations.visit::<crate::Question>();
    declarations.visit::<crate::Reply>();
    let types: Vec<_> = declarations.0.values().map(|text| format!("export {text}\n")).collect();
    let text = format!(
        "// Generated from ../../src by `RTG_WRITE_PROTOCOL=1 cargo test -p rtg-web`.\n\n{}",
        types.join("\n")
    );
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/page/src/protocol.ts");
    if std::env::var_os("RTG_WRITE_PROTOCOL").is_some() {
        std::fs::write(path, &text).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == text,
        "out of date: see the first line of {path}"
    );
}
