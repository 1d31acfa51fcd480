//! A line chart, as SVG.

use fabricscope_lesson::with_commas;
use fabricscope_scene::{Ink, Rgb, Theme};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

const SIZE: (u32, u32) = (500, 170);
/// Pixels between the ends of two lines' names.
const NAME_PITCH: i32 = 13;

pub struct Series {
    pub name: String,
    pub rgb: Rgb,
    pub points: Vec<(u32, u32)>,
    /// The point of the run on the screen, which gets a ring if it lies on the chart.
    pub current: Option<(u32, u32)>,
}

/// `values` are those of `variable` at which points may lie. Plotters escapes every name.
pub fn svg(series: &[Series], variable: &str, values: &[u32], theme: Theme) -> Option<String> {
    let right = *values.last()?;
    let highest = series.iter().flat_map(|it| &it.points).map(|&(_, cycles)| cycles).max()?;
    let top = highest.saturating_add(highest / 12 + 1);
    let color = |Rgb([red, green, blue])| RGBColor(red, green, blue);
    let font = |ink| ("sans-serif", 15).into_font().color(&color(theme.rgb(ink)));
    let rule = color(theme.rgb(Ink::QuietEdge));

    let mut svg = String::new();
    {
        let sheet = SVGBackend::with_string(&mut svg, SIZE).into_drawing_area();
        let mut chart = ChartBuilder::on(&sheet)
            .margin_top(6)
            .margin_right(80)
            .x_label_area_size(20)
            .y_label_area_size(48)
            .build_cartesian_2d(0..right, 0..top)
            .ok()?;
        // Asked for no light lines at all, plotters never returns.
        (chart.configure_mesh().disable_x_mesh().max_light_lines(1))
            .light_line_style(TRANSPARENT)
            .bold_line_style(rule)
            .axis_style(rule)
            .set_all_tick_mark_size(3)
            .label_style(font(Ink::FaintText))
            .x_labels(13)
            .y_labels(6)
            .x_label_formatter(&|value| match value {
                0 => variable.to_owned(),
                _ => value.to_string(),
            })
            .y_label_formatter(&|&cycles| with_commas(cycles.into()))
            .draw()
            .ok()?;

        let mut names: Vec<i32> = Vec::new();
        for Series { name, rgb, points, current } in series {
            let color = color(*rgb);
            chart.draw_series(LineSeries::new(points.clone(), color.stroke_width(2))).ok()?;
            let dots = points.iter().map(|&point| Circle::new(point, 3, color.filled()));
            let on_chart = current.filter(|&(value, cycles)| value <= right && cycles <= top);
            let ring = on_chart.map(|point| Circle::new(point, 7, color.stroke_width(2)));
            chart.draw_series(dots.chain(ring)).ok()?;

            let Some(end) = points.last() else { continue };
            let (x, mut y) = chart.backend_coord(end);
            while names.iter().any(|other| (other - y).abs() < NAME_PITCH) {
                y -= 1;
            }
            names.push(y);
            let style = font(Ink::Text).pos(Pos::new(HPos::Left, VPos::Center));
            sheet.draw_text(name, &style, (x + 11, y)).ok()?;
        }
        sheet.present().ok()?;
    }
    Some(svg)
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
        let svg = svg(&[series], "<B>", &[2, 4, 8], Theme::Light).unwrap();
        assert_eq!(svg.matches("<circle").count(), 4);
        assert!(svg.contains("&lt;script&gt;") && !svg.contains("<script") && !svg.contains("<B>"));
    }
}
