//! The numbers on a line of output, the part that each is labelled with, and patterns that find it.

use std::ops::Range;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use rtg_core::Part;

/// What stands in the place of a number. It can also be a word such as `None`.
const VALUE: &str = r"[-\w.]+";

static TOKEN: LazyLock<Regex> = LazyLock::new(|| fixed(VALUE));
/// A number with its unit of time, or white space, or any other run of text.
static PIECE: LazyLock<Regex> =
    LazyLock::new(|| fixed(r"(\d[\w.]*(?: ?[nµum]?s\b)?)|(\s+)|[^\d\s]+"));
/// The next word or sign. The second group matches if that has a value of its own, as in `time=2`.
static NEXT_WORD: LazyLock<Regex> = LazyLock::new(|| fixed(r"^\s*([A-Za-zµ]+|\S)([ =:]+\d)?"));
/// The name of a part, such as `Part 1` or `second star`. A group matches only if it is part 1.
static PART_LABEL: LazyLock<Regex> = LazyLock::new(|| {
    let names = "part|pt|p|star|task|solution|answer|result|puzzle|problem|question";
    fixed(&format!(
        r"(?i)\b(?:(?:{names})[ _#-]*(?:(1|one)|2|two)|part[ _]?(?:(a|i)|b|ii)|(?:(first)|second) (?:{names}))\b"
    ))
});

/// What languages print for a missing result.
const NO_PLAN_WORDS: &str = "none null nil nothing undefined inf infinity nan -1";
/// A number before one of these words counts steps, whatever stands before it.
const STEP_WORDS: &str = "steps moves";
/// A number next to one of these words is a time, or a count of something else.
const MEASURE_WORDS: &str = "time took elapsed runtime duration s ms us µs ns sec secs seconds milliseconds minutes states nodes visited seen explored expanded iterations queue cache day year %";
/// A solver's "no plan yet" is often a huge number. No puzzle of ours has an answer this large.
const HUGE: u32 = 99_999;

/// A line with more numbers is a dump of data, in which no answer is looked for.
const MOST_NUMBERS_ON_A_LINE: usize = 10;

/// A number of steps, or `None` for no plan.
pub type Value = Option<u32>;

#[allow(clippy::expect_used, reason = "the patterns are fixed, and the tests use each of them")]
pub fn fixed(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a valid pattern")
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

/// The value that `text` stands for, if it is a whole number or a word for no plan.
pub fn value(text: &str) -> Option<Value> {
    let text = text.trim().trim_end_matches(['.', ',']);
    let whole = text.strip_suffix(".0").unwrap_or(text);
    if is_among(whole, NO_PLAN_WORDS) {
        return Some(None);
    }
    let is_number = !whole.is_empty() && whole.bytes().all(|digit| digit.is_ascii_digit());
    is_number.then(|| whole.parse().ok().filter(|&steps| steps < HUGE))
}

/// The `line` with each of its numbers replaced by `#`.
pub fn template(line: &str) -> String {
    let pieces = line.split(|c: char| c.is_ascii_digit()).filter(|piece| !piece.is_empty());
    pieces.collect::<Vec<_>>().join("#")
}

/// A number on a line.
pub struct Number<'a> {
    pub line: &'a str,
    pub place: Range<usize>,
    /// The name of a part and its place, if this is the first number after it.
    pub label: Option<(Part, Range<usize>)>,
}

/// The numbers on `line` that could be answers.
pub fn numbers(line: &str) -> Vec<Number<'_>> {
    if line.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).count()
        > MOST_NUMBERS_ON_A_LINE
    {
        return Vec::new();
    }
    let labels = PART_LABEL.captures_iter(line).filter_map(|groups| {
        let is_first = groups.iter().skip(1).any(|group| group.is_some());
        Some((if is_first { Part::One } else { Part::Two }, groups.get(0)?.range()))
    });
    let mut labels: Vec<_> = labels.collect();
    let mut found = Vec::new();
    for token in TOKEN.find_iter(line).filter(|token| value(token.as_str()).is_some()) {
        let number = Number { line, place: token.range(), label: None };
        if !number.is_measure() && !labels.iter().any(|(_, place)| place.contains(&token.start())) {
            let label = labels.extract_if(.., |(_, place)| place.end <= token.start()).last();
            found.push(Number { label, ..number });
        }
    }
    found
}

impl Number<'_> {
    pub fn text(&self) -> &str {
        &self.line[self.place.clone()]
    }

    fn before(&self) -> &str {
        &self.line[..self.place.start]
    }

    fn next_word(&self) -> Option<Captures<'_>> {
        NEXT_WORD.captures(&self.line[self.place.end..])
    }

    fn is_measure(&self) -> bool {
        let lead = self.before().trim_end_matches([' ', ':', '=', ')']);
        let previous = lead.rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        let next = self.next_word().filter(|next| next.get(2).is_none());
        let next = next.as_ref().map_or("", |next| &next[1]);
        !is_among(next, STEP_WORDS)
            && (next == "keys" || [previous, next].iter().any(|word| is_among(word, MEASURE_WORDS)))
    }

    /// Patterns that find it, from the most to the least particular. The later ones are for lines
    /// that also hold something that changes, such as a path.
    pub fn patterns(&self) -> Vec<String> {
        let before = self.before();
        let after = match self.next_word() {
            None => "$".to_owned(),
            Some(next) => format!(r"\s*{}", generalised(&next[1]).replace(VALUE, r"\s\d")),
        };
        let last_word = before
            .trim_end_matches(|c: char| !c.is_alphabetic())
            .trim_end_matches(char::is_alphabetic)
            .len();
        let from_label = self.label.clone().map(|(_, label)| {
            format!(
                "{}{}({VALUE})",
                regex::escape(&before[label.clone()]).replace(' ', r"\s"),
                generalised(&before[label.end..])
            )
        });
        let others = [
            format!("^{}({VALUE}){after}", generalised(before)),
            format!("^{}({VALUE})", generalised(before)),
            format!("{}({VALUE})", generalised(&before[last_word..])),
            format!("({VALUE}){after}"),
        ];
        // A part that is not written yet often prints a lone 0, after the lines of the other.
        let nonzero = (self.line.len() == self.place.len()).then(|| r"^([1-9]\d*)$".to_owned());
        from_label.into_iter().chain(others).chain(nonzero).collect()
    }
}

/// A pattern for `text` in which any number, with its unit of time, and any gap may differ. It has
/// no space and no quote, so that it can be copied into a shell.
fn generalised(text: &str) -> String {
    let piece = |piece: Captures| match (piece.get(1), piece.get(2)) {
        (Some(number), _) if number.as_str().contains(' ') => format!(r"{VALUE}\s\w+"),
        (Some(_), _) => VALUE.to_owned(),
        (_, Some(_)) => r"\s*".to_owned(),
        _ => regex::escape(&piece[0]).replace('\'', r"\x27"),
    };
    let pattern: String = PIECE.captures_iter(text).map(piece).collect();
    // Without a gap between them, two values could match the halves of one number.
    pattern.replace(&format!(r"{VALUE}\s*"), &format!(r"{VALUE}\s+"))
}
