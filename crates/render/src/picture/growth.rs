//! A plot of expansions against size, with a line for each method, on a logarithmic scale.
//!
//! A count of cells cannot be compared with a count of keys, nor one part with another. So each
//! group of runs has a panel of its own.

use itertools::Itertools;
use rtg_core::PuzzleKind;

use super::axes::{LEFT, RIGHT, WIDTH, gridline, name_x_axis};
use super::svg::{COLOURS, Svg, colour};
use crate::report::summary::{Group, Series, Summary};

const TOP: f64 = 70.0;
const BOTTOM: f64 = 330.0;
const LEGEND_TOP: u32 = 395;
const LEGEND_ROW: u32 = 20;
const MOST_SIZES_LABELLED: usize = 16;
/// The dash patterns, which tell lines apart once the colours have run out.
const DASHES: [&str; 3] = ["none", "7 4", "2 3"];

/// The plot of a `summary`, as SVG.
pub fn growth(summary: &Summary) -> String {
    let mut panels: Vec<Vec<&Series>> = Vec::new();
    for series in &summary.0 {
        match panels.iter_mut().find(|panel| panel[0].group == series.group) {
            Some(panel) => panel.push(series),
            None => panels.push(vec![series]),
        }
    }
    let height = |panel: &Vec<_>| LEGEND_TOP + LEGEND_ROW * panel.len() as u32;
    let whole = panels.iter().map(height).sum::<u32>().max(LEGEND_TOP);
    let mut svg = Svg::new(WIDTH, whole, "States expanded, by size");
    let mut top = 0;
    for panel in &panels {
        svg.add(format_args!(r#"<g transform="translate(0 {top})">"#));
        draw_panel(&mut svg, panel[0].group, panel);
        svg.add("</g>");
        top += height(panel);
    }
    svg.finish()
}

/// Each point of a `series`: its size, the logarithm of its mean, and whether a run was stopped.
fn points(series: &Series) -> impl Iterator<Item = (u32, f64, bool)> {
    series.by_size.iter().filter_map(|(&size, totals)| {
        Some((size, totals.mean_expanded()?.max(1.0).log10(), totals.stopped > 0))
    })
}

fn draw_panel(svg: &mut Svg, Group { kind, part, states }: Group, all: &[&Series]) {
    let all_points = || all.iter().flat_map(|series| points(series));
    let sizes = all_points().map(|(size, ..)| size).sorted().dedup().collect_vec();
    let least = sizes.first().copied().map_or(0.0, f64::from);
    let most = sizes.last().copied().map_or(0.0, f64::from);
    let powers = all_points().map(|(_, height, _)| height.ceil() as u32).max().unwrap_or(0).max(1);
    let x =
        |size: u32| LEFT + (f64::from(size) - least + 0.5) / (most - least + 1.0) * (RIGHT - LEFT);
    let y = |height: f64| BOTTOM - height / f64::from(powers) * (BOTTOM - TOP);

    let unit = states.map(|states| format!(", by {states}")).unwrap_or_default();
    let caption = "Each point is a mean. It is hollow if a run stopped at a limit.";
    svg.label("soft", (20.0, 52.0), format_args!("The {kind}, part {part}{unit}. {caption}"));
    for power in 0..=powers {
        gridline(svg, y(power.into()), 10_u128.pow(power));
    }
    for &size in sizes.iter().step_by(sizes.len().div_ceil(MOST_SIZES_LABELLED).max(1)) {
        svg.label("soft middle", (x(size), BOTTOM + 20.0), size);
    }
    name_x_axis(svg, BOTTOM, if kind == PuzzleKind::Vault { "keys" } else { "pairs" });
    for (nth, series) in all.iter().enumerate() {
        let name = match &series.first.program {
            Some(program) => format!("astar with heuristic {program}"),
            None => series.first.technique.to_string(),
        };
        let points =
            points(series).map(|(size, height, is_hollow)| (x(size), y(height), is_hollow));
        draw_series(svg, nth, &name, points.collect());
    }
}

/// Draws the `nth` line with its entry in the legend. Each of the `points` is x, y, and whether
/// it is hollow.
fn draw_series(svg: &mut Svg, nth: usize, name: &str, points: Vec<(f64, f64, bool)>) {
    let colour = colour(nth);
    let dashes = DASHES[nth / COLOURS.len() % DASHES.len()];
    let row = f64::from(LEGEND_TOP + LEGEND_ROW * nth as u32);
    let corners: String = points.iter().map(|(x, y, _)| format!("L{x:.1} {y:.1}")).collect();
    svg.add(format_args!(
        r#"<path d="{}M{LEFT} {row}h30" fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}"/>"#,
        corners.replacen('L', "M", 1)
    ));
    svg.label("", (LEFT + 40.0, row + 4.0), name);
    for (x, y, is_hollow) in points {
        let fill = if is_hollow { "none" } else { colour };
        svg.add(format_args!(
            r#"<circle cx="{x:.1}" cy="{y:.1}" r="4" fill="{fill}" stroke="{colour}"/>"#
        ));
    }
}
