//! Why a request has no answer, in words for the reader.

use std::fmt::Display;

use rtg_core::{MethodError, NoSuchPart, ReadError, Stop};
use serde::Serialize;
use ts_rs::TS;

use crate::prose::on_the_page;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Refusal {
    message: String,
    help: Option<String>,
    place: Option<Box<Place>>,
}

/// The line of a text that is at fault, in three pieces.
#[derive(Clone, Debug, Serialize, TS)]
struct Place {
    line: usize,
    column: usize,
    before: String,
    marked: String,
    after: String,
}

impl Refusal {
    pub fn new(message: impl Display) -> Self {
        Self { message: message.to_string(), help: None, place: None }
    }
}

impl From<ReadError> for Refusal {
    fn from(error: ReadError) -> Self {
        let place = error.place().map(|place| Place {
            line: place.line,
            column: place.column,
            before: place.excerpt[..place.marked.start].to_owned(),
            marked: place.excerpt[place.marked.clone()].to_owned(),
            after: place.excerpt[place.marked.end..].to_owned(),
        });
        Self {
            help: error.help(on_the_page),
            place: place.map(Box::new),
            ..Self::new(error.message())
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
