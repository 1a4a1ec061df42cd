//! Explains why a solver is slow, from three counts: its visits, its distinct states as they are
//! written, and its distinct states up to renaming of elements.

use crate::oracle::Oracle;
use crate::report::Habit;
use crate::visited::Visited;

/// The habits that the counts show, each with what mending it would save.
pub(crate) fn habits<O: Oracle>(oracle: &O, visited: &Visited<O::State>) -> Vec<(Habit, String)> {
    let visits = visited.visits;
    let texts = visited.texts();
    let states = visited.records.len() as u64;
    let saved = |left: u64, of: u64| 100 - (100 * left).div_ceil(of);
    let mut habits = Vec::new();
    if let Some(all) = oracle.states_up_to_renaming().filter(|_| texts >= 2 * states) {
        let saving = format!(
            "The log has {texts} different states, but only {states} if states that differ just in \
             the elements' names count once; the whole puzzle has {all} of those. If your solver \
             expands them all, sorting the pairs of floors for its visited set would save {}%.",
            saved(states, texts)
        );
        habits.push((Habit::NoSymmetry, saving));
    }
    if visits > 2 * texts && visits > visited.most_visits(|state| oracle.most_moves(state)) {
        let saving = format!(
            "The log has {visits} visits to only {texts} different states. Expanding each state \
             once, with a visited set or a table of results, would save {}% of the visits.",
            saved(texts, visits)
        );
        habits.push((Habit::RepeatsStates, saving));
    }
    habits
}
