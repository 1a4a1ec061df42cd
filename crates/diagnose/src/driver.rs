//! The solver as the library sees it: a puzzle goes in, and a reply for each part comes out.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use crate::solver::{Sizes, Solver};
use rtg_cli::Session;
use rtg_core::Part;
use rtg_diagnosis::{Case, Group, Question, Reply};

use crate::output::learn::Learnt;
use crate::output::transcript::{Ending, Printout};
use crate::probe::Protocol;
use crate::run::runner::{MOST_OUTPUT_MIB, Runner};

/// After a wrong number, the least time that a solver gets to print a better one.
const SECOND_THOUGHTS: Duration = Duration::from_millis(500);

const UNCLEAR_OUTPUT: &str = "Some runs count as unfinished because other lines look like the answer's. Give each answer a label of its own, like `Part 1:`.";

pub struct Driver<'a> {
    runner: &'a Runner<'a>,
    protocol: &'a Protocol,
    session: &'a Session<'a>,
    /// Why some runs gave nothing to judge.
    troubles: Mutex<BTreeSet<String>>,
}

impl<'a> Driver<'a> {
    pub fn new(runner: &'a Runner, protocol: &'a Protocol, session: &'a Session) -> Self {
        Self { runner, protocol, session, troubles: Mutex::default() }
    }

    /// What went wrong besides the answers.
    pub fn notes(self) -> impl Iterator<Item = String> {
        self.troubles.into_inner().unwrap_or_else(PoisonError::into_inner).into_iter()
    }

    fn note_trouble(&self, trouble: String) {
        self.troubles.lock().unwrap_or_else(PoisonError::into_inner).insert(trouble);
    }

    fn reply(&self, printout: &Printout, case: &Case, part: Part) -> Reply {
        let read = |part| {
            let learnt = self.protocol.answers.iter().find(|learnt| learnt.part == part);
            let Some(Learnt { slot, .. }) = learnt else { return Reply::Unfinished };
            match (slot.read(printout), case.key(part).and_then(|key| key.expected)) {
                (Reply::Steps(steps), Some(right))
                    if steps != right && slot.is_in_doubt(right, printout) =>
                {
                    Reply::Unfinished
                }
                (reply, _) => reply,
            }
        };
        // A solver that crashes in part 1 never gets to part 2.
        if part == Part::Two && matches!(read(Part::One), Reply::Crashed(_)) {
            return Reply::Unfinished;
        }
        match read(part) {
            Reply::Unfinished if printout.ending == Ending::Finished => Reply::Unreadable,
            reply => reply,
        }
    }
}

impl Solver for Driver<'_> {
    fn run(&self, case: &Case, parts: &[Part]) -> Vec<Reply> {
        let replies = |printout: &Printout| {
            parts.iter().map(|&part| self.reply(printout, case, part)).collect::<Vec<_>>()
        };
        let patience = |printout: &Printout, elapsed: Duration| {
            let answers =
                replies(printout).iter().map(Reply::answer).collect::<Option<Vec<_>>>()?;
            let is_right =
                |(&part, answer)| case.key(part).is_some_and(|key| key.expected == answer);
            Some(if parts.iter().zip(answers).all(is_right) {
                Duration::ZERO
            } else {
                SECOND_THOUGHTS.max(2 * elapsed)
            })
        };
        match self.runner.run(case, self.protocol.delivery, patience) {
            Ok(printout) => {
                if printout.ending == Ending::Flooded {
                    self.note_trouble(format!(
                        "Some runs were stopped after printing {MOST_OUTPUT_MIB} MiB."
                    ));
                }
                if let (Group::Own, Ending::Crashed(message)) = (case.group, &printout.ending) {
                    self.note_trouble(format!("On your own puzzle it ended with `{message}`."));
                }
                let replies = replies(&printout);
                if replies.contains(&Reply::Unreadable) {
                    self.note_trouble(UNCLEAR_OUTPUT.to_owned());
                }
                replies
            }
            Err(cause) => {
                self.note_trouble(format!("Some runs could not be started: {cause}."));
                vec![Reply::Unfinished; parts.len()]
            }
        }
    }

    fn jobs(&self) -> usize {
        self.runner.jobs()
    }

    fn is_out_of_time(&self) -> bool {
        self.runner.is_out_of_time()
    }

    fn may_do_part_two(&self) -> bool {
        self.protocol.may_do_part_two
    }

    fn sizes(&self) -> Sizes {
        self.protocol.sizes
    }

    fn on_failure(&self, question: &Question, reply: &Reply) {
        let right = question.expected().map_or_else(
            || "there is no plan".to_owned(),
            |steps| format!("the answer is {steps}"),
        );
        let part = question.part();
        let group = question.case().group;
        self.session.note(format_args!(
            "part {part} of a puzzle in the group `{group}`: {right}, but it gave {reply}"
        ));
    }
}
