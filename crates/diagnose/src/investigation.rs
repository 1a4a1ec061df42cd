//! A diagnosis of a solver that can be run: which puzzles it gets, and in which order.
//!
//! The questions come in fixed rounds, and what is asked next is decided only between two rounds.
//! So a solver that finishes gets the same puzzles, however many of them are run at once.
//!
//! The time may end at any moment, so the first rounds hold what a verdict cannot do without: for
//! each part some small puzzles of the real shape, which make the best examples, and then a few of
//! real size. Unusual puzzles, on which a right solver may hang, come only after those.

pub mod mazes;
mod shrinking;

use std::sync::{Arc, Mutex, MutexGuard};

use itertools::Itertools;
use rtg_core::Part;
use rtg_mistakes::{
    Case, Catalogue, Evidence, Group, Observation, PartVerdict, Question, Reply, Report, Severity,
    Suspects,
};

use crate::investigation::shrinking::shrink;
use crate::run::runner::lock;
use crate::solver::{Solver, side_by_side};

/// The questions in a round.
const ROUND: usize = 12;
/// The questions of real size that each part gets in the first rounds.
const FIRST_OF_REAL_SIZE: usize = 4;
/// After one run that was too slow, puzzles of that size wait until all others have been tried.
/// After this many, they are given up.
const MOST_SLOW_RUNS: usize = 3;
/// The rounds that test the suspected cause of a failure, and the questions in each.
const FOLLOW_UP_ROUNDS: usize = 7;
const FOLLOW_UP_ROUND: usize = 4;
/// A suspected mistake is tested until it has predicted this many wrong answers.
const CONFIRMATIONS: usize = 12;
/// The share of the time that is kept for shrinking, once there is a failure.
const TIME_FOR_SHRINKING: f64 = 0.1;

/// A difference between two runs is believed once it has shown this many times in a row.
const REPEATS: usize = 5;

const UNREPEATABLE: &str = "It failed on a puzzle, but not when it was given the same one again, with no other run beside it.";
const VARIES: &str = "Its answers vary: it has been both right and wrong on the same puzzle.";
const FINAL_LINE_BREAK: &str = "It gets that puzzle right if the line break at its end is left out. A downloaded input has one too, so have your solver strip it. To look for other bugs meanwhile, give --no-final-newline.";

/// Runs `solver` on the `catalogue` until it is shown to be wrong, or the cases or the time end.
/// `unread` has the verdicts on the parts that cannot be judged.
pub fn investigate(
    catalogue: &Catalogue,
    solver: &impl Solver,
    unread: Vec<PartVerdict>,
) -> Report {
    let mut investigation = Investigation {
        catalogue,
        solver,
        evidence: Mutex::default(),
        confirmed: None,
        notes: Vec::new(),
    };
    // No mistake can be matched on the user's own puzzle, so a failure there must not end the rounds.
    let own =
        catalogue.questions().filter(|question| question.case().group == Group::Own).collect_vec();
    let own = if own.is_empty() { Vec::new() } else { solver.ask(&own) };
    let (own_failures, others): (Vec<_>, Vec<_>) =
        own.into_iter().partition(|seen| seen.failure().is_some());
    others.into_iter().for_each(|seen| investigation.evidence().record(seen));
    for (slow_runs, round) in [1, MOST_SLOW_RUNS].into_iter().cartesian_product(&rounds(catalogue))
    {
        if investigation.confirmed < Some(Severity::Official) {
            investigation.ask(round, slow_runs);
            investigation.follow_up();
        }
    }
    own_failures.into_iter().for_each(|seen| investigation.evidence().record(seen));
    investigation.follow_up();

    let example = investigation.best_example().map(|failure| shrink(solver, failure));
    let mut report = Report::new(catalogue, &investigation.evidence(), example.as_ref(), unread);
    let failure = example.or_else(|| investigation.evidence().worst_failure().cloned());
    if let Some(Observation { question, .. }) = failure {
        investigation.repeat_example(&question);
    }
    report.notes.extend(investigation.notes.into_iter().unique().map(String::from));
    report
}

/// Every question of the `catalogue`, in the order and the rounds in which it is asked.
fn rounds(catalogue: &Catalogue) -> Vec<Vec<Question>> {
    let questions = |cases: &[Arc<Case>], part| {
        let cases = cases.iter().filter(|case| case.group != Group::Own);
        cases.filter_map(|case| Question::new(case, part)).collect_vec()
    };
    let mut first = Vec::new();
    let mut second = Vec::new();
    let mut last = Vec::new();
    for &part in &catalogue.parts {
        let mut small = questions(&catalogue.informative, part);
        let mut real =
            small.extract_if(.., |question| !question.case().is_undersized()).collect_vec();
        let unusual = small.extract_if(.., |question| question.case().is_unusual()).collect_vec();
        let more_real = real.split_off(real.len().min(FIRST_OF_REAL_SIZE));
        small.sort_by_key(Question::size);
        first.extend([small, real]);
        second.push(unusual.into_iter().interleave(more_real).collect_vec());
        last.push(questions(&catalogue.rest, part));
    }
    let later =
        second.iter().chain(&last).flat_map(|questions| questions.chunks(ROUND)).map(<[_]>::to_vec);
    first.into_iter().chain(later).collect()
}

struct Investigation<'a, S> {
    catalogue: &'a Catalogue,
    solver: &'a S,
    evidence: Mutex<Evidence>,
    /// The severity of the worst failure that has been repeated and followed up.
    confirmed: Option<Severity>,
    notes: Vec<&'static str>,
}

impl<S: Solver> Investigation<'_, S> {
    fn evidence(&self) -> MutexGuard<'_, Evidence> {
        lock(&self.evidence)
    }

    /// Whether `question` is still open, and of a size that has not had that many `slow_runs`.
    fn is_worth_asking(&self, question: &Question, slow_runs: usize) -> bool {
        let evidence = self.evidence();
        let reserve = if self.confirmed.is_some() { TIME_FOR_SHRINKING } else { 0.0 };
        self.solver.time_left() > reserve
            && !evidence.has_asked(question)
            && !evidence.is_too_slow_for(question, slow_runs)
    }

    fn ask(&self, round: &[Question], slow_runs: usize) {
        side_by_side(self.solver.jobs(), round, |question| {
            if self.is_worth_asking(question, slow_runs) {
                let first = self.part_one_on_the_way(question, round);
                let questions = first.into_iter().chain([question.clone()]).collect_vec();
                for observation in self.solver.ask(&questions) {
                    self.evidence().record(observation);
                }
            }
        });
    }

    /// Part 1 of the puzzle of `question`, unless it is asked elsewhere. A run for part 2 answers
    /// it on its way, and a crash there would otherwise go unseen.
    fn part_one_on_the_way(&self, question: &Question, round: &[Question]) -> Option<Question> {
        let first = Question::new(question.case(), Part::One)?;
        let is_new = !round.contains(&first) && !self.evidence().has_asked(&first);
        (is_new && self.catalogue.parts.contains(&Part::One)).then_some(first)
    }

    /// Makes sure of each failure that is worse than those before, and tests its suspected causes.
    fn follow_up(&mut self) {
        while let severity = self.repeat_worst_failure()
            && severity > self.confirmed
        {
            self.confirmed = severity;
            for _ in 0..FOLLOW_UP_ROUNDS {
                let round = self.follow_up_round();
                if round.is_empty() {
                    break;
                }
                self.ask(&round, 1);
            }
        }
    }

    /// The questions that test the present suspects best.
    fn follow_up_round(&self) -> Vec<Question> {
        let questions = self.catalogue.questions();
        let mut open = questions.filter(|question| self.is_worth_asking(question, 1)).collect_vec();
        let evidence = self.evidence();
        let suspects = Suspects::given(&evidence, self.catalogue);
        let mut round = Vec::new();
        while round.len() < FOLLOW_UP_ROUND
            && let Some(question) = suspects.best_question(&open, CONFIRMATIONS)
        {
            open.retain(|other| *other != question);
            round.push(question);
        }
        round
    }

    /// What the solver gives for `question` in a few runs, each alone and only if it is asked for.
    fn repeats(&self, question: &Question) -> impl Iterator<Item = Observation> {
        let run = || self.solver.ask(std::slice::from_ref(question)).pop();
        (0..REPEATS).map_while(move |_| (self.solver.time_left() > 0.0).then(run).flatten())
    }

    /// Makes sure of a new worst failure, and returns the severity that is left. Runs that went on
    /// side by side may have disturbed each other, so it has to show in a run that is alone.
    fn repeat_worst_failure(&mut self) -> Option<Severity> {
        loop {
            let severity = self.evidence().severity();
            if severity <= self.confirmed {
                return severity;
            }
            let failure = self.evidence().worst_failure()?.clone();
            let was_alone = self.solver.jobs() == 1 && matches!(failure.reply, Reply::Steps(_));
            let is_clean = |again: &Observation| again.is_right() || again.reply == Reply::Unclear;
            let again =
                self.repeats(&failure.question).take_while_inclusive(is_clean).collect_vec();
            if was_alone || !again.last().is_some_and(is_clean) {
                self.notes.extend(again.iter().any(Observation::is_right).then_some(VARIES));
                return severity;
            }
            self.notes.push(UNREPEATABLE);
            self.evidence().record(Observation { reply: Reply::Unclear, ..failure });
        }
    }

    /// Sees whether the answer to a failed `question` varies. If not, the line break at its end is
    /// blamed, provided that repeats both ways.
    fn repeat_example(&mut self, question: &Question) {
        let case = question.case();
        let trimmed = Arc::new(Case { text: case.text.trim_end().to_owned(), ..Case::clone(case) });
        let Some(trimmed) = Question::new(&trimmed, question.part()) else { return };
        let again = self
            .repeats(question)
            .take_while_inclusive(|seen| seen.failure().is_some())
            .collect_vec();
        let wrong_with = again.iter().filter(|seen| seen.failure().is_some()).count();
        self.notes.extend(again.iter().any(Observation::is_right).then_some(VARIES));
        if wrong_with == REPEATS
            && self.repeats(&trimmed).take_while(Observation::is_right).count() == REPEATS
        {
            self.notes.push(FINAL_LINE_BREAK);
        }
    }

    /// The failure to shrink: the easiest of the same kind as the worst. There is none if the
    /// solver fails small puzzles as such, since a smaller example would then show another fault.
    fn best_example(&self) -> Option<Observation> {
        let evidence = self.evidence();
        let worst = evidence.worst_failure()?;
        if evidence.severity() == Some(Severity::Unofficial) {
            return Some(worst.clone());
        }
        let is_alike = |other: &&Observation| {
            other.failure() == worst.failure() && other.question.case().has_real_shape()
        };
        let alike = evidence.all().filter(is_alike).chain([worst]);
        let easiest = alike.min_by_key(|failure| failure.question.difficulty());
        easiest.filter(|_| evidence.takes_small_puzzles(worst.question.part())).cloned()
    }
}
