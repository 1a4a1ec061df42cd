//! Finds out how to drive a solver: how it takes a puzzle, and where it prints each answer.
//!
//! A *probe* is a run that serves only this purpose. Tiny puzzles go first, because they are quick.
//! If they leave a part unread, the solver may need the size of a real input, so that is tried
//! next. If that gives no answer either, the user is told the likeliest reason.

pub mod discovery;
mod inputs;

use std::collections::HashSet;
use std::io;
use std::path::Path;
use std::time::Duration;

use itertools::Itertools;
use rtg_cli::Failure;
use rtg_core::{Part, escape};
use rtg_mistakes::{Case, Catalogue, PartAnswers, PartVerdict, Verdict};

use crate::args::{Args, InputFile};
use crate::output::crash;
use crate::output::numbers::{numbers, template, value};
use crate::output::selector::{Selected, Selector};
use crate::output::settle::{Probe, Settled, settle};
use crate::output::transcript::{Ending, Printout};
use crate::run::process::MOST_OUTPUT_MIB;
use crate::run::runner::Runner;
use crate::run::workspace::Delivery;
use crate::solver::side_by_side;

pub const TOO_SLOW: &str = "It printed no answer in time, even for the smallest puzzles. It may be waiting for something, or solving your real input instead of ours. If it opens a file that is small or edited, name that with --file; if its puzzle is written into the code, use --ask. If it is only slow, raise --time-limit.";

const WHERE_IT_READS: &str =
    "if its puzzle is written into the code, use --ask; if it opens a file, name that with --file";

const TINY_PROBES: usize = 4;
const REAL_SIZE_PROBES: usize = 2;
/// If only part 1 is wanted, a probe is cut short once it has been quiet for this long after it.
const QUIET: Duration = Duration::from_millis(500);

/// How to drive a solver.
pub struct Protocol {
    pub delivery: Delivery,
    /// Each part that is to be judged, and where its answer stands.
    pub selectors: Vec<(Part, Selector)>,
    /// The parts that it seems to attempt, but that cannot be judged.
    pub unread: Vec<PartVerdict>,
    /// Whether it may work on part 2 before it prints part 1.
    pub may_do_part_two: bool,
    /// A puzzle on which it gave an answer.
    sample: Option<Case>,
    /// The templates of the lines that it printed in the first runs.
    pub known_lines: HashSet<String>,
    pub notes: Vec<String>,
    /// Whether it prints a log of its search.
    pub has_log: bool,
    /// Whether some answer was near the right one, which shows that it solves this puzzle.
    pub has_near_answer: bool,
}

/// The probes of one size, handed over in one way, and what they show about each part.
struct Attempt<'a> {
    delivery: Delivery,
    probes: Vec<Probe<'a>>,
    parts: Vec<(Part, Settled)>,
}

/// The way to drive the solver with these `files` replaced, or `None` if it is too slow to tell.
fn find_protocol(
    runner: &Runner,
    catalogue: &Catalogue,
    files: &[InputFile],
) -> Result<Option<Protocol>, Failure> {
    let args = runner.args;
    let mut attempts = Vec::new();
    let mut best: Option<Protocol> = None;
    for is_tiny in [true, false] {
        for delivery in Delivery::candidates(args, files) {
            let attempt = Attempt::run(runner, &probe_cases(catalogue, is_tiny), delivery)?;
            let was_too_slow = attempt.was_too_slow();
            let protocol = attempt.protocol(args);
            attempts.push(attempt);
            match protocol {
                Some(protocol) if protocol.unread.is_empty() || was_too_slow => {
                    return Ok(Some(protocol));
                }
                Some(protocol) => {
                    let most_read = best.as_ref().map_or(0, |best| best.selectors.len());
                    if protocol.selectors.len() > most_read {
                        best = Some(protocol);
                    }
                }
                // Another delivery is worth trying only if this one quickly gave nothing.
                None if !was_too_slow => continue,
                None => {}
            }
            break;
        }
    }
    match (best, why_no_answer(&attempts, runner)) {
        (None, Some(failure)) if !runner.session.is_interrupted() => Err(failure),
        (best, _) => Ok(best),
    }
}

/// The cases to probe with, which are tiny or of real size. They look like real inputs, few
/// mistakes show on them, and no two of their answers are the same.
pub fn probe_cases(catalogue: &Catalogue, is_tiny: bool) -> Vec<&Case> {
    let is_suitable = |case: &&Case| case.has_real_shape() && case.is_undersized() == is_tiny;
    let mistakes_shown = |case: &Case| case.parts.iter().map(PartAnswers::caught).sum::<usize>();
    let suitable = catalogue.cases().map(|case| &**case).filter(is_suitable);
    let mut probes = Vec::new();
    let mut answers = Vec::new();
    for case in suitable.sorted_by_key(|case| (case.size(), mistakes_shown(case))) {
        let own = case.parts.iter().map(|answers| answers.expected).collect_vec();
        if answers.iter().chain(&own).all_unique() {
            probes.push(case);
            answers.extend(own);
        }
    }
    probes.truncate(if is_tiny { TINY_PROBES } else { REAL_SIZE_PROBES });
    probes
}

/// Runs the solver on one `case`. Part 2 takes most of the time, so it is not waited for unless it
/// is wanted.
fn probe<'a>(runner: &Runner, case: &'a Case, delivery: &Delivery) -> io::Result<Probe<'a>> {
    let last_wanted = case.part(Part::One).filter(|_| runner.args.parts() == [Part::One]);
    let printout = runner.run(case, delivery, |printout, elapsed| {
        let expected = last_wanted?.expected;
        let mut printed = printout.output.lines().flat_map(numbers);
        printed.any(|number| value(number.text()) == Some(expected)).then_some(elapsed.max(QUIET))
    })?;
    Ok(Probe { case, printout })
}

impl<'a> Attempt<'a> {
    fn run(runner: &Runner, cases: &[&'a Case], delivery: Delivery) -> Result<Self, Failure> {
        let args = runner.args;
        let mut attempt = Self { delivery, probes: Vec::new(), parts: Vec::new() };
        // Probes go two at a time, so that a solver that hangs gets the same ones with any
        // `--jobs`.
        for two in cases.chunks(2) {
            if runner.is_out_of_time() || attempt.was_too_slow() {
                break;
            }
            for result in
                side_by_side(args.jobs(), two, |case| probe(runner, case, &attempt.delivery))
            {
                attempt.probes.push(result.map_err(|cause| cannot_start(&cause, args))?);
            }
        }
        let settled = settle(&attempt.probes, &args.requests());
        attempt.parts = args.parts().into_iter().zip(settled).collect();
        Ok(attempt)
    }

    fn printouts(&self) -> impl DoubleEndedIterator<Item = &Printout> + Clone {
        self.probes.iter().map(|probe| &probe.printout)
    }

    fn was_too_slow(&self) -> bool {
        self.printouts().any(|run| run.ending == Ending::Stopped)
    }

    /// The way to drive the solver, if this attempt found an answer to any part.
    fn protocol(&self, args: &Args) -> Option<Protocol> {
        let read = |(part, settled): &(Part, Settled)| Some((*part, settled.selector()?.clone()));
        let selectors = self.parts.iter().filter_map(read).collect_vec();
        let (first_read, _) = *selectors.first()?;
        let mut notes = Vec::new();
        let mut unread = Vec::new();
        for (part, settled) in self.parts.iter().filter(|(_, settled)| settled.selector().is_none())
        {
            if let Some(reason) = self.why_unread(*part, settled) {
                let reason = format!("{reason} `--part {first_read}` judges the other part alone.");
                unread.push(PartVerdict { part: *part, verdict: Verdict::Inconclusive, reason });
            } else {
                notes.push(format!("No answer to part {part} was seen in its output, so the verdict is about part {first_read} alone."));
            }
        }
        let lines = self.printouts().flat_map(|run| run.output.lines().chain(run.error.lines()));
        let is_near =
            |(Probe { case, printout }, (part, selector)): (&Probe, &(Part, Selector))| {
                let Selected::Answer(Some(steps)) = selector.read(printout) else { return false };
                case.part(*part).is_some_and(|answers| answers.is_near(steps))
            };
        Some(Protocol {
            delivery: self.delivery.clone(),
            has_log: self.printouts().any(|run| run.log().is_some()),
            has_near_answer: self.probes.iter().cartesian_product(&selectors).any(is_near),
            may_do_part_two: !args.parts().contains(&Part::Two)
                || selectors.len() + unread.len() == 2,
            sample: self
                .probes
                .iter()
                .find(|probe| selectors[0].1.read(&probe.printout) != Selected::Nothing)
                .map(|probe| probe.case.clone()),
            selectors,
            unread,
            known_lines: lines.map(template).collect(),
            notes,
        })
    }

    /// Why a `part` cannot be judged, unless there is no sign that the solver attempts it.
    fn why_unread(&self, part: Part, settled: &Settled) -> Option<String> {
        match (settled, crashes(self.printouts()).first()) {
            (Settled::Unclear(reason), _) => Some(reason.clone()),
            (Settled::Constant(line, _), _) => Some(format!(
                "it prints `{line}` for different puzzles. If that comes from a second file, name it with --split-file."
            )),
            _ if part == Part::One => None,
            (_, Some(message)) => Some(format!(
                "after part 1 it crashed without printing another answer: `{message}`."
            )),
            _ if self.was_too_slow() => Some(
                "after part 1 it went on until the time limit without printing another answer."
                    .to_owned(),
            ),
            _ => None,
        }
    }
}

/// The message of each of the `runs`, if all of them crashed. Otherwise there are none.
fn crashes<'a>(runs: impl Iterator<Item = &'a Printout>) -> Vec<&'a str> {
    runs.map(Printout::crash).collect::<Option<_>>().unwrap_or_default()
}

fn cannot_start(cause: &io::Error, args: &Args) -> Failure {
    let program =
        args.command.first().map(|word| escape(&word.to_string_lossy())).unwrap_or_default();
    let help = if program.contains(' ') {
        "no shell runs the command, so do not put quotes round the whole of it"
    } else {
        "no shell runs the command; name the interpreter, as in `-- python3 day11.py`, or write `./` before a program in this folder"
    };
    let message = format!("cannot start `{program}`: {cause}");
    Failure::Solver { message, output: Vec::new(), help: help.to_owned() }
}

/// Why none of the `attempts` gave an answer; `None` if the solver was just too slow.
fn why_no_answer(attempts: &[Attempt], runner: &Runner) -> Option<Failure> {
    let args = runner.args;
    let failure = |run: &Printout, message, help| {
        Some(Failure::Solver { message, output: run.last_lines(), help })
    };
    let parts = attempts
        .iter()
        .flat_map(|attempt| attempt.parts.iter().map(move |(_, settled)| (attempt, settled)));
    for (attempt, settled) in parts.clone() {
        if let Settled::Unclear(reason) = settled {
            let message = "it is unclear where the solver prints its answers".to_owned();
            return failure(attempt.printouts().next()?, message, reason.clone());
        }
    }
    for (attempt, settled) in parts {
        if let Settled::Constant(_, value) = settled
            && attempt.probes.len() > 1
            && attempt.printouts().all(|run| run.ending == Ending::Finished)
        {
            let printed = value.map_or_else(|| "no plan".to_owned(), |steps| steps.to_string());
            let message = format!(
                "the solver prints {printed} for different puzzles, so it does not seem to read them"
            );
            let help =
                format!("{WHERE_IT_READS}; if it loads a cache from its folder, move that away");
            return failure(attempt.printouts().next()?, message, help);
        }
    }
    let mut runs = attempts.iter().flat_map(Attempt::printouts);
    if let Some(run) = runs.clone().find(|run| run.ending == Ending::Flooded) {
        let message = format!(
            "the solver printed more than {MOST_OUTPUT_MIB} MiB in one run, and was stopped"
        );
        return failure(run, message, "take out its debugging output".to_owned());
    }
    if let Some(run) = runs.clone().find(|run| run.ending == Ending::Finished) {
        let parts = args.parts().iter().join(" or ");
        let message = format!("no answer to part {parts} was found in the solver's output");
        let help =
            format!(r"say where it prints one, like --answer 'steps: (\d+)'; {WHERE_IT_READS}");
        return failure(run, message, help);
    }
    // The last attempt is the likeliest to have been what the solver expects.
    let crash = crashes(runs.clone()).pop()?;
    let message =
        format!("the solver crashed on every puzzle before an answer could be read: {crash}");
    let missing =
        runs.clone().find_map(|run| crash::missing_file(run.crash()?, &runner.workspace.current));
    let help = match missing
        .filter(|&path| !args.command.iter().any(|word| Path::new(word) == Path::new(path)))
    {
        Some(path) => format!("if that file is its puzzle, give --file {path}"),
        None => format!(
            "take out any check that holds only for your own input; if it fails on an empty last line, add --no-final-newline; {WHERE_IT_READS}"
        ),
    };
    failure(runs.next_back()?, message, help)
}
