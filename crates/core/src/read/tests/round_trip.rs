//! What is written in any format reads back, and no slip in it goes unnoticed.

use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::writers::{self, IN_PATHS, MOVES, POSITIONS, STARTS, WRAPPERS};
use crate::testing::Model;
use crate::testing::facility;
use crate::verify::{ListFormat, Verdict, verify_all};
use crate::{Monitor, Part, Puzzle, ReadError, Settings};
use rtg_naive::facility::Naive;
use rtg_naive::{seeded, vault};

/// A text with its meaningful tokens marked, and what it stands for.
#[derive(Clone, Debug)]
struct Written {
    marked: String,
    wrapper: usize,
    subject: Subject,
}

#[derive(Clone, Debug)]
enum Subject {
    Facility(Naive),
    Maze(String),
    /// The positions from the start on, and the formats that it takes to tell how they are meant.
    Path(Vec<Naive>, &'static [ListFormat]),
}

/// What a reader made of a text, and what it said about that.
#[derive(Debug, PartialEq)]
struct Outcome {
    meaning: String,
    /// The moves of a list, which tell elements apart where its `meaning` does not.
    moves: String,
    notes: Vec<String>,
}

fn describe(puzzle: &Puzzle) -> String {
    let Puzzle::Facility(facility) = puzzle else { return puzzle.to_string() };
    let start = facility.start();
    let items = start.items().map(|(_, floor)| floor - 1).collect();
    let floors = facility.floors();
    let capacity = facility.capacity();
    format!("{:?}", Naive { floors, capacity, elevator: start.elevator() - 1, items }.sorted())
}

impl Written {
    fn read(&self, marked: &str) -> Result<Outcome, ReadError> {
        let text = WRAPPERS[self.wrapper](&marked.replace(['«', '»'], ""));
        let settings = match &self.subject {
            Subject::Facility(start) => {
                Settings::default().with_floors(start.floors).with_capacity(start.capacity)
            }
            Subject::Maze(_) => Settings::default(),
            Subject::Path(path, formats) => return follow(&path[0].puzzle(), &text, formats),
        };
        let reading = crate::read(text.as_bytes(), &settings)?;
        let notes = reading.notes.iter().map(ToString::to_string).collect();
        Ok(Outcome { meaning: describe(&reading.puzzle), moves: String::new(), notes })
    }

    fn meaning(&self) -> String {
        match &self.subject {
            Subject::Facility(start) => format!("{:?}", start.sorted()),
            Subject::Maze(text) => text.clone(),
            Subject::Path(path, _) => format!("{:?}", path.iter().map(counts).collect_vec()),
        }
    }
}

/// The elevator's floor, and the sorted floors of the generators and of the microchips.
fn counts(at: &Naive) -> (u8, [Vec<u8>; 2]) {
    let floors = |kind| at.items.iter().copied().skip(kind).step_by(2).sorted().collect();
    (at.elevator, [0, 1].map(floors))
}

/// The positions that `verify` goes through, as far as the `list` is legal.
fn follow(puzzle: &Puzzle, list: &str, formats: &[ListFormat]) -> Result<Outcome, ReadError> {
    let monitor = Monitor::unlimited();
    let parts = [(Part::One.into(), Ok(puzzle.clone()))];
    let report = verify_all(&parts, list.as_bytes(), formats, &monitor, |_, _| ())?.remove(0);
    let mut position = facility(parts[0].1.as_ref().unwrap()).start();
    let mut path = Vec::new();
    for ride in report.rides.iter().map(Some).chain([None]) {
        let items = position.items().map(|(_, floor)| floor - 1).collect();
        path.push(counts(&Naive {
            floors: 4,
            capacity: 2,
            elevator: position.elevator() - 1,
            items,
        }));
        ride.into_iter().for_each(|ride| position.apply(ride).unwrap());
    }
    let end = if report.verdict == Verdict::Illegal { " and an illegal move" } else { "" };
    let meaning = format!("{path:?}{end}");
    let notes = report.notes.iter().map(ToString::to_string).chain([report.read_as]).collect();
    Ok(Outcome { meaning, moves: report.rides.iter().join("\n"), notes })
}

fn facilities() -> impl Strategy<Value = (String, Subject)> {
    let anywhere = (Naive::any(), select(&POSITIONS[..]));
    let on_the_ground = (Naive::standard(), select(&STARTS[..])).prop_map(|(mut start, writer)| {
        start.elevator = 0;
        start.items[0] = 0;
        start.items.iter_mut().for_each(|floor| *floor = (*floor).min(2));
        (start, writer)
    });
    prop_oneof![anywhere, on_the_ground]
        .prop_map(|(start, write)| (write(&start), Subject::Facility(start)))
}

fn mazes() -> impl Strategy<Value = (String, Subject)> {
    vault::Naive::corridors()
        .prop_map(|maze| (writers::maze(&maze.text()), Subject::Maze(maze.text())))
}

/// Walks of at least three legal moves.
fn walks() -> impl Strategy<Value = Vec<Naive>> {
    let walk = |(start, choices): (Naive, Vec<Index>)| {
        let mut path = vec![start];
        for choice in choices {
            let next = path.last()?.successors();
            path.push((!next.is_empty()).then(|| choice.get(&next).clone())?);
        }
        Some(path)
    };
    (Naive::standard(), prop::collection::vec(any::<Index>(), 3..9)).prop_filter_map("stuck", walk)
}

fn paths() -> impl Strategy<Value = (String, Subject)> {
    let writers = POSITIONS.map(|write| (write, &[][..])).into_iter().chain(IN_PATHS).collect_vec();
    let positions = (walks(), select(writers)).prop_map(|(path, (write, formats))| {
        (path.iter().map(write).join("\n\n"), Subject::Path(path, formats))
    });
    let moves = (walks(), select(&MOVES[..])).prop_map(|(path, write)| {
        let ride = |(from, to): (&Naive, &Naive)| {
            let load = from.items.iter().zip(&to.items).positions(|(old, new)| old != new);
            write(&(from.elevator, (to.elevator > from.elevator, load.collect())))
        };
        (path.iter().tuple_windows().map(ride).join("\n"), Subject::Path(path, &[]))
    });
    prop_oneof![3 => positions, 1 => moves]
}

fn texts() -> impl Strategy<Value = Written> {
    // A list is a program's output, which people put in a post but not in a program.
    let puzzles = (prop_oneof![4 => facilities(), 1 => mazes()], 0..WRAPPERS.len());
    prop_oneof![puzzles, (paths(), 0..2_usize)].prop_map(|((marked, subject), wrapper)| Written {
        marked,
        wrapper,
        subject,
    })
}

#[derive(Clone, Copy, Debug)]
enum Slip {
    Insert,
    Drop,
    Swap,
}

/// The text with a `slip` at one token. What is put in is another token of the same text.
fn with_slip(written: &Written, slip: Slip, [at, other]: [Index; 2]) -> String {
    let mut pieces = written.marked.split(['«', '»']).map(str::to_owned).collect_vec();
    let [at, other] = [at, other].map(|index| 2 * index.index(pieces.len() / 2) + 1);
    let gap = if matches!(written.subject, Subject::Maze(_)) { "" } else { " " };
    pieces[at] = match slip {
        Slip::Insert => format!("{}{gap}{}", pieces[other], pieces[at]),
        Slip::Drop => String::new(),
        Slip::Swap => pieces[other].clone(),
    };
    pieces.concat()
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn what_is_written_reads_back(written in texts()) {
        assert_eq!(written.read(&written.marked).unwrap().meaning, written.meaning());
    }

    #[test]
    fn a_slip_is_refused_or_noted_or_changes_the_meaning(
        written in texts(),
        slip in select(&[Slip::Insert, Slip::Drop, Slip::Swap][..]),
        places: [Index; 2],
    ) {
        let changed = with_slip(&written, slip, places);
        if changed != written.marked.replace(['«', '»'], "")
            && let Ok(outcome) = written.read(&changed)
        {
            assert_ne!(outcome, written.read(&written.marked).unwrap(), "{changed}");
        }
    }
}
