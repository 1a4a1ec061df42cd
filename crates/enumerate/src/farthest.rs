//! `--farthest`: the starts that are furthest from the goal. The text can be given to `solve`,
//! since all but the first start are comments.

use rtg_cli::{Failure, Output, SAMPLE_NOTICE, Session, Status};
use rtg_core::enumerate::{Farthest, farthest};
use rtg_core::facility::{Facility, Rules};
use serde::Serialize;

use crate::args::Args;

#[derive(Serialize)]
struct Document<'a> {
    pairs: u32,
    rules: Rules,
    #[serde(flatten)]
    farthest: &'a Farthest,
}

pub fn run(
    args: &Args,
    facility: &Facility,
    is_sample: bool,
    session: &Session,
    out: &mut Output,
) -> Result<Status, Failure> {
    let found = farthest(facility, &session.start_monitor(&args.flags))?;
    session.clear_progress();
    if is_sample {
        out.line(format_args!("# {SAMPLE_NOTICE}"))?;
    }
    let rules = facility.rules();
    if args.flags.output.json {
        out.json(&Document { pairs: facility.pairs(), rules, farthest: &found })?;
    } else if let Some(steps) = found.steps {
        let starts = found.starts.len();
        out.line(format_args!("# Most steps: {steps}. Starts that need so many: {starts}."))?;
        out.line(format_args!("rules: {rules}"))?;
        out.line(found.starts.join("\n# "))?;
    } else {
        out.line("# No start of this size can be solved under these rules.")?;
    }
    Ok(if found.steps.is_some() { Status::Answered } else { Status::No })
}
