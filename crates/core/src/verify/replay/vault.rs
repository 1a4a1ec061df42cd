//! Replays a vault's key order. `robot_assignment` finds its walks, the plain rules check them step
//! by step, and the solver grades them.

use std::cell::OnceCell;

use itertools::Itertools;
use rtg_search::{Monitor, Stop};

use super::losses::{BestTotal, EXPANSIONS_IF_ILLEGAL, next_loss};
use super::robot_assignment::{self, Assignment, Entry};
use crate::Step;
use crate::text::english;
use crate::text::notes::Notes;
use crate::vault::model::flood_fill::Flooder;
use crate::vault::model::obstacle::why_out_of_reach;
use crate::vault::model::position::Position;
use crate::vault::model::vault::Vault;
use crate::verify::report::{BlamedMove, Report, WalkedLeg};

pub(crate) fn replay<'a>(
    vault: &Vault,
    entries: &[Entry],
    flooder: &Flooder,
    monitor: &Monitor,
    notes: &mut Notes,
) -> Report<'a> {
    let optimum = Optimum { vault, monitor, steps: OnceCell::new() };
    let (robots, doubt) = choose_robots(vault, entries, flooder, &optimum, monitor);
    let walk = WalkedOrder::new(vault, entries, &robots, flooder, notes);
    if let Some(cause) = doubt {
        return walk.into_doubtful_report(cause, optimum.known());
    }
    let mut report = Report::new(walk.steps_before(walk.legs.len()));
    if let Some(nth) = walk.blocked {
        let why = why_out_of_reach(&walk.end, entries[nth].key, "has not been collected", flooder);
        report.blame(entries[nth].blamed(nth));
        conclude_illegal(&walk.end, why, flooder, monitor, &mut report);
    } else {
        report.stopped = walk.grade(entries, &optimum, monitor, &mut report).err();
        conclude_legal(&walk.end, &mut report);
    }
    Report { legs: walk.legs, ..report }
}

/// The fewest steps that solve a vault. It is searched for at most once, when it is first needed.
struct Optimum<'a> {
    vault: &'a Vault,
    monitor: &'a Monitor<'a>,
    steps: OnceCell<Result<Option<u32>, Stop>>,
}

impl Optimum<'_> {
    fn get(&self) -> Result<Option<u32>, Stop> {
        *self.steps.get_or_init(|| self.vault.start().distance(self.monitor))
    }

    /// `None` if there is no plan, or a limit stopped the search.
    fn known(&self) -> Option<u32> {
        self.get().ok().flatten()
    }
}

/// The best robots for the `entries`; or the best guess, and the limit that left it one. If the
/// robots that the list names meet the optimum, no others can do better.
fn choose_robots(
    vault: &Vault,
    entries: &[Entry],
    flooder: &Flooder,
    optimum: &Optimum,
    monitor: &Monitor,
) -> (Vec<usize>, Option<Stop>) {
    let total = |robots: &[usize]| {
        WalkedOrder::new(vault, entries, robots, flooder, &mut Notes::default()).total()
    };
    let count = vault.grid().robots.len();
    let named = entries
        .iter()
        .map(|entry| entry.robot?.checked_sub(1).filter(|&robot| robot < count && count > 1));
    let named =
        named.collect::<Option<Vec<_>>>().and_then(|robots| Some((total(&robots)?, robots)));
    if let Some((steps, robots)) = &named
        && optimum.known().map(u64::from) == Some(*steps)
    {
        return (robots.clone(), None);
    }
    let Assignment { robots, doubt } = robot_assignment::assign(vault, entries, flooder, monitor);
    let is_better = |&(steps, _): &(u64, _)| {
        doubt.is_some() && total(&robots).is_none_or(|guessed| steps < guessed)
    };
    (named.filter(is_better).map_or(robots, |(_, named)| named), doubt)
}

/// The verdict on a list whose next move from `end` is illegal, for this `reason`.
pub(super) fn conclude_illegal(
    end: &Position,
    reason: String,
    flooder: &Flooder,
    monitor: &Monitor,
    report: &mut Report,
) {
    report.position = Some(describe(end));
    report.legal_moves = end.next_legs_by(flooder).into_iter().map(Step::Leg).collect();
    let monitor = monitor.with_expansion_limit(EXPANSIONS_IF_ILLEGAL);
    report.optimal_steps = end.vault.start().distance(&monitor).ok().flatten();
    report.conclude_illegal(reason);
}

/// The verdict on legal moves that lead to `end`.
pub(super) fn conclude_legal(end: &Position, report: &mut Report) {
    let left = end.keys_left();
    if left.is_empty() {
        report.conclude_complete();
    } else {
        report.position = Some(describe(end));
        let (noun, verb) = if left.len() == 1 { ("key", "is") } else { ("keys", "are") };
        report.conclude_incomplete(&format!("{noun} {} {verb} left", english::list(left)));
    }
}

/// The first leg of a best plan from `position`.
pub(super) fn best_leg<'a>(
    position: &Position,
    monitor: &Monitor,
) -> Result<Option<Step<'a>>, Stop> {
    Ok(position.best_plan(monitor)?.into_iter().flatten().next().map(Step::Leg))
}

/// A key order, walked as far as the rules allow.
struct WalkedOrder<'a> {
    legs: Vec<WalkedLeg>,
    /// Before each leg.
    positions: Vec<Position<'a>>,
    end: Position<'a>,
    /// The entry that no robot could get to.
    blocked: Option<usize>,
}

impl<'a> WalkedOrder<'a> {
    /// Sends each entry's robot to its key.
    fn new(
        vault: &'a Vault,
        entries: &[Entry],
        robots: &[usize],
        flooder: &Flooder,
        notes: &mut Notes,
    ) -> Self {
        let mut walk =
            Self { legs: Vec::new(), positions: Vec::new(), end: vault.start(), blocked: None };
        for (nth, &Entry { key, .. }) in entries.iter().enumerate() {
            if walk.end.held.contains(key) {
                notes.add(format!(
                    "key {key} is listed when it is already held, which takes no steps"
                ));
                continue;
            }
            let leg = robots
                .get(nth)
                .and_then(|&robot| robot_assignment::leg(&walk.end, robot, key, flooder));
            let mut next = walk.end.clone();
            let Some(leg) = leg.filter(|leg| leg.moves().all(|step| next.apply(&step).is_ok()))
            else {
                walk.blocked = Some(nth);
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
            walk.legs.push(WalkedLeg { move_number: nth as u64 + 1, leg, crosses });
            walk.positions.push(std::mem::replace(&mut walk.end, next));
        }
        walk
    }

    /// Its steps, if it is legal and collects every key.
    fn total(&self) -> Option<u64> {
        (self.blocked.is_none() && self.end.is_goal()).then(|| self.steps_before(self.legs.len()))
    }

    /// The report if the robots are a guess. Others might be quicker, or cross more keys, so the
    /// walk can only show that the order is legal, or optimal.
    fn into_doubtful_report<'r>(self, cause: Stop, optimum: Option<u32>) -> Report<'r> {
        let mut report = Report::new(self.steps_before(self.legs.len()));
        report.optimal_steps = optimum;
        match self.total() {
            Some(steps) if Some(steps) == optimum.map(u64::from) => report.conclude_complete(),
            total => report.conclude_in_doubt(total.is_some(), cause),
        }
        Report { legs: self.legs, ..report }
    }

    fn steps_before(&self, leg: usize) -> u64 {
        self.legs[..leg].iter().map(|walked| u64::from(walked.leg.steps())).sum()
    }

    /// Writes down the optimum, what is left, and the first leg that lost steps.
    fn grade(
        &self,
        entries: &[Entry],
        optimum: &Optimum,
        monitor: &Monitor,
        report: &mut Report,
    ) -> Result<(), Stop> {
        let position = |leg: usize| self.positions.get(leg).unwrap_or(&self.end);
        let first_leg = |leg| best_leg(position(leg), monitor);
        report.optimal_steps = optimum.get()?;
        let remaining = self.end.distance(monitor)?;
        if !self.end.is_goal() {
            report.remaining = remaining;
            report.next = first_leg(self.legs.len())?;
        }
        let best_total = |leg| {
            let remaining = match leg {
                0 => report.optimal_steps,
                _ if leg == self.legs.len() => remaining,
                _ => position(leg).distance(monitor)?,
            };
            Ok(BestTotal::new(self.steps_before(leg), remaining))
        };
        if let Some(after) = next_loss(0, self.legs.len(), best_total)? {
            let nth = self.legs[after - 1].move_number as usize - 1;
            report.blame(entries[nth].blamed(nth));
            report.better = first_leg(after - 1)?;
        }
        Ok(())
    }
}

impl Entry {
    fn blamed(&self, nth: usize) -> BlamedMove {
        BlamedMove {
            number: nth as u64 + 1,
            line: self.line,
            played: Some(format!("key {}", self.key)),
        }
    }
}

fn describe(position: &Position) -> String {
    let robots = (1..).zip(position.robots()).map(|(number, (row, column))| {
        format!("robot {number} is at row {}, column {}\n", row + 1, column + 1)
    });
    let held = if position.held.is_empty() {
        "none".to_owned()
    } else {
        position.held.into_iter().join(", ")
    };
    format!("{}keys held: {held}\n", robots.format(""))
}
