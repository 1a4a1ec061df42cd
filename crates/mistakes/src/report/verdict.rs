//! The verdict on each part and on the whole, each only as strong as its evidence.

use rtg_core::Part;
use serde::Serialize;

use crate::catalogue::Catalogue;
use crate::catalogue::case::{Case, Group};
use crate::evidence::{Evidence, Reply, Severity};

/// A part needs this many right answers before anything is said in its favour.
const LEAST_RIGHT_IN_A_PART: usize = 3;
/// A part needs this many to pass.
pub(crate) const LEAST_RIGHT_TO_PASS: usize = 10;

/// The judgement on a solver, or on one of its parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// Right on all that was tried, and that includes a puzzle of real size.
    Passed,
    /// Right on the puzzles of real size, but not on another legal one.
    Fragile,
    /// Wrong on an official puzzle.
    Wrong,
    /// Right on smaller puzzles, but too slow for any of real size.
    Slow,
    /// Its answers are too few, or too unclear, to say.
    Inconclusive,
}

/// The judgement on one part.
#[derive(Clone, Debug, Serialize)]
pub struct PartVerdict {
    /// Which part.
    pub part: Part,
    /// The judgement.
    pub verdict: Verdict,
    /// The evidence for it. This is printed after a colon, so it begins in lower case.
    pub reason: String,
}

/// The counts that the verdict on one part rests on.
#[derive(Default)]
struct Tally {
    right: usize,
    right_official: usize,
    right_at_real_size: usize,
    unclear_official: usize,
    /// The failures that are known to lie in this part, on official puzzles and on others.
    wrong_official: usize,
    wrong_other: usize,
    /// The crashes before any answer, which may lie in either part.
    early_crashes_official: usize,
    early_crashes_other: usize,
}

impl Tally {
    fn new(evidence: &Evidence, part: Part, has_real_size: bool) -> Self {
        let mut tally = Self::default();
        for seen in evidence.of_part(part) {
            let case = seen.question.case();
            let is_early_crash = matches!(seen.reply, Reply::CrashedBeforeAnswering(_));
            match evidence.severity_of(seen) {
                Some(Severity::Official) if is_early_crash => tally.early_crashes_official += 1,
                Some(Severity::Official) => tally.wrong_official += 1,
                Some(Severity::Unofficial) if is_early_crash => tally.early_crashes_other += 1,
                Some(Severity::Unofficial) => tally.wrong_other += 1,
                None if seen.is_right() => tally.add_right(case, has_real_size),
                None if seen.reply == Reply::Unclear && case.is_official() => {
                    tally.unclear_official += 1
                }
                None => {}
            }
        }
        tally
    }

    fn add_right(&mut self, case: &Case, has_real_size: bool) {
        self.right += 1;
        if case.is_official() {
            self.right_official += 1;
            // In an interview no maze has the real size, so the small official ones stand in.
            if case.group != Group::Own && !(has_real_size && case.is_undersized()) {
                self.right_at_real_size += 1;
            }
        }
    }

    /// The right answers, and the failures on puzzles that are not official, in words.
    fn counts(&self) -> String {
        let Self { right, wrong_other, early_crashes_other, .. } = self;
        let mut counts = match wrong_other {
            0 => format!("{right} right and none wrong"),
            _ => format!(
                "{right} right, and {wrong_other} wrong on puzzles that differ from real inputs in size or shape"
            ),
        };
        if *early_crashes_other > 0 {
            counts += &format!(
                "; in {early_crashes_other} of its runs it crashed before printing any answer"
            );
        }
        counts
    }
}

impl PartVerdict {
    pub(super) fn new(catalogue: &Catalogue, evidence: &Evidence, part: Part) -> Self {
        let has_real_size =
            catalogue.cases().any(|case| !case.is_undersized() && case.group != Group::Own);
        let tally = Tally::new(evidence, part, has_real_size);
        let Tally {
            right, right_official, right_at_real_size, wrong_official, wrong_other, ..
        } = tally;
        let least = if wrong_other > 0 { LEAST_RIGHT_IN_A_PART } else { LEAST_RIGHT_TO_PASS };
        // A run that is too slow for part 1 never gets to part 2.
        let mut runs = evidence.of_part(Part::One).chain(evidence.of_part(part));
        // A part that fails somewhere may fail at real size too, so it is not merely slow.
        let is_slow = runs
            .any(|seen| seen.reply == Reply::TooSlow && !seen.question.case().is_unusual())
            && right_at_real_size == 0
            && right >= LEAST_RIGHT_IN_A_PART
            && wrong_other == 0;

        let counts = tally.counts();
        let real = if has_real_size { "of real size" } else { "in the shape of a real input" };
        let judged = |verdict, reason| Self { part, verdict, reason };
        if wrong_official > 0 {
            let reason = format!(
                "{wrong_official} wrong and {right_official} right on puzzles that look like real inputs."
            );
            judged(Verdict::Wrong, reason)
        } else if let crashes @ 1.. = tally.early_crashes_official {
            let reason = format!(
                "on {crashes} of the puzzles that look like real inputs, it crashed before printing any answer. The fault may lie in either part."
            );
            judged(Verdict::Inconclusive, reason)
        } else if let unclear @ 1.. = tally.unclear_official {
            let reason = format!(
                "{counts}. But on {unclear} of the puzzles that look like real inputs, its answer was unclear."
            );
            judged(Verdict::Inconclusive, reason)
        } else if right >= least && right_at_real_size > 0 {
            let verdict = if wrong_other > 0 { Verdict::Fragile } else { Verdict::Passed };
            judged(
                verdict,
                format!("{counts}. The right ones include {right_at_real_size} {real}."),
            )
        } else if is_slow {
            let reason =
                format!("{counts}. But it ran out of time, and finished no puzzle {real}.");
            judged(Verdict::Slow, reason)
        } else if right + wrong_other + tally.early_crashes_other == 0 {
            judged(Verdict::Inconclusive, "no answer to it was judged.".to_owned())
        } else {
            let reason = format!(
                "{counts}. The right ones include {right_at_real_size} {real}. That is too few to judge by."
            );
            judged(Verdict::Inconclusive, reason)
        }
    }
}

/// The verdict on the whole solver, and its reason.
pub(super) fn overall(parts: &[PartVerdict], worst: Option<Severity>) -> (Verdict, &'static str) {
    let count = |verdict| parts.iter().filter(|part| part.verdict == verdict).count();
    match worst {
        Some(Severity::Official) => {
            (Verdict::Wrong, "your solver failed on a puzzle that looks like a real input.")
        }
        Some(_) if count(Verdict::Inconclusive) > 0 => (
            Verdict::Inconclusive,
            "your solver failed on a legal puzzle, but it is not known whether it can fail on a real input.",
        ),
        None if count(Verdict::Inconclusive) > 0 => (
            Verdict::Inconclusive,
            "your solver gave no wrong answer, but too few right ones for every part to be judged.",
        ),
        _ if count(Verdict::Slow) == parts.len() => {
            (Verdict::Slow, "your solver finished only puzzles that are smaller than a real input.")
        }
        Some(_) => (
            Verdict::Fragile,
            "your solver failed, but only on legal puzzles that differ from real inputs.",
        ),
        None if count(Verdict::Slow) > 0 => (
            Verdict::Passed,
            "every answer that was found in its output was right, but one part was judged on small puzzles only.",
        ),
        None => (Verdict::Passed, "every answer that was found in its output was right."),
    }
}
