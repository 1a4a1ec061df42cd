//! `--check`: solves the files of a table again, and says which answers differ from the stored ones.

use std::path::Path;

use rtg_cli::{Failure, Input, Output, Session, Status};
use rtg_core::{Answer, Monitor, Puzzle, Variant, escape};

use crate::args::Args;
use crate::parallel;
use crate::stored::{self, Stored};

/// An answer that is not the stored one, or a search that a limit stopped.
struct Mismatch {
    status: Status,
    message: String,
}

pub fn run(
    args: &Args,
    table: &Path,
    session: &Session,
    out: &mut Output,
) -> Result<Status, Failure> {
    let bytes = Input(table).read()?;
    let text = rtg_core::decode(&bytes).map_err(|error| Input(table).refused(error))?;
    let rows = stored::read(&text, table).map_err(|cause| Failure::file("read", table, cause))?;
    let without_answer = rows.iter().filter(|answers| answers.is_empty()).count();
    let is_wanted = |stored: &Stored| args.flags.part.is_none_or(|part| part == stored.part);
    let jobs: Vec<_> = rows.into_iter().flatten().filter(is_wanted).collect();
    if jobs.is_empty() {
        return Err(Failure::file("use", table, "it has no answer to check"));
    }
    let monitor = session.untimed_monitor(&args.flags);
    let work = |stored: &Stored| {
        solve_again(args, stored, &monitor).map_err(|error| parallel::naming(&stored.file, error))
    };
    let mut statuses = Vec::new();
    parallel::in_order(&jobs, args.threads, session, work, |result| {
        statuses.push(match result {
            Ok(None) => Status::Answered,
            Ok(Some(Mismatch { status, message })) => out.line(message).map(|()| status)?,
            Err(failure) => {
                session.report(&failure);
                failure.status()
            }
        });
        Ok(())
    })?;
    if without_answer > 0 {
        session
            .note(format_args!("rows that hold no answer, and were not checked: {without_answer}"));
    }
    let count = |wanted| statuses.iter().filter(|&&status| status == wanted).count();
    let same = count(Status::Answered);
    let different = count(Status::No);
    let unchecked = jobs.len() - same - different;
    out.line(format_args!("The same: {same}; different: {different}; not checked: {unchecked}"))?;
    let worst = statuses.iter().copied().max().unwrap_or(Status::Interrupted);
    Ok(if different > 0 { Status::No } else { worst })
}

/// The puzzle that a `stored` answer is about, as it is given, and the variant of it.
fn read(args: &Args, stored: &Stored) -> Result<(Puzzle, Variant), Failure> {
    let with_variant = |settings: &_| {
        let given = args.flags.read(&stored.file, settings)?.puzzle;
        let has_form =
            |variant: &Variant| variant.form.is_some_and(|form| form.to_string() == stored.form);
        let variants = given.variants(Some(stored.part));
        Ok((given, variants.iter().copied().find(has_form).unwrap_or(variants[0])))
    };
    let (given, variant) = with_variant(&stored.settings)?;
    let size = given.part(variant).map_or(given.size(), |part| part.size());
    match stored.size_with_extra_pairs.and_then(|whole| whole.checked_sub(size)) {
        Some(extra @ 1..) => with_variant(&stored.settings.with_extra_pairs(extra)),
        _ => Ok((given, variant)),
    }
}

/// Solves the puzzle of a `stored` answer. Returns `None` if that answer is confirmed.
fn solve_again(
    args: &Args,
    stored: &Stored,
    monitor: &Monitor,
) -> Result<Option<Mismatch>, Failure> {
    let (given, variant) = read(args, stored)?;
    let monitor = args.limit(&args.flags.with_time_limit(*monitor));
    let answer = match given.part(variant) {
        Ok(puzzle) => puzzle.solve(&args.method(), &monitor)?.answer,
        Err(error) => Answer::from(error),
    };
    let status = match answer.distance() {
        Ok(steps) if steps == stored.steps => return Ok(None),
        Ok(_) => Status::No,
        Err(cause) => cause.into(),
    };
    let steps = stored.steps.map_or_else(|| "no plan".to_owned(), |steps| steps.to_string());
    let file = escape(&stored.file.to_string_lossy());
    let message = format!("{file}, {variant}: stored {steps}, but found {answer}");
    Ok(Some(Mismatch { status, message }))
}
