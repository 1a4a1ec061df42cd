//! The browser page's way into the libraries: one function, from a request in JSON to a reply.
//!
//! Every rule, verdict and sentence about a puzzle is made on this side, and the view in `page/`
//! only draws them. No state is kept between requests, so the page can end a worker at any moment
//! and start another. Hidden answers are kept back here too, so they never reach the view.
//!
//! A test generates `page/src/protocol.ts` from the types here.

mod charts;
mod check;
mod compare;
mod explain;
mod game;
mod log;
mod play;
mod prose;
mod refusal;
mod remedy;
mod share;
mod source;
#[cfg(test)]
mod tests;
mod watch;

use rtg_core::{Monitor, Progress};
use serde::{Deserialize, Serialize};
use thousands::Separable;
use ts_rs::TS;

use self::game::Action;
pub use self::log::OpenFile;
use self::play::Attempt;
use self::prose::Prose;
use self::refusal::Refusal;
use self::source::Source;

/// The memory limit of a search. Mobile browsers end a tab that uses much more than this.
const MEMORY_LIMIT: usize = 512 << 20;

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
struct Question {
    request: Request,
    hides_answers: bool,
}

/// `Decode` and `Log` are about the file that comes with them.
#[derive(Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Request {
    Decode,
    Read { source: Source },
    Solve { source: Source },
    Plans { source: Source },
    Play { source: Source, moves: Vec<Attempt>, with_plan: bool },
    Share { source: Source, played: Vec<Action> },
    Check { source: Source, list: String, formats: Vec<String> },
    Log { source: Source, answer: String, formats: Vec<String> },
    Explain { source: Source, number: String },
    Interview { source: Source, replies: Vec<String> },
    Count { source: Source },
    Compare { source: Source },
    Watch { source: Source },
}

/// The reply to the request of the same name.
#[derive(Serialize, TS)]
#[serde(tag = "type", content = "value", rename_all = "camelCase")]
enum Reply {
    Decode(String),
    Read(source::Overview),
    Solve(source::Outcome),
    Plans(Option<String>),
    Play(play::Playthrough),
    Share(share::Shared),
    Check(check::Checked),
    Log(check::Checked),
    Explain(Prose),
    Interview(explain::Turn),
    Count(charts::Counted),
    Compare(compare::Compared),
    Watch(watch::Searches),
}

/// Answers a `question` with `{"Ok": …}` or `{"Err": …}`. Long work reports its `progress`.
pub fn respond(question: &str, file: OpenFile, progress: &(dyn Fn(&str) + Sync)) -> String {
    let observer = |Progress { expanded, .. }| {
        progress(&format!("{} states so far", expanded.separate_with_commas()))
    };
    let monitor = &Monitor::unlimited().with_memory_limit(MEMORY_LIMIT).with_observer(&observer);
    let question = serde_json::from_str(question)
        .map_err(|_| Refusal::new("a setting or a move is out of range"));
    // The replies are plain data, which always serialises.
    let reply = question.and_then(|question| reply(question, file, monitor));
    serde_json::to_string(&reply).unwrap_or_default()
}

fn reply(question: Question, file: OpenFile, monitor: &Monitor) -> Result<Reply, Refusal> {
    let Question { request, hides_answers } = question;
    Ok(match request {
        Request::Decode => Reply::Decode(source::decode(file())?),
        Request::Read { source } => Reply::Read(source.overview()?),
        Request::Play { source, moves, with_plan } => {
            Reply::Play(play::play(&source, &moves, with_plan && !hides_answers, monitor)?)
        }
        Request::Share { source, played } => Reply::Share(share::share(&source, played)?),
        Request::Check { source, list, formats } => {
            Reply::Check(check::check(&source, &list, &formats, hides_answers, monitor)?)
        }
        Request::Log { source, answer, formats } => {
            Reply::Log(log::check(&source, file, &answer, &formats, hides_answers, monitor)?)
        }
        Request::Solve { .. } if hides_answers => Reply::Solve(source::Outcome::hidden()),
        // Every request below this line tells the answer, or a figure that it follows from.
        _ if hides_answers => return Err(Refusal::spoiler()),
        Request::Solve { source } => Reply::Solve(source.answer(monitor)?),
        Request::Plans { source } => Reply::Plans(charts::plans(&source, monitor)?),
        Request::Explain { source, number } => {
            Reply::Explain(explain::explain(&source, &number, monitor)?)
        }
        Request::Interview { source, replies } => {
            Reply::Interview(explain::interview(&source, &replies)?)
        }
        Request::Count { source } => Reply::Count(charts::count(&source, monitor)?),
        Request::Compare { source } => Reply::Compare(compare::compare(&source, monitor)?),
        Request::Watch { source } => Reply::Watch(watch::watch(&source, monitor)?),
    })
}

/// The WebAssembly module's export and its imports.
#[cfg(target_arch = "wasm32")]
mod wasm {
    use std::io::{self, BufReader, Read};

    use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

    /// A browser reads a file quickly only in large pieces.
    const PIECE_BYTES: usize = 1 << 20;

    // The page's worker defines these functions.
    #[wasm_bindgen]
    extern "C" {
        #[wasm_bindgen(js_name = reportProgress)]
        fn report_progress(text: &str);

        #[wasm_bindgen(js_name = readFile, catch)]
        fn read_file(offset: f64, buffer: &mut [u8]) -> Result<usize, JsValue>;
    }

    #[derive(Default)]
    struct File {
        offset: u64,
    }

    impl Read for File {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let length = read_file(self.offset as f64, buffer)
                .map_err(|_| io::Error::other("the file may have changed; open it again"))?;
            self.offset += length as u64;
            Ok(length)
        }
    }

    /// See [`crate::respond`].
    #[wasm_bindgen]
    pub fn respond(question: &str) -> String {
        let open = || Box::new(BufReader::with_capacity(PIECE_BYTES, File::default())) as _;
        crate::respond(question, &open, &report_progress)
    }
}
