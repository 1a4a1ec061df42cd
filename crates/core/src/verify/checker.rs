//! Goes through a list once, and judges each plan in it against the variant that it is labelled as.

use std::ops::ControlFlow;

use rtg_search::Monitor;
use serde::de::DeserializeOwned;

use super::list::{self, pddl};
use super::replay::facility::Replay;
use super::report::{Report, Verdict, Waste};
use super::{follow, replay};
use crate::facility::model::facility::Facility;
use crate::text::name_lookup::NameLookup;
use crate::text::notes::Notes;
use crate::text::position::convention::ListFormat;
use crate::text::source::Source;
use crate::vault::model::flood_fill::Flooder;
use crate::vault::model::vault::Vault;
use crate::verify::list::json::{self, Entries};
use crate::verify::list::moves::JsonMove;
use crate::verify::list::sections::{Label, Section};
use crate::verify::list::stated_length::StatedLength;
use crate::verify::list::vault::list::{JsonLeg, Path, Plan};
use crate::verify::list::vault::plan::KeyOrders;
use crate::{Advice, NoSuchPart, Puzzle, ReadError, ReadErrorKind, Variant};

const READ_AS_PDDL: &str = "a planner's plan";

/// The puzzles that plans are checked against, and the reports so far. A `variant` in its methods
/// is an index into `variants` and `puzzles`.
pub(super) struct ListChecker<'a, 'c> {
    /// A plan without a label is for the first of these.
    variants: &'c [Variant],
    /// The puzzle of each variant.
    puzzles: Vec<Result<&'a Puzzle, NoSuchPart>>,
    formats: &'c [ListFormat],
    monitor: &'c Monitor<'c>,
    on_waste: &'c mut dyn FnMut(Variant, Waste<'a>),
    reports: Vec<Report<'a>>,
    /// The notes since the last report.
    notes: Notes,
}

/// What decides the result if a list turns out to hold no plan.
#[derive(Default)]
struct IfNoPlan {
    /// The first variant with a heading like `# Part 1: 0`. That is all that `solve` writes for a
    /// plan without moves.
    announced: Option<usize>,
    /// The error for the first section that had lines, but no move.
    no_move: Option<ReadError>,
    /// Whether there are lines under the heading of a variant that is not being checked.
    has_other_lines: bool,
}

impl<'a, 'c> ListChecker<'a, 'c> {
    pub fn new(
        variants: &'c [Variant],
        puzzles: Vec<Result<&'a Puzzle, NoSuchPart>>,
        formats: &'c [ListFormat],
        monitor: &'c Monitor<'c>,
        on_waste: &'c mut dyn FnMut(Variant, Waste<'a>),
    ) -> Self {
        Self {
            variants,
            puzzles,
            formats,
            monitor,
            on_waste,
            reports: Vec::new(),
            notes: Notes::default(),
        }
    }

    /// Returns at least one report, in the order of the list.
    pub fn check(mut self, list: impl std::io::Read) -> Result<Vec<Report<'a>>, ReadError> {
        let pairs = self.puzzles.iter().filter_map(|puzzle| match puzzle {
            Ok(Puzzle::Facility(facility)) => Some(facility.pairs() as usize),
            _ => None,
        });
        let pairs = pairs.max();
        let source = Source::open(list, pairs.unwrap_or(0), &mut self.notes)?;
        match (source.is_json, pairs) {
            (false, _) => self.check_text(Section::new(source, self.variants))?,
            (true, Some(_)) => self.check_json(source, Self::check_json_moves)?,
            (true, None) => self.check_json(source, Self::check_json_legs)?,
        }
        if let Some(last) = self.reports.last_mut() {
            last.notes.extend(self.notes.finish());
        }
        Ok(self.reports)
    }

    fn check_text(&mut self, mut section: Section) -> Result<(), ReadError> {
        let mut if_no_plan = IfNoPlan::default();
        loop {
            match (section.has_line()?, section.variant()) {
                (true, Some(variant)) => match self.check_section(variant, &mut section) {
                    Err(error) if error.kind() == ReadErrorKind::Empty => {
                        _ = if_no_plan.no_move.get_or_insert(error)
                    }
                    checked => checked?,
                },
                (true, None) => if_no_plan.has_other_lines = true,
                (false, _) => {}
            }
            if section.has_commented_heading() {
                if_no_plan.announced = if_no_plan.announced.or(section.variant());
            }
            // A list without headings ends at its first illegal move, however long it goes on.
            let has_ended = !section.has_heading()
                && self.reports.iter().any(|report| report.verdict == Verdict::Illegal);
            if has_ended || self.is_done() || !section.next_section()? {
                break;
            }
        }
        match if_no_plan {
            _ if !self.reports.is_empty() => Ok(()),
            IfNoPlan { announced: Some(variant), .. } => self.check_empty_plan(variant),
            IfNoPlan { has_other_lines: true, .. } => Err(self.only_other_plans()),
            IfNoPlan { no_move: Some(error), .. } => Err(error),
            _ => section.only_comments().map_or_else(|| self.check_empty_plan(0), Err),
        }
    }

    fn check_section(&mut self, variant: usize, section: &mut Section) -> Result<(), ReadError> {
        let first_line = section.line().number;
        let checked = match self.puzzles[variant] {
            Ok(Puzzle::Facility(facility)) => self.check_facility_text(variant, facility, section),
            Ok(Puzzle::Vault(vault)) => self.check_vault_text(variant, vault, section),
            Err(error) => self.add(variant, Report::illegal_from_the_start(error)),
        };
        checked.map_err(|error| match error.place() {
            Some(_) => error,
            None => error.near(first_line, 1),
        })
    }

    fn check_facility_text(
        &mut self,
        variant: usize,
        facility: &'a Facility,
        section: &mut Section,
    ) -> Result<(), ReadError> {
        if pddl::action::begins_plan(section.content()) {
            let report = self.judge_moves(variant, facility, |replay, _, _| {
                follow::list::read_pddl(section, replay).map(|()| READ_AS_PDDL.to_owned())
            })?;
            return self.add(variant, report);
        }
        let formats = self.formats;
        let report = self.judge_moves(variant, facility, |replay, lookup, notes| {
            follow::list::read(section, formats, replay, lookup, notes)
        })?;
        // A path may count its steps as it goes, in lines like `Steps: 3`.
        let length = section.only_length().inspect_err(|_| {
            self.notes.add("the list states several lengths, so none was checked")
        });
        check_length(&report, length.unwrap_or_default())?;
        self.add(variant, report)
    }

    fn check_vault_text(
        &mut self,
        variant: usize,
        vault: &Vault,
        section: &mut Section,
    ) -> Result<(), ReadError> {
        let plans = Flooder::run(vault.grid(), self.monitor, |flooder| {
            if pddl::action::begins_plan(section.content()) {
                let path = Path::Keys(pddl::vault::read_plan(section, flooder)?);
                return Ok(vec![Plan { path, part: None, read_as: READ_AS_PDDL }]);
            }
            list::vault::list::read(section, vault, &mut self.notes)
        });
        match plans {
            Ok(plans) => {
                plans?.into_iter().try_for_each(|plan| self.check_vault_plan(variant, plan))
            }
            Err(cause) => self.add(variant, Report::unknown(cause)),
        }
    }

    /// Has `check_plan` judge each plan in the JSON that is for one of the variants.
    fn check_json<Entry: DeserializeOwned>(
        &mut self,
        source: Source,
        check_plan: fn(&mut Self, usize, Entries<Entry>) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        let mut has_other_plan = false;
        let mut closing_notes = Notes::default();
        json::read_plans(source, &mut closing_notes, |label, entries| {
            match label.find(self.variants) {
                Some(variant) => check_plan(self, variant, entries)?,
                None => has_other_plan = true,
            }
            Ok(if self.is_done() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        self.notes.append(closing_notes);
        match (self.reports.is_empty(), has_other_plan) {
            (false, _) => Ok(()),
            (true, true) => Err(self.only_other_plans()),
            (true, false) => Err(ReadError::new(ReadErrorKind::Empty, "the JSON has no `plan`")
                .with_advice("have the plan written too,", [Advice::Plan])),
        }
    }

    fn check_json_moves(
        &mut self,
        variant: usize,
        entries: Entries<JsonMove>,
    ) -> Result<(), ReadError> {
        let Ok(Puzzle::Facility(facility)) = self.puzzles[variant] else {
            return self.check_empty_plan(variant);
        };
        let report = self.judge_moves(variant, facility, |replay, lookup, _| {
            follow::list::read_json(entries, replay, lookup)
        })?;
        self.add(variant, report)
    }

    fn check_json_legs(
        &mut self,
        variant: usize,
        entries: Entries<JsonLeg>,
    ) -> Result<(), ReadError> {
        let Ok(Puzzle::Vault(vault)) = self.puzzles[variant] else {
            return self.check_empty_plan(variant);
        };
        self.check_vault_plan(variant, list::vault::list::read_json(entries, vault)?)
    }

    fn check_empty_plan(&mut self, variant: usize) -> Result<(), ReadError> {
        const READ_AS: &str = "a plan without moves";
        let report = match self.puzzles[variant] {
            Ok(Puzzle::Facility(facility)) => {
                self.judge_moves(variant, facility, |_, _, _| Ok(READ_AS.to_owned()))?
            }
            Ok(Puzzle::Vault(_)) => {
                let path = Path::Keys(KeyOrders { orders: Vec::new(), steps: None });
                return self.check_vault_plan(variant, Plan { path, part: None, read_as: READ_AS });
            }
            Err(error) => Report::illegal_from_the_start(error),
        };
        self.add(variant, report)
    }

    /// The report on the moves that `feed` plays in `facility`.
    fn judge_moves(
        &mut self,
        variant: usize,
        facility: &'a Facility,
        feed: impl FnOnce(&mut Replay<'a, '_>, &NameLookup, &mut Notes) -> Result<String, ReadError>,
    ) -> Result<Report<'a>, ReadError> {
        let lookup = match NameLookup::within(facility, self.monitor) {
            Ok(lookup) => lookup,
            Err(cause) => return Ok(Report::unknown(cause)),
        };
        let mut on_waste = |waste| (self.on_waste)(self.variants[variant], waste);
        replay::facility::replay(facility, self.monitor, &mut on_waste, |replay| {
            feed(replay, &lookup, &mut self.notes)
        })
    }

    /// Judges a `plan` that stands under the heading of that `variant`. If the plan's own line
    /// names a part, that counts instead.
    fn check_vault_plan(&mut self, variant: usize, plan: Plan) -> Result<(), ReadError> {
        let Plan { path, part, read_as } = plan;
        let variant = match part {
            Some(_) => Label { part, form: None }.find(self.variants),
            None => Some(variant),
        };
        let Some(variant) = variant else { return Ok(()) };
        let Ok(Puzzle::Vault(vault)) = self.puzzles[variant] else {
            return self.check_empty_plan(variant);
        };
        let replay = |flooder: &_| match &path {
            Path::Keys(orders) => {
                replay::vault::replay(vault, orders, flooder, self.monitor, &mut self.notes)
            }
            Path::Steps(steps, _) => {
                replay::vault_steps::replay(vault, steps, flooder, self.monitor)
            }
        };
        let report =
            Flooder::run(vault.grid(), self.monitor, replay).unwrap_or_else(Report::unknown);
        if let Path::Steps(_, length) = path {
            check_length(&report, length)?;
        }
        self.add(variant, Report { read_as: read_as.to_owned(), ..report })
    }

    fn add(&mut self, variant: usize, report: Report<'a>) -> Result<(), ReadError> {
        let variant = self.variants[variant];
        if self.reports.iter().any(|earlier| earlier.variant == variant) {
            return Err(ReadError::syntax(format!("the list has a second plan under `{variant}`")));
        }
        let notes = std::mem::take(&mut self.notes).finish();
        self.reports.push(Report { variant, notes, ..report });
        Ok(())
    }

    /// Whether every variant has its report, and the last plan was not read to its end. The rest
    /// of the list then has nothing to add, and it may be endless.
    fn is_done(&self) -> bool {
        let was_cut_short =
            |report: &Report| matches!(report.verdict, Verdict::Illegal | Verdict::Unknown);
        self.reports.len() == self.variants.len() && self.reports.last().is_some_and(was_cut_short)
    }

    fn only_other_plans(&self) -> ReadError {
        let part = self.variants[0].part;
        ReadError::new(ReadErrorKind::Empty, format!("the list has no plan for part {part}"))
            .with_advice(
                "its moves are under the heading of another part; correct the heading, or choose \
                 that part",
                [Advice::Part(None)],
            )
    }
}

/// Refuses a complete plan that spells out every step, if its list states another `length`.
fn check_length(report: &Report, length: Option<StatedLength>) -> Result<(), ReadError> {
    let is_complete =
        matches!(report.verdict, Verdict::Optimal | Verdict::Suboptimal | Verdict::Legal);
    length.filter(|_| is_complete).map_or(Ok(()), |length| length.check(report.steps))
}
