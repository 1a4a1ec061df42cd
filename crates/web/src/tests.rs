//! Requests and their replies, without a browser.

use serde_json::{Value, json};

const FACILITY: &str = "F3 zincG\nF2 tinG\nF1 E tinM zincM";
const VAULT: &str = "#c.B.a..@...b.#";

fn ask(kind: &str, text: &str, mut request: Value) -> Value {
    request["type"] = kind.into();
    request["source"] = json!({"text": text, "extraPairs": 0, "part": 1});
    serde_json::from_str(&crate::respond(&request.to_string(), &|_| {})).unwrap()
}

fn attempt(text: &str, attempt: Value) -> Value {
    ask("play", text, json!({"played": [], "attempt": attempt, "withPlan": true}))
}

fn length(list: &Value) -> usize {
    list.as_array().unwrap().len()
}

#[test]
fn a_line_is_what_was_played_and_then_a_best_plan() {
    assert_eq!(length(&attempt(FACILITY, Value::Null)["Ok"]["frames"]), 1 + 11);
    let line = &attempt(VAULT, json!({"key": "a"}))["Ok"];
    assert_eq!((&line["played"], length(&line["frames"])), (&json!(3), 1 + 21));
    assert_eq!(line["feedback"][0]["text"], "That lost 6 steps. 18 to go.");
}

#[test]
fn an_illegal_or_foreign_move_is_refused_with_its_reason() {
    for (text, action, reason) in [
        (FACILITY, json!({"direction": "up", "items": [1]}), "fries the zinc microchip"),
        (FACILITY, json!({"direction": "up", "items": [99]}), "another puzzle"),
        (FACILITY, json!({"robot": 1, "heading": "up"}), "another puzzle"),
        (VAULT, json!({"robot": 1, "heading": "up"}), "a wall is in the way"),
        (VAULT, json!({"key": "c"}), "cannot come next"),
        (VAULT, json!({"robot": -1}), "out of range"),
    ] {
        let reply = attempt(text, action);
        assert!(reply["Err"]["message"].as_str().unwrap().contains(reason), "{reply}");
    }
}

#[test]
fn a_path_forks_from_the_better_one_at_its_first_wrong_move() {
    for (text, list, fork, yours, better) in [
        (FACILITY, "up TM\ndown TM\nup TM", 1, 2, 11),
        (FACILITY, "up TM\nup ZM", 1, 1, 11),
        (VAULT, "a, b, c", 0, 3, 15),
        (VAULT, "RRLLL", 2, 3, 15),
    ] {
        let replay = &ask("check", text, json!({"list": list}))["Ok"]["replay"];
        assert_eq!(replay["fork"], fork, "{list}");
        assert_eq!(
            (length(&replay["yours"]), length(&replay["better"])),
            (1 + yours, 1 + better),
            "{list}"
        );
    }
}

#[test]
fn a_mistake_in_the_text_has_its_place() {
    let place = &ask("read", "#####\n#a@?#\n#####", json!({}))["Err"]["place"];
    assert_eq!((&place["before"], &place["marked"]), (&json!("#a@"), &json!("?")));
}

#[test]
fn only_a_number_or_none_is_explained() {
    for (number, is_explained) in [("12", true), ("none", true), ("skip", false), ("x", false)] {
        let reply = ask("explain", FACILITY, json!({"number": number}));
        assert_eq!(reply["Ok"].is_array(), is_explained, "{reply}");
    }
}
