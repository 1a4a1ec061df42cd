//! Reads the lines of a planner's plan, like `(carry-chip e1 f1 f2 s1 s2)`. `;` begins a comment.

use crate::verify::list::sections::Section;
use crate::{Advice, ReadError};

/// The actions with which a plan for either puzzle can begin.
const FIRST_ACTIONS: [&str; 5] = ["depart", "check-alone", "check-shielded", "collect", "pass"];

/// The words between the brackets of `line`, in lower case. Some planners put a time before them.
fn words(line: &str) -> Option<Vec<String>> {
    let (inside, _) = line.split_once('(')?.1.split_once(')')?;
    Some(inside.split_whitespace().map(str::to_lowercase).collect())
}

/// Whether a list that begins with this `line` is a planner's.
pub(crate) fn begins_plan(line: &str) -> bool {
    let is_action = |words: Vec<String>| words.len() > 2 && FIRST_ACTIONS.contains(&&*words[0]);
    line.trim_start().starts_with(';') || words(line).is_some_and(is_action)
}

/// The words of the next action of `section`.
pub(crate) fn next_action(section: &mut Section) -> Result<Option<Vec<String>>, ReadError> {
    while section.advance()? {
        let text = section.content().split(';').next().unwrap_or_default();
        if !text.trim().is_empty() {
            return words(text).map(Some).ok_or_else(|| inapplicable(section));
        }
    }
    Ok(None)
}

/// The error that the current action of `section` is unknown, or that its precondition is false.
pub(crate) fn inapplicable(section: &Section) -> ReadError {
    ReadError::syntax("this action cannot be taken here, in this puzzle's PDDL")
        .with_advice("if the plan is for the other part, choose that", [Advice::Part(None)])
        .found_on(section.line())
}
