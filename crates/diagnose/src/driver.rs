//! Puts questions to the user's solver, and turns what each run prints into replies.
//!
//! The right answer never decides which number is read. It decides only how long a run is waited
//! for, and whether a number in an unusual output counts as right or as unclear. Such a number
//! never counts as wrong.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use itertools::{Itertools, izip};
use rtg_core::Part;
use rtg_mistakes::{Example, Observation, Question, Reply};

use crate::output::numbers::{Value, numbers, template};
use crate::output::selector::{Selected, Selector};
use crate::output::transcript::{Ending, Printout};
use crate::probe::Protocol;
use crate::run::process::MOST_OUTPUT_MIB;
use crate::run::runner::{Runner, lock};
use crate::solver::Solver;

/// A wrong number may be only the best so far. So after one, the solver gets at least this long to
/// print another.
const LEAST_WAIT: Duration = Duration::from_millis(500);
/// Once the logs that are kept have more bytes than this, the longest are dropped.
const MOST_LOG_BYTES: usize = 256 << 20;

const UNCLEAR_OUTPUT: &str = "In some runs its answer could not be told from other lines. Give each answer a label of its own, like `Part 1:`.";

pub struct Driver<'a> {
    runner: &'a Runner<'a>,
    protocol: &'a Protocol,
    /// Why some runs gave nothing to judge.
    troubles: Mutex<BTreeSet<String>>,
    /// The failures that came with a log, the shortest log first.
    logs: Mutex<Vec<(Observation, Vec<u8>)>>,
}

impl<'a> Driver<'a> {
    pub fn new(runner: &'a Runner, protocol: &'a Protocol) -> Self {
        Self { runner, protocol, troubles: Mutex::default(), logs: Mutex::default() }
    }

    /// What went wrong besides the answers.
    pub fn notes(self) -> impl Iterator<Item = String> {
        self.troubles.into_inner().unwrap_or_else(PoisonError::into_inner).into_iter()
    }

    /// The failure that the `example` shows and its log, if that was kept.
    pub fn log_of(&self, example: &Example) -> Option<(Observation, Vec<u8>)> {
        let is_shown = |(Observation { question, reply, .. }, _): &&(Observation, _)| {
            (&question.case().text, question.part(), reply.answer())
                == (&example.text, example.part, Some(example.got))
        };
        lock(&self.logs).iter().find(is_shown).cloned()
    }

    fn keep_log(&self, failure: &Observation, log: &[u8]) {
        let mut logs = lock(&self.logs);
        logs.push((failure.clone(), log.to_vec()));
        logs.sort_by_key(|(_, log)| log.len());
        while logs.iter().map(|(_, log)| log.len()).sum::<usize>() > MOST_LOG_BYTES {
            logs.pop();
        }
    }

    fn note_trouble(&self, trouble: String) {
        lock(&self.troubles).insert(trouble);
    }

    fn selector(&self, part: Part) -> Option<&Selector> {
        self.protocol.selectors.iter().find(|(read, _)| *read == part).map(|(_, selector)| selector)
    }

    fn reply(&self, printout: &Printout, question: &Question) -> Reply {
        let part = question.part();
        let Some(selector) = self.selector(part) else { return Reply::NotReached };
        let as_reply = |value: Option<u32>| value.map_or(Reply::NoPlan, Reply::Steps);
        let lacks_part_one = || {
            part == Part::Two
                && self
                    .selector(Part::One)
                    .is_some_and(|first| !matches!(first.read(printout), Selected::Answer(_)))
        };
        match (selector.read(printout), &printout.ending) {
            (Selected::Answer(value), _) => as_reply(value),
            (Selected::Doubtful(value), _) if value == question.expected() => as_reply(value),
            (Selected::Doubtful(_), _) | (_, Ending::Flooded) => Reply::Unclear,
            (_, Ending::Stopped) => Reply::TooSlow,
            (_, Ending::CutShort | Ending::Abandoned) => Reply::NotReached,
            _ if lacks_part_one() => Reply::NotReached,
            (_, Ending::Crashed(message)) if part == Part::One && self.protocol.may_do_part_two => {
                Reply::CrashedBeforeAnswering(message.clone())
            }
            (_, Ending::Crashed(message)) => Reply::Crashed(message.clone()),
            (_, Ending::Finished) if self.has_a_number_on_a_new_line(printout, selector) => {
                Reply::Unclear
            }
            (_, Ending::Finished) => Reply::NoPlan,
        }
    }

    /// Whether a run may have given its answer in other words than the first runs did.
    fn has_a_number_on_a_new_line(&self, printout: &Printout, selector: &Selector) -> bool {
        let mut lines = printout.stream(selector.stream).lines();
        lines.any(|line| {
            !self.protocol.known_lines.contains(&template(line))
                && numbers(line).iter().any(|number| number.text().parse::<u32>().is_ok())
        })
    }
}

/// How much longer a run is waited for, once it has given these `answers` to the `questions`. It is
/// `None` while an answer is missing.
fn time_to_wait(
    answers: &[Option<Value>],
    questions: &[Question],
    elapsed: Duration,
) -> Option<Duration> {
    let expected = questions.iter().map(|question| Some(question.expected()));
    if expected.eq(answers.iter().copied()) {
        return Some(Duration::ZERO);
    }
    answers.iter().all(Option::is_some).then_some(LEAST_WAIT.max(2 * elapsed))
}

impl Solver for Driver<'_> {
    fn ask(&self, questions: &[Question]) -> Vec<Observation> {
        let Some(case) = questions.first().map(Question::case) else { return Vec::new() };
        let started = Instant::now();
        let mut answered_after = vec![None; questions.len()];
        let run = self.runner.run(case, &self.protocol.delivery, |printout, elapsed| {
            let replies = questions.iter().map(|question| self.reply(printout, question));
            let answers = replies.map(|reply| reply.answer()).collect_vec();
            for (time, answer) in answered_after.iter_mut().zip(&answers) {
                *time = time.or(answer.map(|_| elapsed));
            }
            time_to_wait(&answers, questions, elapsed)
        });
        let replies = match &run {
            Ok(printout) => {
                questions.iter().map(|question| self.reply(printout, question)).collect()
            }
            Err(_) => vec![Reply::NotReached; questions.len()],
        };
        match &run {
            Err(cause) => self.note_trouble(format!("Some runs could not be started: {cause}.")),
            Ok(printout) if printout.ending == Ending::Flooded => {
                self.note_trouble(format!(
                    "Some runs were stopped after printing {MOST_OUTPUT_MIB} MiB."
                ));
            }
            Ok(_) if replies.contains(&Reply::Unclear) && case.is_official() => {
                self.note_trouble(UNCLEAR_OUTPUT.to_owned());
            }
            Ok(_) => {}
        }
        let observations = izip!(questions.iter().cloned(), replies, answered_after).map(
            |(question, reply, time)| Observation {
                question,
                reply,
                time: time.or(Some(started.elapsed())),
            },
        );
        let log = run.as_ref().ok().and_then(Printout::log);
        let keep_log = |seen: &Observation| {
            log.filter(|_| seen.failure().is_some())
                .into_iter()
                .for_each(|log| self.keep_log(seen, log))
        };
        observations.inspect(keep_log).collect()
    }

    fn jobs(&self) -> usize {
        self.runner.args.jobs()
    }

    fn time_left(&self) -> f64 {
        self.runner.time_left()
    }
}
