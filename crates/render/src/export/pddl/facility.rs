//! Writes the facility in STRIPS.
//!
//! A move is several actions, of which only `depart` costs a step. Then each item is carried, the
//! elevator arrives, and the chips are checked one after another. A chip passes if it is beside its
//! generator, or on a floor without generators. No move can begin, and no plan can end, until all
//! chips have passed.

use itertools::{Itertools, izip};
use rtg_core::facility::{Facility, ItemKind};

const PREDICATES_AND_MOVES: &str = "  (:predicates
    (elevator-at ?f - floor) (adjacent ?f ?g - floor) (riding ?from ?to - floor)
    (free-slot ?s - slot) (next-slot ?s ?t - slot) (loaded)
    (generator-at ?e - element ?f - floor) (no-generator-at ?e - element ?f - floor)
    (chip-at ?e - element ?f - floor) (checking ?e - element) (next ?e ?f - element))
  (:functions (total-cost) - number)
  (:action depart :parameters (?from ?to - floor)
    :precondition (and (checking done) (elevator-at ?from) (adjacent ?from ?to))
    :effect (and (not (checking done)) (not (elevator-at ?from)) (riding ?from ?to) (free-slot s1)
                 (increase (total-cost) 1)))
  (:action carry-generator :parameters (?e - element ?from ?to - floor ?s ?t - slot)
    :precondition (and (riding ?from ?to) (generator-at ?e ?from) (free-slot ?s) (next-slot ?s ?t))
    :effect (and (not (generator-at ?e ?from)) (no-generator-at ?e ?from)
                 (generator-at ?e ?to) (not (no-generator-at ?e ?to))
                 (not (free-slot ?s)) (free-slot ?t) (loaded)))
  (:action carry-chip :parameters (?e - element ?from ?to - floor ?s ?t - slot)
    :precondition (and (riding ?from ?to) (chip-at ?e ?from) (free-slot ?s) (next-slot ?s ?t))
    :effect (and (not (chip-at ?e ?from)) (chip-at ?e ?to)
                 (not (free-slot ?s)) (free-slot ?t) (loaded)))
  (:action arrive :parameters (?from ?to - floor ?s - slot)
    :precondition (and (riding ?from ?to) (loaded) (free-slot ?s))
    :effect (and (not (riding ?from ?to)) (not (loaded)) (not (free-slot ?s))
                 (elevator-at ?to) (checking e1)))
  (:action check-shielded :parameters (?e ?next - element ?f - floor)
    :precondition (and (checking ?e) (next ?e ?next) (chip-at ?e ?f) (generator-at ?e ?f))
    :effect (and (not (checking ?e)) (checking ?next)))";

/// `e1 e2 e3`, for the `prefix` `e` and a `count` of 3.
fn names(prefix: char, count: u32) -> impl Iterator<Item = String> + Clone {
    (1..=count).map(move |number| format!("{prefix}{number}"))
}

/// The facts that each of the `names` is followed by the next, like `(next a b) (next b c)`.
fn chain(predicate: &str, names: impl Iterator<Item = String>) -> String {
    names.tuple_windows().map(|(a, b)| format!("({predicate} {a} {b})")).join(" ")
}

pub(super) fn domain(facility: &Facility) -> String {
    let elements = names('e', facility.pairs().max(1)).join(" ");
    let slots = names('s', u32::from(facility.capacity()) + 1).join(" ");
    let no_generator =
        names('e', facility.pairs()).map(|name| format!("(no-generator-at {name} ?f)")).join(" ");
    format!(
        "(define (domain facility)
  (:requirements :strips :typing :action-costs)
  (:types element floor slot)
  (:constants {elements} done - element {slots} - slot)
{PREDICATES_AND_MOVES}
  (:action check-alone :parameters (?e ?next - element ?f - floor)
    :precondition (and (checking ?e) (next ?e ?next) (chip-at ?e ?f) {no_generator})
    :effect (and (not (checking ?e)) (checking ?next))))
"
    )
}

pub(super) fn problem(facility: &Facility) -> String {
    let floors = names('f', facility.floors().into());
    let is_checked = facility.allows_unsafe_start() || facility.pairs() == 0;
    let mut facts = vec![
        format!(
            "(= (total-cost) 0) (elevator-at f{}) (checking {})",
            facility.start().elevator(),
            if is_checked { "done" } else { "e1" }
        ),
        floors
            .clone()
            .tuple_windows()
            .map(|(a, b)| format!("(adjacent {a} {b}) (adjacent {b} {a})"))
            .join(" "),
        chain("next-slot", names('s', u32::from(facility.capacity()) + 1)),
        chain("next", names('e', facility.pairs()).chain(["done".to_owned()])),
    ];
    let elements = facility.items().step_by(2).map(|item| item.element);
    for (name, element, placement) in
        izip!(names('e', facility.pairs()), elements, facility.placements())
    {
        let [generator, chip] =
            ItemKind::BOTH.map(|kind| format!("f{}", placement.floor(kind) + 1));
        let others = floors.clone().filter(|floor| *floor != generator);
        let absent = others.map(|floor| format!("(no-generator-at {name} {floor})")).join(" ");
        facts.push(format!(
            "(generator-at {name} {generator}) (chip-at {name} {chip}) {absent} ; {element}"
        ));
    }
    let top = facility.floors();
    let goal = names('e', facility.pairs())
        .map(|name| format!("(generator-at {name} f{top}) (chip-at {name} f{top})"));
    format!(
        "(define (problem start) (:domain facility)
  (:objects {} - floor)
  (:init\n    {}\n  )
  (:goal (and (checking done)\n    {}))
  (:metric minimize (total-cost)))
",
        floors.format(" "),
        facts.join("\n    "),
        goal.format("\n    ")
    )
}
