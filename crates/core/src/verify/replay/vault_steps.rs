//! Replays one robot's single steps just as they are given, so a walk into a wall is caught.

use rtg_search::Monitor;

use super::vault_grader::{LegalMoves, conclude_illegal, conclude_legal};
use crate::vault::model::flood_fill::Flooder;
use crate::vault::model::position::{Move, Position};
use crate::vault::model::vault::Vault;
use crate::verify::list::vault::plan::ListedStep;
use crate::verify::report::{BlamedMove, Report};

pub(crate) fn replay<'a>(
    vault: &Vault,
    steps: &[ListedStep],
    flooder: &Flooder,
    monitor: &Monitor,
) -> Report<'a> {
    let mut position = vault.start();
    let mut report = Report::new(0);
    for (index, listed) in steps.iter().enumerate() {
        let step = Move::new(1, listed.heading);
        if let Err(violation) = position.apply(&step) {
            report.blame(blamed(listed, index));
            report.illegal_steps.push(step);
            conclude_illegal(&position, violation.to_string(), flooder, monitor, &mut report);
            return report;
        }
        report.single_steps.push(step);
        report.steps += 1;
    }
    conclude_legal(&LegalSteps { vault, steps }, monitor, &mut report);
    report
}

/// There can be too many steps to keep each position, so one is found by walking there again.
struct LegalSteps<'a> {
    vault: &'a Vault,
    steps: &'a [ListedStep],
}

impl LegalMoves for LegalSteps<'_> {
    fn count(&self) -> usize {
        self.steps.len()
    }

    fn after(&self, moves: usize) -> (Position<'_>, u64) {
        let mut position = self.vault.start();
        for step in &self.steps[..moves] {
            _ = position.apply(&Move::new(1, step.heading));
        }
        (position, moves as u64)
    }

    fn blamed(&self, index: usize) -> BlamedMove {
        blamed(&self.steps[index], index)
    }
}

fn blamed(step: &ListedStep, index: usize) -> BlamedMove {
    let played = format!("a step {:?}", step.heading).to_lowercase();
    BlamedMove { number: index as u64 + 1, line: step.line, played: Some(played) }
}
