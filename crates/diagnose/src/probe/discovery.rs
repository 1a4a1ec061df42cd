//! Finds out by experiment which puzzle a solver is for, and which files it reads.
//!
//! At first every file that may be its input is replaced, so that it never spends its time on the real
//! one. Taking those files away again then shows which of them it needs.

use itertools::Itertools;
use rtg_cli::Failure;
use rtg_core::{Part, PuzzleKind};

use super::{Protocol, find_protocol, inputs, probe};
use crate::args::InputFile;
use crate::investigation::mazes::catalogue;
use crate::run::runner::Runner;
use crate::run::workspace::Delivery;

pub fn unknown_puzzle() -> Failure {
    Failure::Usage("say which puzzle the solver is for: `facility` or `vault`".to_owned())
}

/// The solver's puzzle, and how to drive it unless it is too slow to tell. If the puzzle is not
/// `known`, each is tried, and counts only if the solver reads a file of it or comes near an answer.
pub fn discover(
    known: Option<PuzzleKind>,
    runner: &Runner,
) -> Result<(PuzzleKind, Option<Protocol>), Failure> {
    let args = runner.args;
    let named = args.named_files();
    let is_stated = known.is_some() && !named.is_empty();
    let found = if is_stated { Vec::new() } else { inputs::find(&runner.workspace) };
    // A day in the command is the best hint, and the nearest file is the next best.
    let doubt = |&(kind, day): &(PuzzleKind, &str)| {
        let is_named = args.command.iter().any(|word| word.to_string_lossy().contains(day));
        (!is_named, found.first().is_none_or(|&(nearest, _)| nearest != kind))
    };
    let days = [(PuzzleKind::Facility, "11"), (PuzzleKind::Vault, "18")].into_iter();
    let mut first = None;
    for (kind, _) in
        days.filter(|&(kind, _)| known.is_none_or(|known| known == kind)).sorted_by_key(doubt)
    {
        let given = args
            .input()
            .filter(|_| !args.in_place)
            .map(|path| InputFile { path: path.into(), is_split: false });
        let of_kind = found.iter().filter(|(own, _)| *own == kind).map(|(_, file)| file.clone());
        let possible = given.into_iter().chain(of_kind).unique().collect_vec();
        let cases = catalogue(args, kind, &[Part::One, Part::Two], None);
        let mut outcome =
            find_protocol(runner, &cases, if named.is_empty() { &possible } else { &named });
        if let Ok(Some(protocol)) = &mut outcome {
            let reads_a_file = named.is_empty() && keep_needed_files(protocol, runner);
            if known.is_some() || reads_a_file || protocol.has_near_answer {
                return Ok((kind, outcome?));
            }
            outcome = Err(unknown_puzzle());
        }
        first.get_or_insert(outcome.map(|protocol| (kind, protocol)));
    }
    first.unwrap_or_else(|| Err(unknown_puzzle()))
}

/// Keeps only those files of the `protocol` without which the answers change. Says if there are any.
fn keep_needed_files(protocol: &mut Protocol, runner: &Runner) -> bool {
    let Protocol { delivery, selectors, sample, .. } = protocol;
    let (Some(case), [_, ..]) = (sample, &delivery.files[..]) else { return false };
    let answers_without = |removed: &[InputFile]| {
        let run =
            probe(runner, case, &Delivery { removed: removed.into(), ..delivery.clone() }).ok()?;
        Some(selectors.iter().map(|(_, selector)| selector.read(&run.printout)).collect_vec())
    };
    let usual = answers_without(&[]);
    let mut unread = delivery.files.clone();
    if answers_without(&unread) != usual {
        // The farthest files go first, so that of two which would both do, the nearer is kept.
        for file in std::mem::take(&mut unread).into_iter().rev() {
            unread.push(file);
            if answers_without(&unread) != usual {
                unread.pop();
            }
        }
    }
    delivery.files.retain(|file| !unread.contains(file));
    delivery.removed = unread;
    !delivery.files.is_empty()
}
