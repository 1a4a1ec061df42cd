//! A facility solver that can make each known mistake. It shares no code with the project's own
//! faulty solvers, and tries its moves in another order.

use std::collections::{HashSet, VecDeque};

const TOP: usize = 3;

/// An element's initial, if that matters, and the floors of its generator and its chip.
type Pair = (char, [usize; 2]);

/// The fewest steps for part 1, or for part 2 if it `has_extra_pairs`.
pub fn solve(text: &str, has_extra_pairs: bool, mistake: &str) -> Option<usize> {
    if has_extra_pairs && mistake == "plus-24" {
        return Some(solve(text, false, mistake)? + 24);
    }
    let mut pairs = parse(text, mistake);
    if has_extra_pairs {
        pairs.extend([(' ', [0, 0]); 2]);
    }
    if mistake == "carry-formula" {
        let floors: Vec<_> = pairs.iter().flat_map(|&(_, floors)| floors).collect();
        let below = (0..TOP).map(|floor| floors.iter().filter(|&&item| item <= floor).count());
        return Some(below.filter(|&items| items > 0).map(|items| 2 * items.max(2) - 3).sum());
    }
    search(pairs, mistake)
}

fn parse(text: &str, mistake: &str) -> Vec<Pair> {
    let text = text.replace(" an ", " a ");
    let mut named: Vec<(&str, [usize; 2])> = Vec::new();
    for (floor, line) in text.lines().enumerate() {
        for item in line.split(" a ").skip(1) {
            let name = item.split([' ', '-']).next().unwrap_or(item);
            let index = named.iter().position(|&(known, _)| known == name).unwrap_or(named.len());
            named.resize(named.len().max(index + 1), (name, [0, 0]));
            named[index].1[usize::from(item.contains("microchip"))] = floor;
        }
    }
    if mistake == "pair-dropped" && named.len() > 1 {
        named.remove(1);
    }
    let is_shared =
        |initial: &char| named.iter().filter(|(name, _)| name.starts_with(*initial)).count() > 1;
    let initial = |name: &str| {
        name.chars()
            .next()
            .filter(|initial| mistake == "first-letter" && is_shared(initial))
            .unwrap_or(' ')
    };
    named.iter().map(|&(name, floors)| (initial(name), floors)).collect()
}

fn is_safe(pairs: &[Pair], floor: usize, elevator: usize, mistake: &str) -> bool {
    let generators = || pairs.iter().filter(|(_, [generator, _])| *generator == floor);
    let chips = || pairs.iter().filter(|(_, [_, chip])| *chip == floor);
    let is_shielded = |&(initial, [generator, _]): &Pair| {
        generator == floor || (initial != ' ' && generators().any(|other| other.0 == initial))
    };
    match mistake {
        "no-frying" => true,
        "one-floor-unchecked" if floor == 1 => true,
        "arrival-only" if floor != elevator => true,
        "safety-by-counts" => generators().count() == 0 || generators().count() >= chips().count(),
        "paired-generator-harmless" if generators().all(|(_, [_, chip])| *chip == floor) => true,
        _ => generators().count() == 0 || chips().all(is_shielded),
    }
}

/// The safe positions after a ride `from` one floor `to` another, each with the size of its load.
fn rides(pairs: &[Pair], from: usize, to: usize, mistake: &str) -> Vec<(usize, Vec<Pair>)> {
    let here: Vec<_> =
        (0..2 * pairs.len()).rev().filter(|item| pairs[item / 2].1[item % 2] == from).collect();
    let mut loads = vec![Vec::new()];
    for (nth, &first) in here.iter().enumerate() {
        loads.extend(here[..nth].iter().map(|&second| vec![first, second]));
        loads.push(vec![first]);
    }
    let is_up = to > from;
    loads.retain(|load| match (mistake, &load[..]) {
        (_, []) => mistake == "empty-elevator",
        ("no-pair-rides", [a, b]) => a / 2 != b / 2,
        ("no-pair-down", [a, b]) => is_up || a / 2 != b / 2,
        ("never-two-down" | "two-up-one-down", [_, _]) => is_up,
        ("never-one-up" | "two-up-one-down", [_]) => !is_up,
        _ => true,
    });
    let after = |load: Vec<usize>| {
        let mut next = pairs.to_vec();
        for item in &load {
            next[item / 2].1[item % 2] = to;
        }
        next.sort_unstable();
        (load.len(), next)
    };
    let mut rides: Vec<_> = loads
        .into_iter()
        .map(after)
        .filter(|(_, next)| (0..=TOP).all(|floor| is_safe(next, floor, to, mistake)))
        .collect();
    let favourite = 1 + usize::from(is_up);
    if mistake == "greedy-loads" && rides.iter().any(|&(size, _)| size == favourite) {
        rides.retain(|&(size, _)| size == favourite);
    }
    rides
}

/// What the visited set holds of a position that was reached `from` one floor by going `to`
/// another.
fn key(pairs: &[Pair], from: usize, to: usize, mistake: &str) -> (usize, Vec<Pair>) {
    match mistake {
        "visited-without-elevator" => (0, pairs.to_vec()),
        "visited-old-floor" => (from, pairs.to_vec()),
        "visited-totals" => {
            let mut floors: Vec<_> = pairs
                .iter()
                .flat_map(|&(_, floors)| floors)
                .map(|floor| (' ', [floor; 2]))
                .collect();
            floors.sort_unstable();
            (to, floors)
        }
        _ => (to, pairs.to_vec()),
    }
}

fn search(mut start: Vec<Pair>, mistake: &str) -> Option<usize> {
    let score = |pairs: &[Pair]| {
        pairs.iter().flat_map(|&(_, floors)| floors).map(|floor| 1 << (4 * floor)).sum::<usize>()
    };
    start.sort_unstable();
    let mut seen = HashSet::from([key(&start, 0, 0, mistake)]);
    let mut best_scores = vec![score(&start)];
    let mut queue = VecDeque::from([(0, 0_usize, start)]);
    while let Some((steps, from, pairs)) = queue.pop_front() {
        if pairs.iter().all(|&(_, floors)| floors == [TOP; 2]) {
            return Some(steps);
        }
        best_scores.resize(steps + 2, best_scores[steps]);
        for to in [from.wrapping_sub(1), from + 1].into_iter().filter(|&to| to <= TOP) {
            for (_, next) in rides(&pairs, from, to, mistake) {
                best_scores[steps + 1] = best_scores[steps + 1].max(score(&next));
                let lags = mistake == "score-window" && score(&next) + 8192 < best_scores[steps];
                if !lags && seen.insert(key(&next, from, to, mistake)) {
                    queue.push_back((steps + 1, to, next));
                }
            }
        }
    }
    None
}
