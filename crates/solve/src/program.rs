//! The command of a user's heuristic. It is split as a shell would, but no shell is started.

use std::str::FromStr;

/// A command, as it was given and split into words.
#[derive(Clone, Debug)]
pub struct Program {
    pub command: String,
    pub name: String,
    pub arguments: Vec<String>,
}

impl FromStr for Program {
    type Err = &'static str;

    fn from_str(command: &str) -> Result<Self, Self::Err> {
        // On Windows a backslash is part of a path, and escapes nothing.
        let escaped = if cfg!(windows) { &command.replace('\\', "/") } else { command };
        let mut words = shlex::split(escaped).ok_or("a quote is not closed")?.into_iter();
        let name = words.next().ok_or("the command is empty")?;
        Ok(Self { command: command.to_owned(), name, arguments: words.collect() })
    }
}
