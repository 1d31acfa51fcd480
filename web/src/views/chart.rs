//! A line chart, as SVG.

use fabricscope_lesson::with_commas;
use fabricscope_scene::{Ink, Rgb, Theme};
use fabricscope_source::sort_by_key;
use leptos::prelude::{AnyView, ClassAttribute, IntoAny, view};
use leptos::prelude::{AriaAttributes, GlobalAttributes, InnerHtmlAttribute};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

/// Pixels between the ends of two lines' names.
const NAME_PITCH: i32 = 13;
/// The pixels that a character of a label takes, at most.
const CHARACTER: u32 = 7;

pub struct Chart<'a> {
    pub size: (u32, u32),
    pub series: Vec<Series>,
    pub variable: &'a str,
    /// Those of `variable` at which points may lie, in rising order.
    pub values: &'a [u32],
    /// The values whose runs did not finish, which get a cross on the axis.
    pub unfinished: Vec<u32>,
}

pub struct Series {
    pub name: String,
    pub rgb: Rgb,
    pub points: Vec<(u32, u64)>,
    /// The point of the run on the screen, which gets a ring if it lies on the chart.
    pub current: Option<(u32, u64)>,
}

/// By its place among a run's intervals.
pub fn interval_ink(interval: usize) -> Ink {
    match interval {
        0 => Ink::Communicating,
        1 => Ink::Computing,
        _ => Ink::Channel(interval as u8 - 1),
    }
}

impl Chart<'_> {
    pub fn view(&self, description: String, theme: Theme) -> AnyView {
        let picture = self.svg(theme).unwrap_or_default();
        view! { <div class="chart" role="img" aria-label=description inner_html=picture></div> }
            .into_any()
    }

    /// Plotters escapes every name.
    fn svg(&self, theme: Theme) -> Option<String> {
        let right = (*self.values.last()?).max(1);
        let heights = self.series.iter().flat_map(|it| &it.points).map(|&(_, height)| height);
        let highest = heights.max().or(self.unfinished.first().map(|_| 0))?;
        let top = highest + highest / 12 + 1;
        let color = |Rgb([red, green, blue])| RGBColor(red, green, blue);
        let font = |ink| ("sans-serif", 15).into_font().color(&color(theme.rgb(ink)));
        let rule = color(theme.rgb(Ink::QuietEdge));
        let room = |text: &str| 12 + CHARACTER * text.chars().count().min(16) as u32;

        let mut svg = String::new();
        {
            let sheet = SVGBackend::with_string(&mut svg, self.size).into_drawing_area();
            let mut chart = ChartBuilder::on(&sheet)
                .margin_top(6)
                .margin_right(
                    self.series.iter().map(|it| room(&it.name)).fold(room(self.variable), u32::max)
                        + 6,
                )
                .x_label_area_size(20)
                .y_label_area_size(room(&with_commas(top)))
                .build_cartesian_2d(0..right, 0..top)
                .ok()?;
            // Asked for no light lines at all, plotters never returns.
            (chart.configure_mesh().disable_x_mesh().max_light_lines(1))
                .light_line_style(TRANSPARENT)
                .bold_line_style(rule)
                .axis_style(rule)
                .set_all_tick_mark_size(3)
                .label_style(font(Ink::FaintText))
                .x_labels((self.size.0 / 40) as usize)
                .y_labels(6)
                .y_label_formatter(&|&height| with_commas(height))
                .draw()
                .ok()?;
            let stuck = color(theme.rgb(Ink::Blocked)).stroke_width(2);
            chart
                .draw_series(self.unfinished.iter().map(|&at| Cross::new((at, 0), 4, stuck)))
                .ok()?;

            let beside = |ink| font(ink).pos(Pos::new(HPos::Left, VPos::Center));
            let (x, y) = chart.backend_coord(&(right, 0));
            sheet.draw_text(self.variable, &beside(Ink::FaintText), (x + 14, y + 11)).ok()?;
            let mut names: Vec<(i32, i32, &str)> = Vec::new();
            for Series { name, rgb, points, current } in &self.series {
                let color = color(*rgb);
                chart.draw_series(LineSeries::new(points.clone(), color.stroke_width(2))).ok()?;
                let dots = points.iter().map(|&point| Circle::new(point, 3, color.filled()));
                let on_chart = current.filter(|&(value, height)| value <= right && height <= top);
                let ring = on_chart.map(|point| Circle::new(point, 7, color.stroke_width(2)));
                chart.draw_series(dots.chain(ring)).ok()?;

                let Some(end) = points.last() else { continue };
                let (x, y) = chart.backend_coord(end);
                names.push((y, x, name));
            }
            // From the lowest up, so that names which make way stay in the order of their lines.
            sort_by_key(&mut names, |it| -it.0);
            let mut floor = i32::MAX;
            for (y, x, name) in names {
                sheet.draw_text(name, &beside(Ink::Text), (x + 11, y.min(floor))).ok()?;
                floor = y.min(floor) - NAME_PITCH;
            }
            sheet.present().ok()?;
        }
        Some(svg)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_point_is_drawn_and_names_stay_text() {
        let series = Series {
            name: "<script>".into(),
            rgb: Rgb([1, 2, 3]),
            points: vec![(2, 80), (4, 90), (8, 110)],
            current: Some((4, 92)),
        };
        let (series, values) = (vec![series], &[2, 4, 8]);
        let chart =
            Chart { size: (500, 170), series, variable: "<B>", values, unfinished: Vec::new() };
        let svg = chart.svg(Theme::Light).unwrap();
        assert_eq!(svg.matches("<circle").count(), 4);
        assert!(svg.contains("&lt;script&gt;") && !svg.contains("<script") && !svg.contains("<B>"));
    }

    #[test]
    fn a_lone_run_that_did_not_finish_is_a_cross() {
        let chart = Chart {
            size: (390, 170),
            series: Vec::new(),
            variable: "N",
            values: &[0],
            unfinished: vec![0],
        };
        let svg = chart.svg(Theme::Light).unwrap().to_lowercase();
        assert_eq!(svg.matches(&Theme::Light.rgb(Ink::Blocked).to_string()).count(), 2);
    }
}
