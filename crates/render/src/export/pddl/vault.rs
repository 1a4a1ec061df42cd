//! Writes the vault in STRIPS.
//!
//! The places are the starts, the keys and the doors. Each action walks one robot between two of
//! them, past no other key or door.

use itertools::Itertools;
use rtg_core::vault::{Flooder, Landmarks, Tile};

pub(super) const DOMAIN: &str = "(define (domain vault)
  (:requirements :strips :typing :action-costs)
  (:types robot place)
  (:predicates
    (at ?r - robot ?p - place) (linked ?from ?to - place)
    (key ?p - place) (held ?key - place) (opens ?key ?door - place))
  (:functions (total-cost) - number (steps ?from ?to - place) - number)
  (:action collect :parameters (?r - robot ?from ?key - place)
    :precondition (and (at ?r ?from) (linked ?from ?key) (key ?key))
    :effect (and (not (at ?r ?from)) (at ?r ?key) (held ?key)
                 (increase (total-cost) (steps ?from ?key))))
  (:action pass :parameters (?r - robot ?from ?door ?key - place)
    :precondition (and (at ?r ?from) (linked ?from ?door) (opens ?key ?door) (held ?key))
    :effect (and (not (at ?r ?from)) (at ?r ?door)
                 (increase (total-cost) (steps ?from ?door)))))
";

pub(super) fn problem(flooder: &Flooder) -> String {
    let grid = flooder.grid;
    let landmarks = Landmarks::new(flooder);
    let name = |cell| landmarks.name(cell);
    let mut facts = vec!["(= (total-cost) 0)".to_owned()];
    facts.extend(
        (1..).zip(&grid.robots).map(|(robot, &cell)| format!("(at r{robot} {})", name(cell))),
    );
    for &from in landmarks.cells() {
        facts.extend(match grid.tile(from) {
            Tile::Key(_) => Some(format!("(key {})", name(from))),
            Tile::Door(key) if grid.keys.contains(key) => {
                Some(format!("(opens key-{key} {})", name(from)))
            }
            _ => None,
        });
        let links = landmarks
            .neighbours(from)
            .filter(|&(to, _)| to != from && grid.tile(to) != Tile::Floor);
        facts.extend(links.map(|(to, steps)| {
            let ends = format!("{} {}", name(from), name(to));
            format!("(linked {ends}) (= (steps {ends}) {steps})")
        }));
    }
    format!(
        "(define (problem start) (:domain vault)
  (:objects {} - robot\n    {} - place)
  (:init\n    {})
  (:goal (and {}))
  (:metric minimize (total-cost)))
",
        (1..=grid.robots.len()).map(|robot| format!("r{robot}")).format(" "),
        landmarks.cells().iter().map(|&cell| name(cell)).format(" "),
        facts.join("\n    "),
        grid.keys.into_iter().map(|key| format!("(held key-{key})")).format(" ")
    )
}
