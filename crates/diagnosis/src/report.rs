//! What a diagnosis comes to.

use itertools::Itertools;
use rtg_core::facility::FloorPicture;
use rtg_core::{Method, Monitor, Part, Puzzle, PuzzleKind, Step};
use serde::Serialize;
use strum::VariantArray;

use crate::catalogue::Catalogue;
use crate::catalogue::case::{Group, Question};
use crate::evidence::{Evidence, Observation, Reply, Severity};
use crate::matching::{Causes, Fit};
use crate::suspects::Suspects;

/// A solver needs this many right answers to official-looking puzzles to pass.
const LEAST_OFFICIAL_ANSWERS: usize = 3;

/// The judgement on a solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// Right on all that was tried.
    Passed,
    /// Right on all official-looking puzzles that were tried, but not on another legal one.
    Fragile,
    /// Wrong on an official-looking puzzle.
    Wrong,
    /// It gave too few readable answers to official-looking puzzles to say.
    Inconclusive,
}

/// The findings on one solver.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// Which puzzle it solves.
    pub puzzle: PuzzleKind,
    /// The judgement.
    pub verdict: Verdict,
    /// The verdict's reason, in a sentence or two.
    pub reason: String,
    /// The smallest puzzle on which it was seen to fail.
    pub example: Option<Example>,
    /// The mistakes that predict all or nearly all of its answers. If there are several, its
    /// answers do not tell them apart.
    pub explanations: Vec<&'static str>,
    /// More on each of those, in the same order.
    pub findings: Vec<Fit>,
    /// If no mistake explains its answers, those that predict most of them.
    pub partial_fits: Vec<Fit>,
    /// If it gave no wrong answer, the mistakes that none of its answers rules out.
    pub not_ruled_out: Vec<&'static str>,
    /// What was tried, for each group and part.
    pub groups: Vec<Coverage>,
    /// How it was run and read, and what was left out.
    pub notes: Vec<String>,
}

/// A puzzle on which the solver fails.
#[derive(Clone, Debug, Serialize)]
pub struct Example {
    /// The part that it gets wrong.
    pub part: Part,
    /// The puzzle in its part-1 form, as the solver was given it.
    pub text: String,
    /// The right answer; `None` if there is no plan.
    pub expected: Option<u32>,
    /// The solver's answer; `None` if it gave none.
    pub got: Option<u32>,
    /// Its message, if it crashed.
    pub crash: Option<String>,
    /// An optimal plan, in short: `up TG TM` for a move, or the letter of a key.
    pub plan: Vec<String>,
}

/// The results on one part of one group of puzzles.
#[derive(Clone, Debug, Serialize)]
pub struct Coverage {
    /// Which group.
    pub group: Group,
    /// Which part.
    pub part: Part,
    /// How many puzzles it has.
    pub puzzles: usize,
    /// Those that were answered rightly.
    pub right: usize,
    /// Those that were answered wrongly.
    pub wrong: usize,
    /// Those that were started, but gave nothing to judge.
    pub unfinished: usize,
}

impl Report {
    /// The report on the `evidence`, with a `shrunk` example if there is one.
    pub fn new(catalogue: &Catalogue, evidence: &Evidence, shrunk: Option<&Observation>) -> Self {
        let (verdict, reason) = judge(evidence);
        let Causes { explanations: findings, partial_fits, is_official_only } =
            Causes::find(evidence, &catalogue.solvers);
        let mut notes = caveats(catalogue, evidence, verdict);
        if is_official_only {
            notes.push(
                "The cause fits the official-looking puzzles. Others fail in further ways."
                    .to_owned(),
            );
        }
        Self {
            puzzle: catalogue.kind,
            verdict,
            reason,
            example: shrunk.or(evidence.worst_failure()).map(Example::new),
            explanations: findings.iter().map(|fit| fit.mistake).collect(),
            findings,
            partial_fits,
            not_ruled_out: not_ruled_out(catalogue, evidence),
            groups: coverage(catalogue, evidence),
            notes,
        }
    }

    /// The report on a solver that gave no answer at all in time.
    pub fn without_answers(catalogue: &Catalogue) -> Self {
        Self::new(catalogue, &Evidence::default(), None)
    }
}

fn judge(evidence: &Evidence) -> (Verdict, String) {
    let answers = evidence.all().filter(|observation| observation.is_answered());
    let official = answers.clone().filter(|observation| observation.is_official()).count();
    let reliable = answers.clone().filter(|observation| {
        observation.is_official() && !evidence.is_unreadable(observation.question.part())
    });
    let failures = |severity| {
        evidence.all().filter(|observation| observation.severity() == Some(severity)).count()
    };
    match evidence.severity() {
        Some(Severity::Official) => {
            let wrong = failures(Severity::Official);
            (
                Verdict::Wrong,
                format!("it failed on official-looking puzzles, in {wrong} of {official} answers."),
            )
        }
        _ if reliable.count() < LEAST_OFFICIAL_ANSWERS => {
            (Verdict::Inconclusive, why_inconclusive(evidence, official))
        }
        Some(Severity::Unofficial) => {
            let reason = format!(
                "all {official} of its answers to puzzles like the real inputs were right, but it failed on another legal puzzle."
            );
            (Verdict::Fragile, reason)
        }
        None => (Verdict::Passed, format!("all {} of its answers were right.", answers.count())),
    }
}

fn why_inconclusive(evidence: &Evidence, official_answers: usize) -> String {
    let cause = if evidence.is_unreadable(Part::One) || evidence.is_unreadable(Part::Two) {
        "some of its answers could not be read on"
    } else if official_answers == 0 {
        "it finished no"
    } else {
        "it finished too few"
    };
    let others =
        if evidence.severity().is_some() { " It failed on another legal one." } else { "" };
    format!("{cause} official-looking puzzles.{others}")
}

/// What limits the verdict, or narrows the cause.
fn caveats(catalogue: &Catalogue, evidence: &Evidence, verdict: Verdict) -> Vec<String> {
    let mut notes = Vec::new();
    for &part in
        catalogue.parts.iter().filter(|_| matches!(verdict, Verdict::Passed | Verdict::Fragile))
    {
        let of_part = evidence.all().filter(|observation| observation.question.part() == part);
        if evidence.is_unreadable(part) {
            notes.push(format!("Some of its answers to part {part} could not be read, so the verdict says little about that part."));
        } else if !of_part
            .into_iter()
            .any(|observation| observation.is_official() && observation.is_answered())
        {
            notes.push(format!("It finished part {part} of no official-looking puzzle, so the verdict says little about that part."));
        }
    }
    let failures = evidence.all().filter(|observation| observation.failure().is_some());
    if failures.clone().any(|failure| failure.is_below_its_size) {
        notes.push("It seems to assume something that holds for real inputs: their size, or all of their keys and doors.".to_owned());
    }
    let groups = failures.map(|failure| failure.question.case().group).unique();
    match groups.collect_vec()[..] {
        [Group::SharedInitials] => {
            notes.push("It failed only where two elements begin with the same letter.".to_owned())
        }
        [Group::Own] => notes.push(
            "It failed only on your own puzzle; `solve --explain` has candidates for that."
                .to_owned(),
        ),
        _ => {}
    }
    notes
}

fn not_ruled_out(catalogue: &Catalogue, evidence: &Evidence) -> Vec<&'static str> {
    if evidence.severity().is_some() {
        return Vec::new();
    }
    // A mistake that never shows in the parts that were asked for is of no concern.
    let can_show =
        |&solver: &usize| Suspects::these(vec![solver]).best_test(catalogue.questions()).is_some();
    let suspects = Suspects::given(evidence, catalogue).faulty.into_iter().filter(can_show);
    suspects.map(|solver| catalogue.solvers[solver].mistake()).dedup().collect()
}

fn coverage(catalogue: &Catalogue, evidence: &Evidence) -> Vec<Coverage> {
    let of = |(group, &part): (Group, &Part)| {
        let is_in = |question: &Question| question.case().group == group && question.part() == part;
        let observations = evidence.all().filter(|observation| is_in(&observation.question));
        let wrong =
            observations.clone().filter(|observation| observation.failure().is_some()).count();
        let unfinished =
            observations.clone().filter(|observation| !observation.is_answered()).count();
        let puzzles = catalogue.questions().filter(is_in).count();
        let right = observations.count() - wrong - unfinished;
        Coverage { group, part, puzzles, right, wrong, unfinished }
    };
    Group::VARIANTS
        .iter()
        .copied()
        .cartesian_product(&catalogue.parts)
        .map(of)
        .filter(|row| row.puzzles > 0)
        .collect()
}

impl Example {
    fn new(Observation { question, reply, .. }: &Observation) -> Self {
        let case = question.case();
        let part = question.part();
        Self {
            part,
            text: case.text.clone(),
            expected: question.expected(),
            got: reply.answer().flatten(),
            crash: if let Reply::Crashed(message) = reply { Some(message.clone()) } else { None },
            plan: case
                .puzzle
                .part(part)
                .ok()
                .and_then(|puzzle| short_plan(&puzzle))
                .unwrap_or_default(),
        }
    }
}

fn short_plan(puzzle: &Puzzle) -> Option<Vec<String>> {
    let labelled_items = match puzzle {
        Puzzle::Facility(facility) => {
            facility.items().zip(FloorPicture::new(facility).labels().map(String::from)).collect()
        }
        _ => Vec::new(),
    };
    let short = |step| match step {
        Step::Move(ride) => {
            let riders = labelled_items.iter().filter(|(item, _)| ride.items.contains(item));
            format!("{} {}", ride.direction, riders.map(|(_, label)| label).join(" "))
        }
        Step::Leg(leg) => leg.key().to_string(),
    };
    Some(puzzle.solve(&Method::default(), &Monitor::unlimited()).ok()?.plan().map(short).collect())
}
