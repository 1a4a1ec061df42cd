//! Finds out how to drive a solver: how it takes a puzzle, at which sizes, and where it answers.
//!
//! Tiny puzzles go first, because they are quick. If nothing comes of them, the solver may need the
//! size of a real input. If nothing comes of that either, a single answer has to do. Failing that,
//! its output says what to tell the user.

use std::time::Duration;

use crate::solver::Sizes;
use itertools::Itertools;
use rtg_cli::Failure;
use rtg_core::{Part, escape};
use rtg_diagnosis::{Case, Catalogue};

use crate::args::Args;
use crate::output::learn::{
    Learnt, Probe, constant_number, learn, learn_from_one_answer, never_finds_a_plan,
    shows_a_varying_number,
};
use crate::output::numbers::numbers;
use crate::output::transcript::{Ending, Printout, shown};
use crate::run::runner::{Delivery, MOST_OUTPUT_MIB, Runner};

pub const TOO_SLOW: &str = "It printed no answer in time, even for the smallest puzzles. It may be waiting for something, or solving your real input: see --file and --ask. If it is only slow, raise --time-limit.";

/// Two runs show whether anything depends on the puzzle. The others are made only if it does.
const FIRST_PROBES: usize = 2;
/// After the number that was wanted, a probe that prints nothing for this long is cut short.
const QUIET: Duration = Duration::from_millis(500);

/// How to drive a solver.
pub struct Protocol {
    pub delivery: Delivery,
    pub sizes: Sizes,
    /// For each part that is to be judged and that it prints.
    pub answers: Vec<Learnt>,
    pub may_do_part_two: bool,
    /// How its answers are read, and which were not found.
    pub notes: Vec<String>,
}

/// The probes of one size, handed over in one way.
struct Attempt<'a> {
    delivery: Delivery,
    sizes: Sizes,
    probes: Vec<Probe<'a>>,
}

impl Protocol {
    fn new(attempt: &Attempt, answers: Vec<Learnt>, args: &Args) -> Self {
        let notes = notes(&answers, &attempt.probes, args);
        let may_do_part_two = !args.parts().contains(&Part::Two)
            || answers.iter().any(|learnt| learnt.part == Part::Two);
        Self { delivery: attempt.delivery, sizes: attempt.sizes, answers, may_do_part_two, notes }
    }

    pub fn parts(&self) -> Vec<Part> {
        self.answers.iter().map(|learnt| learnt.part).collect()
    }
}

/// The way to drive the solver, or `None` if it is too slow to tell.
pub fn find_protocol(
    runner: &Runner,
    catalogue: &Catalogue,
    args: &Args,
) -> Result<Option<Protocol>, Failure> {
    let mut attempts = Vec::new();
    let mut lacks_the_part = None;
    for (sizes, &delivery) in
        [Sizes::Any, Sizes::OfficialOnly].into_iter().cartesian_product(runner.deliveries())
    {
        let probes = run_probes(runner, &catalogue.probes(sizes == Sizes::Any), delivery, args)?;
        let attempt = Attempt { delivery, sizes, probes };
        let probes = &attempt.probes;
        let mut answers = learn(probes, |part| args.answer_pattern(part));
        let prints_other_part = !answers.is_empty();
        answers.retain(|learnt| args.parts().contains(&learnt.part));
        if !answers.is_empty() {
            return Ok(Some(Protocol::new(&attempt, answers, args)));
        }
        if prints_other_part && probes.iter().any(|probe| probe.printout.ending != Ending::Stopped)
        {
            let message =
                "the solver's output has no answer to the part that was asked for".to_owned();
            // It may yet do that part at the real size, as one with a fixed centre does.
            lacks_the_part.get_or_insert(failure(message, &probes[0], HELP_FOR_A_PART));
        }
        attempts.push(attempt);
    }
    if let Some(protocol) = attempts.iter().find_map(|attempt| from_one_answer(attempt, args)) {
        return Ok(Some(protocol));
    }
    lacks_the_part
        .or_else(|| why_not(&attempts, args))
        .filter(|_| !runner.is_interrupted())
        .map_or(Ok(None), Err)
}

fn from_one_answer(attempt: &Attempt, args: &Args) -> Option<Protocol> {
    let learn = |part| learn_from_one_answer(&attempt.probes, part, args.answer_pattern(part));
    let answer = args.parts().into_iter().find_map(learn)?;
    Some(Protocol::new(attempt, vec![answer], args))
}

const HELP_FOR_A_PART: &str = "if it does print one, say where with --answer; if it needs a maze that is split already, name that file with --split-file";

fn run_probes<'a>(
    runner: &Runner,
    cases: &[&'a Case],
    delivery: Delivery,
    args: &Args,
) -> Result<Vec<Probe<'a>>, Failure> {
    let run = |case: &'a Case| {
        // Part 2 takes most of the time, so it is not waited for unless it is wanted.
        let expected = case
            .key(Part::One)
            .and_then(|key| key.expected)
            .filter(|_| args.parts() == [Part::One]);
        let patience = |printout: &Printout, elapsed: Duration| {
            let mut printed = printout.output.lines().flat_map(numbers);
            (expected.is_some() && printed.any(|number| number.value == expected))
                .then_some(elapsed.max(QUIET))
        };
        runner.run(case, delivery, patience).map(|printout| Probe { case, printout })
    };
    let mut probes = Vec::new();
    for batch in cases.chunks(runner.jobs()) {
        if runner.is_out_of_time()
            || (probes.len() >= FIRST_PROBES && !shows_a_varying_number(&probes))
        {
            break;
        }
        let results = std::thread::scope(|scope| {
            let threads = batch.iter().map(|case| scope.spawn(|| run(case))).collect_vec();
            threads
                .into_iter()
                .filter_map(|thread| thread.join().ok())
                .collect::<Result<Vec<_>, _>>()
        });
        probes.extend(results.map_err(|cause| cannot_start(&cause, args))?);
    }
    Ok(probes)
}

fn cannot_start(cause: &std::io::Error, args: &Args) -> Failure {
    let program =
        args.command.first().map(|word| escape(&word.to_string_lossy())).unwrap_or_default();
    let help = if program.contains(' ') {
        "no shell runs the command, so give its words apart, without quotes round them all"
    } else {
        "no shell runs the command; name the interpreter, as in `-- python3 day11.py`, or write `./` before a program in this folder"
    };
    Failure::Solver {
        message: format!("cannot start `{program}`: {cause}"),
        output: Vec::new(),
        help: help.to_owned(),
    }
}

fn notes(answers: &[Learnt], probes: &[Probe], args: &Args) -> Vec<String> {
    let places = answers.iter().map(|learnt| {
        format!("part {} from lines like `{}`", learnt.part, shown(learnt.line.trim()))
    });
    let mut notes = vec![format!("Read {}; --answer changes that.", places.format(", and "))];
    for part in
        args.parts().into_iter().filter(|&part| answers.iter().all(|learnt| learnt.part != part))
    {
        let crash = probes
            .iter()
            .find_map(crash_message)
            .map(|message| format!(" It ended with `{message}`."));
        let crash = crash.unwrap_or_default();
        notes.push(format!(
            "Part {part} was not checked, since no answer to it was recognised in the output.{crash} `--part {part}` tries harder."
        ));
    }
    notes
}

fn crash_message<'a>(probe: &'a Probe) -> Option<&'a str> {
    if let Ending::Crashed(message) = &probe.printout.ending { Some(message) } else { None }
}

fn failure(message: String, probe: &Probe, help: &str) -> Failure {
    Failure::Solver { message, output: probe.printout.last_lines(), help: help.to_owned() }
}

/// Why none of the `attempts` gave an answer; `None` if the solver was just too slow.
fn why_not(attempts: &[Attempt], args: &Args) -> Option<Failure> {
    let by_attempt = || attempts.iter().map(|attempt| &attempt.probes);
    let all = || by_attempt().flatten();
    let ended = |ending: Ending| all().find(|probe| probe.printout.ending == ending);
    if let Some((number, probes)) =
        by_attempt().find_map(|probes| Some((constant_number(probes)?, probes)))
    {
        let message = format!(
            "the solver prints {number} for different puzzles, so it does not read the one that it is given"
        );
        let help = if args.file.is_some() {
            "check the name after --file; if its start is written into the code, use --ask"
        } else {
            "if it reads a fixed file, name that with --file; if its start is written into the code, use --ask"
        };
        return Some(failure(message, &probes[0], help));
    }
    if let Some(probes) = by_attempt().find(|probes| never_finds_a_plan(probes)) {
        let message =
            "the solver finds no plan for any puzzle that it was given, though each has one"
                .to_owned();
        let help = "if it reads the puzzle that it is given (see --file), it is wrong even on the smallest; --ask shows one to step through";
        return Some(failure(message, &probes[0], help));
    }
    if let Some(probe) = ended(Ending::Flooded) {
        let message = format!(
            "the solver printed more than {MOST_OUTPUT_MIB} MiB in one run, and was stopped"
        );
        return Some(failure(message, probe, "take out its debugging output"));
    }
    if let Some(probe) = ended(Ending::Finished) {
        let message = "no answer was found in the solver's output".to_owned();
        let help = r"say where it prints one, like --answer 'steps: (\d+)'; if it reads a fixed file, name that with --file; if its start is written into the code, use --ask; if it prints nothing when it finds no plan, let it print None";
        return Some(failure(message, probe, help));
    }
    // The last attempt is the likeliest to have been what the solver expects.
    let probe = all()
        .rfind(|probe| crash_message(probe).is_some())
        .filter(|_| ended(Ending::Stopped).is_none())?;
    let help = "if it misses a file, name that with --file, and a split maze with --split-file; if it chokes on an empty last line, add --no-final-newline; `{}` in the command stands for the puzzle's path";
    Some(failure("the solver failed on every puzzle that it was given".to_owned(), probe, help))
}
