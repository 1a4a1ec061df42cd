//! What solving gave: the answer, the work it took, the first moves, and a vault's route.

use bytesize::ByteSize;
use rtg_core::facility::Rules;
use rtg_core::vault::Vault;
use rtg_core::{Answer, Choice, Puzzle, Solution, Step, Stop, Unproven, Variant};
use thousands::Separable;

use super::line::{Line, Tone};

/// The rules of `puzzle`, unless they are the standard ones.
pub fn rules(puzzle: &Puzzle) -> Option<Line> {
    let rules = puzzle.rules().filter(|&rules| rules != Rules::STANDARD)?;
    Some(Line::plain(format_args!("Rules: {rules}")))
}

/// `Part 1: 33`, or why there is no number.
pub fn answer(variant: Variant, answer: &Answer) -> Line {
    let tone = match answer {
        Answer::Solved { .. } => Tone::Good,
        Answer::Unsolvable { .. } => Tone::Bad,
        _ => Tone::Doubtful,
    };
    Line::plain(format_args!("{variant}: ")).then(tone, answer)
}

/// The length and the gap of the best plan of a search that was stopped.
pub fn unproven(Unproven { steps, gap, .. }: &Unproven) -> Line {
    let verdict = match gap {
        0 => "That meets the bound, so none is shorter.".to_owned(),
        _ => format!("It is unproven: it may be up to {gap} too long."),
    };
    Line::plain(format_args!("  The best plan so far has {steps} steps. {verdict}"))
}

/// The method, the states and the memory of a `solution`.
pub fn statistics(solution: &Solution) -> [Line; 3] {
    let stats = solution.stats;
    let [expanded, generated, stored] =
        [stats.expanded, stats.generated, stats.stored].map(|count| count.separate_with_commas());
    [
        format!("  method: {}", solution.technique),
        format!("  states: {expanded} expanded, {generated} generated, {stored} stored"),
        format!(
            "  peak memory: {}, time: {:.1?}",
            ByteSize(stats.peak_bytes as u64),
            solution.time
        ),
    ]
    .map(Line::plain)
}

/// The `count` of optimal plans, or why there is none.
pub fn plan_count(count: &Result<String, Stop>) -> Line {
    Line::plain(match count {
        Ok(count) => format!("  Optimal plans: {count}"),
        Err(cause) => format!("  The optimal plans were not counted, since {cause}."),
    })
}

/// A table of the first moves, with the steps left after each.
pub fn choices(choices: &Result<Vec<Choice>, Stop>) -> Vec<Line> {
    let row = |Choice { step, remaining, .. }: &Choice| {
        let left = remaining.map_or_else(|| "dead end".to_owned(), |steps| steps.to_string());
        Line::plain(format_args!("  {left:>8}  {step}"))
    };
    match choices {
        Ok(choices) if choices.is_empty() => vec![Line::plain("  There is no legal move.")],
        Ok(choices) => {
            let heading = Line::new(Tone::Strong, "      left  move");
            std::iter::once(heading).chain(choices.iter().map(row)).collect()
        }
        Err(cause) => {
            vec![Line::plain(format_args!("  The moves were not listed, since {cause}."))]
        }
    }
}

/// The maze, with `*` on the floor that the `plan` walks over.
pub fn maze_with_route(vault: &Vault, plan: &[Step]) -> impl Iterator<Item = Line> + use<> {
    let mut rows: Vec<_> = vault.rows().into_iter().map(String::into_bytes).collect();
    for step in plan {
        let Step::Leg(leg) = step else { continue };
        for (row, column) in leg.cells() {
            if rows[row][column] == b'.' {
                rows[row][column] = b'*';
            }
        }
    }
    rows.into_iter().map(|row| {
        let runs = row.chunk_by(|&a, &b| tone_of(a) == tone_of(b));
        runs.fold(Line::default(), |line, run| {
            line.then(tone_of(run[0]), String::from_utf8_lossy(run))
        })
    })
}

fn tone_of(cell: u8) -> Tone {
    match cell {
        b'*' => Tone::Accent,
        b'@' => Tone::Good,
        b'a'..=b'z' => Tone::Doubtful,
        b'A'..=b'Z' => Tone::Bad,
        _ => Tone::Faint,
    }
}
