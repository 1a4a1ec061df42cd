//! The result of a diagnosis: a verdict, a puzzle that goes wrong, the likely cause, and a record
//! of what was tried. Its fields are those of `diagnose --json`.

pub(crate) mod example;
pub(crate) mod verdict;

use itertools::Itertools;
use rtg_core::{Part, PuzzleKind};
use serde::Serialize;
use strum::VariantArray;

use self::example::Example;
use self::verdict::{PartVerdict, Verdict, overall};
use crate::catalogue::Catalogue;
use crate::catalogue::case::{Group, Question};
use crate::evidence::{Evidence, Observation, Reply, Severity};
use crate::matching::{Fit, causes};
use crate::suspects::Suspects;

const TYPICAL_ONLY: &str = "That cause fits its answers on the puzzles that look like real inputs, but not on all others. It may have a second weakness.";

/// The findings on one solver.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// Which puzzle it solves.
    pub puzzle: PuzzleKind,
    /// The judgement on the whole.
    pub verdict: Verdict,
    /// The verdict's reason. This is printed after a colon, so it begins in lower case.
    pub reason: &'static str,
    /// The judgement on each part that it attempts.
    pub parts: Vec<PartVerdict>,
    /// The smallest puzzle on which it was seen to fail in its worst way.
    pub example: Option<Example>,
    /// The mistakes that predict all or nearly all of its answers. If there are several, its
    /// answers do not tell them apart.
    pub explanations: Vec<&'static str>,
    /// More on each of those, in the same order.
    pub findings: Vec<Fit>,
    /// If it gave no wrong answer, the mistakes that none of its answers rules out.
    pub not_ruled_out: Vec<&'static str>,
    /// What was tried, for each group and part.
    pub groups: Vec<Coverage>,
    /// Each question that was asked, the easiest first.
    pub runs: Vec<Run>,
    /// The flags that say which files it read and where its answers were found, if it was run.
    pub read_as: Option<String>,
    /// What limits the verdict, or narrows the cause.
    pub notes: Vec<String>,
}

/// The results on one part of one group of puzzles.
#[derive(Clone, Debug, Serialize)]
pub struct Coverage {
    pub group: Group,
    pub part: Part,
    /// How many puzzles the group has, whether they were tried or not.
    pub puzzles: usize,
    pub right: usize,
    pub wrong: usize,
    /// The puzzles that were started, but gave nothing to judge.
    pub unfinished: usize,
}

/// The result of one question.
#[derive(Clone, Debug, Serialize)]
pub struct Run {
    pub group: Group,
    pub part: Part,
    /// The pairs that had to be moved, or the side of the maze.
    pub size: usize,
    pub expected: Option<u32>,
    pub got: Option<u32>,
    pub result: RunResult,
    pub seconds: Option<f64>,
}

/// How a question ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum RunResult {
    Right,
    Wrong,
    Crashed,
    TooSlow,
    Unclear,
    NotReached,
}

impl Report {
    /// Takes out the right answers and the best plan.
    pub fn hide_answers(&mut self) {
        self.example.iter_mut().for_each(Example::hide_answer);
        self.runs.iter_mut().for_each(|run| run.expected = None);
    }

    /// The report on the `evidence`, with a `shrunk` example if there is one. `unread` has the
    /// verdicts on the parts that the solver attempts, but whose answers could not be found.
    pub fn new(
        catalogue: &Catalogue,
        evidence: &Evidence,
        shrunk: Option<&Observation>,
        unread: Vec<PartVerdict>,
    ) -> Self {
        let judged =
            catalogue.parts.iter().map(|&part| PartVerdict::new(catalogue, evidence, part));
        let parts =
            judged.chain(unread).sorted_by_key(|judged| u8::from(judged.part)).collect_vec();
        let (verdict, reason) = overall(&parts, evidence.severity());
        let mut findings = causes(evidence.all(), &catalogue.solvers);
        let mut notes = Vec::new();
        if findings.is_empty() {
            findings = causes(evidence.typical(), &catalogue.solvers);
            notes.extend(findings.first().map(|_| TYPICAL_ONLY.to_owned()));
        }
        let groups = Group::VARIANTS
            .iter()
            .cartesian_product(&catalogue.parts)
            .map(|(&group, &part)| Coverage::new(catalogue, evidence, group, part))
            .filter(|row| row.puzzles > 0)
            .collect();
        let worst = evidence.worst_failure();
        let official = worst.filter(|_| evidence.severity() == Some(Severity::Official));
        Self {
            puzzle: catalogue.kind,
            verdict,
            reason,
            parts,
            example: shrunk.or(worst).map(|failure| Example::new(failure, official)),
            explanations: findings.iter().map(|fit| fit.mistake).collect(),
            findings,
            not_ruled_out: not_ruled_out(catalogue, evidence),
            groups,
            runs: evidence.all().map(Run::new).collect(),
            read_as: None,
            notes,
        }
    }

    /// Takes back a pass if some part was judged on small puzzles only.
    pub fn require_real_size(&mut self) {
        if self.verdict == Verdict::Passed
            && self.parts.iter().any(|part| part.verdict == Verdict::Slow)
        {
            self.verdict = Verdict::Slow;
        }
    }
}

fn not_ruled_out(catalogue: &Catalogue, evidence: &Evidence) -> Vec<&'static str> {
    if evidence.severity().is_some() {
        return Vec::new();
    }
    // A mistake that never shows in the parts that were asked for is of no concern.
    let can_show =
        |&solver: &usize| catalogue.questions().any(|question| question.answers().catches(solver));
    let suspects = Suspects::given(evidence, catalogue).faulty.into_iter().filter(can_show);
    suspects.map(|solver| catalogue.solvers[solver].mistake()).dedup().collect()
}

impl Coverage {
    fn new(catalogue: &Catalogue, evidence: &Evidence, group: Group, part: Part) -> Self {
        let is_in = |question: &Question| question.case().group == group && question.part() == part;
        let asked = evidence.all().filter(|seen| is_in(&seen.question));
        let right = asked.clone().filter(|seen| seen.is_right()).count();
        let wrong = asked.clone().filter(|seen| seen.failure().is_some()).count();
        let puzzles = catalogue.questions().filter(is_in).count();
        Self { group, part, puzzles, right, wrong, unfinished: asked.count() - right - wrong }
    }
}

impl Run {
    fn new(observation: &Observation) -> Self {
        let Observation { question, reply, time } = observation;
        let result = match reply {
            _ if observation.is_right() => RunResult::Right,
            Reply::Steps(_) | Reply::NoPlan => RunResult::Wrong,
            Reply::Crashed(_) | Reply::CrashedBeforeAnswering(_) => RunResult::Crashed,
            Reply::TooSlow => RunResult::TooSlow,
            Reply::Unclear => RunResult::Unclear,
            Reply::NotReached => RunResult::NotReached,
        };
        Self {
            group: question.case().group,
            part: question.part(),
            size: question.size(),
            expected: question.expected(),
            got: reply.answer().flatten(),
            result,
            seconds: time.map(|time| time.as_millis() as f64 / 1000.0),
        }
    }
}
