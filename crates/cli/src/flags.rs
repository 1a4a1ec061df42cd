//! The flags that the programs share.

use std::path::Path;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{ArgAction, ColorChoice, value_parser};
use clap_complete::Shell;
use rtg_core::{Format, Monitor, Part, Puzzle, PuzzleKind, Settings};

use crate::{Failure, Loaded, Sample, input};

/// The flags of the programs that work on one puzzle.
#[derive(clap::Args, Debug)]
pub struct Flags {
    /// Which part of the puzzle [default: every part; for enumerate, the puzzle as it is given]
    #[arg(long, value_parser = parse_part(), help_heading = "Puzzle")]
    pub part: Option<Part>,

    /// Which puzzle the text is [default: detected]
    #[arg(long, value_name = "KIND", value_parser = by_name::<PuzzleKind>(), help_heading = "Puzzle")]
    puzzle: Option<PuzzleKind>,

    /// How the puzzle is written [default: the one format that fits]
    #[arg(long, value_name = "FORMAT", value_parser = by_name::<Format>(), help_heading = "Puzzle")]
    format: Option<Format>,

    /// A facility's number of floors, 2 to 8 [default: what the file says, else 4]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(2..=8), help_heading = "Puzzle")]
    floors: Option<u8>,

    /// How many items the elevator holds, 1 to 8 [default: what the file says, else 2]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=8), help_heading = "Puzzle")]
    capacity: Option<u8>,

    /// Add N pairs of a generator and a microchip to the first floor, up to 10 million in all
    #[arg(long, value_name = "N", help_heading = "Puzzle")]
    extra_pairs: Option<u64>,

    /// Accept a start in which a microchip would fry, as many solvers do
    #[arg(long, help_heading = "Puzzle")]
    allow_unsafe_start: bool,

    /// Stop searching after this long, like 30s or 5m
    #[arg(long, value_name = "TIME", value_parser = parse_duration, help_heading = "Limits")]
    pub time_limit: Option<Duration>,

    /// Stop before a search needs more memory than this, like 512M or 2G
    #[arg(long, value_name = "SIZE", default_value = "4G", value_parser = parse_bytes, help_heading = "Limits")]
    pub(crate) memory_limit: usize,

    #[allow(missing_docs, reason = "clap would show it in the help")]
    #[command(flatten)]
    pub output: OutputFlags,
}

/// The flags that every program takes.
#[derive(clap::Args, Debug)]
pub struct OutputFlags {
    /// Print one JSON document and nothing else
    #[arg(long, global = true, help_heading = "Output")]
    pub json: bool,

    /// Log each search to standard error; -vv also logs each of its layers (or set RUST_LOG)
    #[arg(short, long, action = ArgAction::Count, global = true, help_heading = "Output")]
    pub(crate) verbose: u8,

    /// When to use colour
    #[arg(
        long,
        value_name = "WHEN",
        default_value = "auto",
        global = true,
        help_heading = "Output"
    )]
    pub(crate) color: ColorChoice,

    /// Print a completion script for this shell
    #[arg(long, value_name = "SHELL", exclusive = true, help_heading = "Output")]
    pub(crate) completions: Option<Shell>,
}

impl Flags {
    /// Refuses the flags that only a facility has, if `puzzle` is a vault.
    pub(crate) fn check_against(&self, puzzle: &Puzzle) -> Result<(), Failure> {
        [
            ("--floors", self.floors.is_some()),
            ("--capacity", self.capacity.is_some()),
            ("--extra-pairs", self.extra_pairs.is_some()),
            ("--allow-unsafe-start", self.allow_unsafe_start),
        ]
        .into_iter()
        .try_for_each(|(flag, is_given)| only_for(PuzzleKind::Facility, flag, is_given, puzzle))
    }

    /// `monitor` with the time limit, counted from now.
    pub fn with_time_limit<'a>(&self, monitor: Monitor<'a>) -> Monitor<'a> {
        self.time_limit.map_or(monitor, |time| monitor.with_time_limit(time))
    }

    /// Reads the puzzle in `file` without showing its notes. The `stored` settings apply where no
    /// flag gives another.
    pub fn read(&self, file: &Path, stored: &Settings) -> Result<Loaded, Failure> {
        let given = self.settings();
        let settings = Settings {
            kind: given.kind.or(stored.kind),
            format: given.format.or(stored.format),
            floors: given.floors.or(stored.floors),
            capacity: given.capacity.or(stored.capacity),
            extra_pairs: self.extra_pairs.map_or(stored.extra_pairs, |_| given.extra_pairs),
            allow_unsafe_start: given.allow_unsafe_start || stored.allow_unsafe_start,
        };
        let loaded = input::load(Some(file), &settings, Sample::Refused)?;
        self.check_against(&loaded.puzzle).map(|()| loaded)
    }

    /// The settings that these flags stand for.
    pub fn settings(&self) -> Settings {
        // A number that does not fit is far past the limit, which the library then names.
        let extra_pairs = self.extra_pairs.map_or(0, |pairs| pairs.try_into().unwrap_or(u32::MAX));
        Settings::default()
            .with_kind(self.puzzle)
            .with_format(self.format)
            .with_floors(self.floors)
            .with_capacity(self.capacity)
            .with_extra_pairs(extra_pairs)
            .with_allow_unsafe_start(self.allow_unsafe_start)
    }
}

/// Refuses a `flag` for that `kind` of puzzle, if it `is_given` and `puzzle` is of the other kind.
pub fn only_for(
    kind: PuzzleKind,
    flag: &str,
    is_given: bool,
    puzzle: &Puzzle,
) -> Result<(), Failure> {
    if is_given && puzzle.kind() != kind {
        return Err(Failure::Usage(format!(
            "{flag} is for a {kind}, and this is a {}",
            puzzle.kind()
        )));
    }
    Ok(())
}

/// A flag's parser for `1` and `2`.
pub fn parse_part() -> impl TypedValueParser<Value = Part> {
    PossibleValuesParser::new(["1", "2"])
        .map(|given| if given == "1" { Part::One } else { Part::Two })
}

/// A flag's parser that takes each variant of an enum by its name.
pub fn by_name<T>() -> impl TypedValueParser<Value = T>
where
    T: strum::VariantArray + Into<&'static str> + Copy + Send + Sync,
{
    let values = || T::VARIANTS.iter().copied();
    let named = |value: T| {
        let synonym = match value.into() {
            "vault" => Some("maze"),
            "maze" => Some("vault"),
            _ => None,
        };
        PossibleValue::new(value.into()).aliases(synonym)
    };
    PossibleValuesParser::new(values().map(named)).try_map(move |given| {
        values().find(|&value| named(value).matches(&given, false)).ok_or("no such value")
    })
}

/// A flag's parser for `200ms`, `5m` and the like. A bare number is seconds.
pub fn parse_duration(text: &str) -> Result<Duration, String> {
    match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).map_err(|error| error.to_string()),
        Err(_) => humantime::parse_duration(text).map_err(|error| error.to_string()),
    }
}

fn parse_bytes(text: &str) -> Result<usize, parse_size::Error> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text)?;
    Ok(bytes.try_into().unwrap_or(usize::MAX))
}
