//! The files that `--svg`, `--graph` and `--pddl` ask for. They show the first part that is solved.

use std::path::Path;

use rtg_cli::{Failure, OutputFile, Replaces, Session, check_distinct, write_folder};
use rtg_core::{Monitor, Puzzle, Variant, escape};
use rtg_render::export::dot::{DOT_MARK, dot};
use rtg_render::export::pddl::{PDDL_MARK, Pddl, PddlError};
use rtg_render::picture::{self, SVG_MARK};

use crate::args::Args;
use crate::findings::Findings;

pub struct Files<'a> {
    svg: Option<OutputFile<'a>>,
    graph: Option<OutputFile<'a>>,
}

impl<'a> Files<'a> {
    /// Makes sure that the files can be written, before any search starts.
    pub fn claim(args: &'a Args) -> Result<Self, Failure> {
        let svg = args.svg.as_deref();
        let graph = args.graph.as_deref();
        check_distinct(&[("--svg", svg), ("--graph", graph), ("--trace", args.trace.as_deref())])?;
        Ok(Self {
            svg: svg.map(|path| OutputFile::claim(path, Replaces::Marked(SVG_MARK))).transpose()?,
            graph: graph
                .map(|path| OutputFile::claim(path, Replaces::Marked(DOT_MARK)))
                .transpose()?,
        })
    }

    pub fn write(
        &self,
        findings: &Findings,
        monitor: &Monitor,
        session: &Session,
    ) -> Result<(), Failure> {
        if let (Some(file), Some(Puzzle::Vault(vault))) = (&self.graph, findings.puzzle) {
            file.write(&dot(vault, monitor)?)?;
        }
        match (self.svg.as_ref().filter(|file| session.may_finish(file)), findings.solved()) {
            (Some(file), Some((puzzle, solution))) => {
                let picture = picture::replay(puzzle, findings.variant, solution)?;
                solution.plan_cut_short().map_or(Ok(()), Err)?;
                file.write(&picture)?;
            }
            (Some(_), None) => session.note("there is no plan to draw, so no picture was written"),
            (None, _) => {}
        }
        Ok(())
    }
}

/// Writes `puzzle`, which is that `variant`, into `folder`. Returns what to tell the user.
pub fn write_pddl(
    folder: &Path,
    variant: Variant,
    puzzle: &Puzzle,
    monitor: &Monitor,
) -> Result<String, Failure> {
    let Pddl { domain, problem } = Pddl::of(puzzle, monitor).map_err(|error| match error {
        PddlError::Stopped(cause) => cause.into(),
        PddlError::TooLarge => Failure::Usage(error.to_string()),
    })?;
    let files = [("domain.pddl".to_owned(), domain), ("problem.pddl".to_owned(), problem)];
    write_folder(folder, &files, Some(PDDL_MARK))?;
    Ok(format!(
        "{variant}: wrote domain.pddl and problem.pddl in {}",
        escape(&folder.to_string_lossy())
    ))
}
