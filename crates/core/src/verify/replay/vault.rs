//! Replays a vault's key order. `schedule` finds its walks, the plain rules check them step by
//! step, and the solver grades them.
//!
//! Whatever the list states is part of the plan. A length that is too short to be walked is
//! illegal, and one that is longer than needed counts as it is stated.

use itertools::Itertools;
use rtg_search::Monitor;

use super::schedule::{self, Schedule, schedule};
use super::vault_grader::{LegalMoves, conclude_illegal, conclude_legal};
use crate::common::english::{self, count};
use crate::text::notes::Notes;
use crate::vault::model::flood_fill::Flooder;
use crate::vault::model::keys::KeySet;
use crate::vault::model::leg::Pickup;
use crate::vault::model::obstacle::{way_to_door, why_out_of_reach};
use crate::vault::model::position::Position;
use crate::vault::model::vault::Vault;
use crate::verify::list::vault::plan::{KeyOrders, ListedLeg, RobotName};
use crate::verify::report::{BlamedMove, Report, WalkedLeg};

pub(crate) fn replay<'a>(
    vault: &Vault,
    plan: &KeyOrders,
    flooder: &Flooder,
    monitor: &Monitor,
    notes: &mut Notes,
) -> Report<'a> {
    let schedule = schedule(vault, &plan.orders, flooder, monitor);
    let walk = WalkedOrder::new(vault, &schedule, flooder, notes);
    let (_, walked) = walk.after(walk.count());
    let is_complete = schedule.blocked.is_none() && walk.end.is_goal();
    let stated = plan.steps.filter(|_| is_complete);
    let is_understated = stated.is_some_and(|stated| stated < walked);
    let mut report = Report::new(walked.max(stated.unwrap_or(0)));
    if let Some(cause) = schedule.stopped {
        // Another schedule might be shorter, so this one can only show that the list is legal, or optimal.
        report.optimal_steps = vault.start().distance(monitor).ok().flatten();
        let is_legal = is_complete && !is_understated;
        if is_legal && report.optimal_steps.map(u64::from) == Some(report.steps) {
            report.conclude_complete();
        } else {
            report.conclude_in_doubt(is_legal, cause);
        }
    } else if let Some((leg, robots)) = &schedule.blocked {
        report.blame(blamed(leg, schedule.turns.len() as u64 + 1));
        let reason = why_not_as_stated(&walk.end, leg, robots, flooder).unwrap_or_else(|| {
            let way = way_to_door(&walk.end, leg.key, flooder);
            report.illegal_steps = way.map(|(steps, _)| steps).unwrap_or_default();
            why_out_of_reach(&walk.end, leg.key, "has not been collected", flooder)
        });
        conclude_illegal(&walk.end, reason, flooder, monitor, &mut report);
    } else if let Some(stated) = stated.filter(|_| is_understated) {
        let reason =
            format!("the list gives its length as {stated}, but its keys take {walked} steps");
        conclude_illegal(&walk.end, reason, flooder, monitor, &mut report);
    } else {
        conclude_legal(&walk, monitor, &mut report);
        if report.steps > walked {
            let stated = report.steps;
            notes.add(format!(
                "the list gives its length as {stated}, though its keys can be walked in {walked}"
            ));
        }
    }
    Report { legs: walk.legs, ..report }
}

/// Why none of the `robots` that the list allows can make `leg` from `position`, if its robot or
/// its length is at fault.
fn why_not_as_stated(
    position: &Position,
    leg: &ListedLeg,
    robots: &[usize],
    flooder: &Flooder,
) -> Option<String> {
    let ListedLeg { key, robot: name, .. } = *leg;
    let shortest = |robots: &[usize]| {
        let legs = robots.iter().filter_map(|&robot| {
            schedule::leg(position, Pickup { robot, key }, KeySet::EMPTY, flooder)
        });
        legs.map(|leg| leg.steps()).min()
    };
    let all = (0..position.robots.len()).collect_vec();
    Some(match (name, shortest(robots), leg.steps) {
        (_, Some(needed), Some(stated)) => {
            format!("the leg to key {key} takes at least {}, not {stated}", count(needed, "step"))
        }
        (Some(name @ RobotName::Number(_)), ..) if robots.is_empty() => {
            format!("{name} is one too many: the vault has {}", count(all.len() as u64, "robot"))
        }
        (Some(name), ..) if robots.is_empty() => format!("no robot can be called {name}"),
        (Some(name), ..) if shortest(&all).is_some() => {
            format!("{name} cannot reach key {key}: a wall or a shut door is in its way")
        }
        _ => return None,
    })
}

/// A key order, walked as far as the rules allow.
struct WalkedOrder<'a> {
    schedule: &'a Schedule,
    legs: Vec<WalkedLeg>,
    /// The position before each leg.
    positions: Vec<Position<'a>>,
    end: Position<'a>,
}

impl<'a> WalkedOrder<'a> {
    /// Sends the robot of each turn to its key.
    fn new(vault: &'a Vault, schedule: &'a Schedule, flooder: &Flooder, notes: &mut Notes) -> Self {
        let mut walk =
            Self { schedule, legs: Vec::new(), positions: Vec::new(), end: vault.start() };
        for (move_number, &(ListedLeg { key, steps, .. }, robot, held)) in
            (1..).zip(&schedule.turns)
        {
            let Some(robot) = robot else {
                notes.add(format!(
                    "key {key} is listed when it is already held, which takes no steps"
                ));
                continue;
            };
            let mut next = walk.end.clone();
            let leg = schedule::leg(&walk.end, Pickup { robot, key }, held, flooder);
            let Some(leg) = leg.filter(|leg| leg.moves().all(|step| next.apply(&step).is_ok()))
            else {
                break;
            };
            let crossed = next.held - walk.end.held - key;
            if !crossed.is_empty() {
                notes.add(format!(
                    "the way to key {key} crosses {}, which it picks up",
                    english::list(crossed)
                ));
            }
            let crosses = crossed.into_iter().map(|key| key.letter()).collect();
            let counted_steps = steps.unwrap_or(leg.steps());
            walk.legs.push(WalkedLeg { move_number, leg, counted_steps, crosses });
            walk.positions.push(std::mem::replace(&mut walk.end, next));
        }
        walk
    }
}

impl LegalMoves for WalkedOrder<'_> {
    fn count(&self) -> usize {
        self.legs.len()
    }

    fn after(&self, moves: usize) -> (Position<'_>, u64) {
        let steps = self.legs[..moves].iter().map(|walked| u64::from(walked.counted_steps));
        (self.positions.get(moves).unwrap_or(&self.end).clone(), steps.sum())
    }

    fn blamed(&self, index: usize) -> BlamedMove {
        let number = self.legs[index].move_number;
        let (listed, ..) = &self.schedule.turns[number as usize - 1];
        blamed(listed, number)
    }
}

fn blamed(leg: &ListedLeg, number: u64) -> BlamedMove {
    let robot = leg.robot.map(|name| name.to_string());
    let steps = leg.steps.map(|steps| count(steps, "step"));
    let played = [Some(format!("key {}", leg.key)), robot, steps].into_iter().flatten().join(", ");
    BlamedMove { number, line: leg.line, played: Some(played) }
}
