//! Checks the solver's own log of its search, on the puzzle that it fails on. Which numbers a bug
//! gives may depend on the order of the search, but whether a line of the log is false does not.

use std::path::Path;

use rtg_core::{Guess, Monitor, PuzzleKind};
use rtg_logs::{LogOptions, check_log, log_report};
use rtg_mistakes::{Log, Observation};
use rtg_render::report::{Line, Tone, heading};

use crate::args::Args;

const MOST_MEMORY: usize = 1 << 30;
/// The words that mark a language in a command, and its line for a facility and for a vault. The
/// last is for any other language.
const LINES: [(&str, &str, &str); 4] = [
    (
        "py python python3",
        r#"print("visit", cost, (elevator, floors))"#,
        r#"print("visit", cost, position, "keys=" + "".join(keys))"#,
    ),
    (
        "js ts node",
        r#"console.log("visit", cost, JSON.stringify([elevator, floors]))"#,
        r#"console.log("visit", cost, x, y, "keys=" + [...keys].join(""))"#,
    ),
    (
        "cargo",
        r#"println!("visit {cost} {:?}", (elevator, &pairs));"#,
        r#"println!("visit {cost} {position:?} keys={keys:?}");"#,
    ),
    ("", "visit COST E1 (1,1) (2,3)", "visit COST ROW COLUMN keys=abc"),
];

/// What the `log` of a `failure` shows.
pub fn check(failure: &Observation, log: &[u8], args: &Args) -> Option<Log> {
    let monitor =
        Monitor::unlimited().with_time_limit(args.run_limit()).with_memory_limit(MOST_MEMORY);
    let (case, part) = (failure.question.case(), failure.question.part());
    // A crash ends the log early, so the moves that it lacks show nothing.
    let answer = failure.reply.answer().filter(|_| failure.reply.crash().is_none());
    let answer = answer.map(|steps| Guess(steps.map(u64::from)));
    let options = LogOptions { answer, hides_answers: args.hide_answers, ..LogOptions::default() };
    let puzzles = [(part.into(), case.puzzle.part(part).ok()?)];
    let (lines, fields) = match check_log(&puzzles, log, &options, &monitor) {
        Ok(mut report) => {
            report.needs_answer = false;
            (log_report(&report), serde_json::to_value(&report).ok())
        }
        Err(error) => {
            let help = error.help(|_| String::new()).map(Line::paragraph);
            let excerpt = error.place().map(|place| Line::plain(&place.excerpt));
            (
                [Line::paragraph(format_args!("It cannot be checked: {error}"))]
                    .into_iter()
                    .chain(excerpt)
                    .chain(help)
                    .collect(),
                None,
            )
        }
    };
    Some(Log {
        lines: heading("Its log on that puzzle").into_iter().chain(lines).collect(),
        fields,
    })
}

/// How to make the solver print a log, in the language that its command suggests.
pub fn line_to_add(kind: PuzzleKind, args: &Args) -> Log {
    let has = |names: &str| {
        let words = args.command.iter().map(Path::new);
        let mut parts = words.flat_map(|word| [word.file_name(), word.extension()]).flatten();
        parts.any(|part| names.split(' ').any(|name| part == name))
    };
    let (_, facility, vault) = LINES.into_iter().find(|(names, ..)| has(names)).unwrap_or(LINES[3]);
    let line = if kind == PuzzleKind::Vault { vault } else { facility };
    let advice = "To be shown the state at which it goes wrong, have it print this for each state that it \
                  takes from its queue, and run `diagnose` again. If it has an estimate, end the line with \
                  `h=` and that number.";
    let lines =
        vec![Line::default(), Line::paragraph(advice), Line::plain("  ").then(Tone::Accent, line)];
    Log { lines, fields: None }
}
