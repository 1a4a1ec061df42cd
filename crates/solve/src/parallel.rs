//! Works on many files at once, and hands over the results in their order.
//!
//! The files are taken a few hundred at a time, so memory does not grow with their number.

use std::path::Path;

use rayon::prelude::*;
use rtg_cli::{Failure, Session};

const FILES_AT_A_TIME: usize = 256;

/// Does the `work` for each of the `jobs` on that many `threads`, and passes the results to `take`.
/// After an interruption no job is begun, and a note says how many were left out.
pub fn in_order<Job: Sync, Done: Send>(
    jobs: &[Job],
    threads: Option<u16>,
    session: &Session,
    work: impl Fn(&Job) -> Done + Sync,
    mut take: impl FnMut(Done) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from)).build();
    let pool = pool.map_err(|error| Failure::Usage(format!("{error}; give fewer --threads")))?;
    let begin = |job| (!session.is_interrupted()).then(|| work(job));
    let mut left_out = jobs.len();
    for chunk in jobs.chunks(FILES_AT_A_TIME) {
        let done: Vec<_> =
            pool.install(|| chunk.par_iter().with_max_len(1).filter_map(begin).collect());
        left_out -= done.len();
        session.clear_progress();
        done.into_iter().try_for_each(&mut take)?;
    }
    if left_out > 0 {
        session.note(format_args!("interrupted: {left_out} of {} files were left out", jobs.len()));
    }
    Ok(())
}

/// The `failure` of the file at `path`, with that name in its message. A usage error lacks it.
pub fn naming(path: &Path, failure: Failure) -> Failure {
    match failure {
        Failure::Usage(cause) => Failure::file("solve", path, cause),
        failure => failure,
    }
}
