//! Why a request has no answer, in words for the reader.

use std::fmt::Display;

use rtg_core::{MethodError, NoSuchPart, ReadError, Stop};
use serde::Serialize;
use ts_rs::TS;

use crate::remedy::{Remedy, on_the_page};

#[derive(Clone, Debug, Serialize, TS)]
pub struct Refusal {
    message: String,
    help: Option<String>,
    place: Option<Box<Place>>,
    remedies: Vec<Remedy>,
}

/// The line of a text that is at fault, in three pieces.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Place {
    line: usize,
    column: usize,
    before: String,
    marked: String,
    after: String,
}

impl Refusal {
    pub fn new(message: impl Display) -> Self {
        Self { message: message.to_string(), help: None, place: None, remedies: Vec::new() }
    }

    /// The refusal of what cannot be shown while answers are hidden.
    pub fn spoiler() -> Self {
        Self {
            remedies: vec![Remedy::show_answers()],
            ..Self::new("this would give the answer away")
        }
    }
}

impl From<&rtg_core::Place> for Place {
    fn from(place: &rtg_core::Place) -> Self {
        Self {
            line: place.line,
            column: place.column,
            before: place.excerpt[..place.marked.start].to_owned(),
            marked: place.excerpt[place.marked.clone()].to_owned(),
            after: place.excerpt[place.marked.end..].to_owned(),
        }
    }
}

impl From<ReadError> for Refusal {
    fn from(error: ReadError) -> Self {
        Self {
            message: error.message().to_owned(),
            help: error.help(on_the_page),
            place: error.place().map(|place| Box::new(place.into())),
            remedies: error.advice().iter().copied().filter_map(Remedy::of).collect(),
        }
    }
}

impl From<Stop> for Refusal {
    fn from(cause: Stop) -> Self {
        Self::new(cause)
    }
}

impl From<NoSuchPart> for Refusal {
    fn from(error: NoSuchPart) -> Self {
        Self::new(error)
    }
}

impl From<MethodError> for Refusal {
    fn from(error: MethodError) -> Self {
        Self::new(error)
    }
}
