//! A diagnosis of a solver that can be run: which puzzles it gets, and in which order.
//!
//! The time may end at any moment, so what tells most comes first: the informative cases before the
//! rest, and part 1, which is quick, before both parts. A new kind of failure is followed up at
//! once. It is repeated, its cause is tested on further puzzles, and its puzzle is shrunk.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use itertools::Itertools;
use rtg_core::{Monitor, Part, Puzzle};

use crate::shrinking::shrink;
use crate::solver::{Sizes, Solver, observe, side_by_side};
use rtg_diagnosis::Catalogue;
use rtg_diagnosis::Report;
use rtg_diagnosis::Suspects;
use rtg_diagnosis::{Case, Group, Question};
use rtg_diagnosis::{Evidence, FailureKind, Observation, Reply, Severity};

/// The further runs that test the suspected cause of a failure, and the hits that are enough.
const MOST_FOLLOW_UP_RUNS: usize = 20;
const ENOUGH_HITS: usize = 12;

/// Runs `solver` on the `catalogue` until it is shown to be wrong, or the cases or the time end.
pub fn investigate(catalogue: &Catalogue, solver: &impl Solver) -> Report {
    let investigation = Investigation { catalogue, solver, evidence: Mutex::default() };
    let example = investigation.run();
    Report::new(catalogue, &investigation.evidence(), example.as_ref())
}

struct Investigation<'a, S> {
    catalogue: &'a Catalogue,
    solver: &'a S,
    evidence: Mutex<Evidence>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<S: Solver> Investigation<'_, S> {
    fn evidence(&self) -> MutexGuard<'_, Evidence> {
        lock(&self.evidence)
    }

    /// Gathers the evidence. Returns the smallest example of the worst failure.
    fn run(&self) -> Option<Observation> {
        let Catalogue { informative, rest, parts, .. } = self.catalogue;
        let mut example = None;
        let mut followed_up = None;
        let rounds =
            [(informative, true), (rest, false)].into_iter().cartesian_product(1..=parts.len());
        for ((cases, is_informative), count) in rounds {
            loop {
                // The informative cases are all needed to name a cause, so a failure does not stop
                // them.
                let is_done =
                    |evidence: &Evidence| !is_informative && evidence.severity() > followed_up;
                self.run_cases(cases, &parts[..count], is_done);
                if self.evidence().severity() <= followed_up {
                    break;
                }
                example = self.follow_up(followed_up).or(example);
                followed_up = self.evidence().severity();
                if followed_up == Some(Severity::Official) {
                    return example;
                }
            }
        }
        example
    }

    /// Runs the `cases` that are worth running, side by side, until the evidence `is_done`.
    fn run_cases(
        &self,
        cases: &[Arc<Case>],
        parts: &[Part],
        is_done: impl Fn(&Evidence) -> bool + Sync,
    ) {
        let queue = Mutex::new(cases.iter());
        let next = || {
            let evidence = self.evidence();
            let wanted_parts = |case| {
                let questions = Question::all(case, parts).into_iter();
                let open = questions.filter(|question| self.is_worth_asking(question, &evidence));
                Some((case, open.map(|question| question.part()).collect_vec()))
                    .filter(|(_, parts)| !parts.is_empty())
            };
            if is_done(&evidence) || self.solver.is_out_of_time() {
                None
            } else {
                lock(&queue).find_map(wanted_parts)
            }
        };
        side_by_side(self.solver.jobs(), || {
            while let Some((case, parts)) = next() {
                self.ask(case, &parts);
            }
        });
    }

    fn is_worth_asking(&self, question: &Question, evidence: &Evidence) -> bool {
        // One failure shows that a solver needs the official size. More would show nothing.
        let is_known_to_fail = self.solver.sizes() == Sizes::OfficialOnly
            && question.case().is_undersized()
            && evidence.severity().is_some();
        !(is_known_to_fail || evidence.has_asked(question) || evidence.is_too_slow_for(question))
    }

    fn ask(&self, case: &Arc<Case>, parts: &[Part]) {
        for mut observation in observe(self.solver, case, parts) {
            observation.is_below_its_size |= self.passes_at_full_size(&observation);
            let mut evidence = self.evidence();
            if observation.severity() > evidence.severity() {
                self.solver.on_failure(&observation.question, &observation.reply);
            }
            evidence.record(observation);
        }
    }

    /// Whether a small maze that got no answer gets the right one once it has a real input's size
    /// and letters. The solver then assumes something that holds for every real input.
    fn passes_at_full_size(&self, observation: &Observation) -> bool {
        let case = observation.question.case();
        let part = observation.question.part();
        let gave_no_answer =
            matches!(observation.failure(), Some(FailureKind::NoPlan | FailureKind::Crash(_)));
        let Puzzle::Vault(vault) = &case.puzzle else { return false };
        if !(gave_no_answer && observation.is_official() && case.is_undersized()) {
            return false;
        }
        rtg_generate::framed(vault).is_some_and(|framed| {
            let framed =
                Arc::new(Case::solve(Group::FullSize, framed.into(), &Monitor::unlimited()));
            // Without an answer at full size, the small maze alone is too little to call it wrong.
            observe(self.solver, &framed, &[part]).iter().all(|retry| retry.failure().is_none())
        })
    }

    /// Makes sure of the worst failure, if it is worse than those `followed_up`, and shrinks it.
    fn follow_up(&self, followed_up: Option<Severity>) -> Option<Observation> {
        self.repeat_worst_failure();
        if self.evidence().severity() <= followed_up {
            return None;
        }
        self.test_the_suspects();
        let failure = self.smallest_like_the_worst()?;
        let keeps_its_size =
            self.solver.sizes() == Sizes::OfficialOnly && !failure.is_below_its_size;
        Some(if keeps_its_size { failure } else { shrink(self.solver, failure) })
    }

    /// Runs the worst failure again, alone, until one fails twice. Runs that went on side by side
    /// may have disturbed each other, through a file that they share.
    fn repeat_worst_failure(&self) {
        while !self.solver.is_out_of_time() {
            let Some(failure) = self.evidence().worst_failure().cloned() else { return };
            let again =
                observe(self.solver, failure.question.case(), &[failure.question.part()]).pop();
            let reply = again.map_or(Reply::Unfinished, |again| again.reply);
            if reply == Reply::Unfinished && self.solver.is_out_of_time() {
                return;
            }
            let again = Observation { reply, ..failure };
            let has_failed_again = again.failure().is_some();
            self.evidence().record(again);
            if has_failed_again {
                return;
            }
        }
    }

    /// Asks what splits the suspects, and then what they would get wrong.
    fn test_the_suspects(&self) {
        let started = Mutex::new(Vec::new());
        let next = || {
            let evidence = self.evidence();
            let mut started = lock(&started);
            let suspects = Suspects::given(&evidence, self.catalogue);
            let open = || {
                let questions =
                    self.catalogue.questions().filter(|question| !started.contains(question));
                questions.filter(|question| self.is_worth_asking(question, &evidence))
            };
            let test = || suspects.best_test(open()).filter(|_| suspects.hits() < ENOUGH_HITS);
            let question = suspects.best_split(open()).or_else(test)?;
            started.push(question.clone());
            (started.len() <= MOST_FOLLOW_UP_RUNS && !self.solver.is_out_of_time())
                .then_some(question)
        };
        side_by_side(self.solver.jobs(), || {
            while let Some(question) = next() {
                self.ask(question.case(), &[question.part()]);
            }
        });
    }

    /// The smallest failure of the same kind as the worst, on a puzzle that differs from it at most
    /// in size.
    fn smallest_like_the_worst(&self) -> Option<Observation> {
        let evidence = self.evidence();
        let worst = evidence.worst_failure()?;
        let is_alike = |other: &&Observation| {
            let case = other.question.case();
            let is_smaller_official =
                case.group == Group::Small && case.has_empty_top_floor() && case.has_both_plans();
            other.failure() == worst.failure() && is_smaller_official && !other.is_below_its_size
        };
        evidence
            .all()
            .filter(is_alike)
            .chain([worst])
            .min_by_key(|failure| failure.question.difficulty())
            .cloned()
    }
}
