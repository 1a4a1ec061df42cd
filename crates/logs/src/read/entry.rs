//! Reads one line of a log. A line that begins like an entry has to be a valid one, so that no
//! entry is dropped in silence.

use rtg_search::Cost;

use rtg_core::ReadError;
use rtg_core::text::english::is_one_of;
use rtg_core::text::lines::{Line, is_space};

/// The advice for a log that cannot be read.
pub(crate) const LINE_HELP: &str = "print a line `visit COST STATE` for each state, like `visit 0 E1 (1,1) (2,3)` or `visit 14 \
     b keys=ab`";
/// What a solver may print in place of a cost, if no goal can be reached.
const NO_WAY: [&str; 5] = ["none", "null", "inf", "infinity", "-1"];

/// What a line says about its state.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Claim {
    /// The state was reached at this cost.
    Reached(Cost),
    /// The cost from the state to a goal is this, or `None` for a dead end.
    Left(Option<Cost>),
}

#[derive(Clone, Copy)]
pub(crate) struct LogEntry<'a> {
    pub line: Line<'a>,
    pub claim: Claim,
    pub state: &'a str,
    pub estimate: Option<Cost>,
    /// Whether the search has fixed more than the state, such as the key that it collects last. Its
    /// estimate is then about a narrower problem, and cannot be checked.
    pub is_committed: bool,
    /// The keys that the search treats as floor, together with their doors.
    pub free: &'a str,
}

impl<'a> LogEntry<'a> {
    /// The entry on `line`, if it has one.
    pub fn of(line: Line<'a>) -> Result<Option<Self>, ReadError> {
        // The first visit may follow a prompt that has no line break.
        let (word, rest) = match first_word(line.text) {
            words @ ("visit" | "left", _) => words,
            _ => first_word(&line.text[line.text.find("visit 0 ").unwrap_or(0)..]),
        };
        let (cost, state) = first_word(rest);
        let cost = cost.trim_end_matches([':', ',']);
        let claim = match word {
            "left" if is_one_of(cost, &NO_WAY) => Ok(Claim::Left(None)),
            _ if !cost.starts_with(|c: char| c.is_ascii_digit() || c == '-') => return Ok(None),
            "left" => whole(cost).map(|cost| Claim::Left(Some(cost))),
            "visit" => whole(cost).map(Claim::Reached),
            _ => return Ok(None),
        };
        let entry = claim.and_then(|claim| {
            Self { line, claim, state, estimate: None, is_committed: false, free: "" }.with_fields()
        });
        entry.map(Some).map_err(|error| error.found_on(line))
    }

    /// Takes the fields like `h=24` off the end of the state.
    fn with_fields(mut self) -> Result<Self, ReadError> {
        while let Some((state, field)) = self.state.rsplit_once(is_space) {
            match field.split_once('=') {
                Some(("h", value)) => {
                    let estimate = value.parse::<f64>().ok().filter(|estimate| !estimate.is_nan());
                    let estimate = estimate.ok_or_else(|| no_number(field))?;
                    self.estimate = Some(estimate.ceil() as Cost);
                }
                Some(("last" | "waiting", _)) => self.is_committed = true,
                Some(("free", keys)) => self.free = keys,
                Some(("f" | "g", _)) => {}
                _ => break,
            }
            self.state = state.trim_end_matches(is_space);
        }
        match self.state {
            "" => Err(ReadError::syntax("this line ends before its state").with_help(LINE_HELP)),
            _ => Ok(self),
        }
    }

    /// Points `error` at its place, or else at the state.
    pub fn locate(&self, error: ReadError) -> ReadError {
        match (error.place(), error.span()) {
            (Some(_), _) => error,
            (None, Some(_)) => error.found_on(self.line),
            (None, None) => error.on(self.line, self.state),
        }
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_matches(is_space);
    let (word, rest) = text.split_once(is_space).unwrap_or((text, ""));
    (word, rest.trim_start_matches(is_space))
}

fn whole(text: &str) -> Result<Cost, ReadError> {
    text.strip_suffix(".0").unwrap_or(text).parse().map_err(|_| no_number(text))
}

fn no_number(text: &str) -> ReadError {
    ReadError::bad_word(text, "is no number of steps").with_help(LINE_HELP)
}
