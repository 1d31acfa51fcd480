//! The windows near the playhead, and which one to ask for next.

use std::sync::Arc;

use fabricscope_model::{Area, Cycle, Detail, Window, WindowRequest};

const WINDOWS_KEPT: usize = 12;
/// The longest window. Longer ones would make every frame search more.
const MAX_CYCLES: usize = 512;
/// PEs times cycles in a window, which the worker should replay within a few frames.
const WAVELET_BUDGET: usize = 16_384;
const CLOSE_UP_BUDGET: usize = 2_048;
const SHADE_BUDGET: usize = 400_000;
/// A fabric this small is fetched whole, so that panning never waits.
const SMALL_FABRIC: usize = 144;

/// What a view must have to draw a cycle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Need {
    pub cycle: Cycle,
    pub area: Area,
    pub detail: Detail,
}

#[derive(Clone, Debug, Default)]
pub struct Feed {
    /// The newest last.
    windows: Vec<Arc<Window>>,
}

impl Feed {
    pub fn add(&mut self, window: Window) {
        if self.windows.len() == WINDOWS_KEPT {
            self.windows.remove(0);
        }
        self.windows.push(Arc::new(window));
    }

    pub fn find(&self, need: Need) -> Option<&Arc<Window>> {
        self.at(need).find(|window| window.covers.area.covers(need.area))
    }

    /// A window that meets the need, or failing that one with less detail or a part of its area.
    pub fn best(&self, need: Need) -> Option<&Arc<Window>> {
        let detail = if need.detail == Detail::CloseUp { Detail::Wavelets } else { need.detail };
        let less = Need { detail, ..need };
        let coarse = || match need.detail {
            Detail::Shades => self.find(Need { detail: Detail::Overview, ..need }),
            Detail::Overview => self.at(Need { detail: Detail::Shades, ..need }).next(),
            _ => None,
        };
        self.find(need).or_else(|| self.find(less)).or_else(coarse).or_else(|| self.at(less).next())
    }

    /// The request for the first need that is not met, or else for what playing will need next.
    pub fn next_request(&self, needs: &[Need], fabric: Area, last: Cycle) -> Option<WindowRequest> {
        let after = |need: &Need| Some(Need { cycle: self.find(*need)?.covers.to, ..*need });
        (needs.iter().copied().chain(needs.iter().filter_map(after)))
            .find(|&need| need.cycle <= last && need.area.count() > 0 && self.find(need).is_none())
            .map(|need| self.request(need, fabric, last))
    }

    fn at(&self, need: Need) -> impl Iterator<Item = &Arc<Window>> {
        self.windows.iter().rev().filter(move |window| {
            let covers = window.covers;
            let has_more = (covers.detail, need.detail) == (Detail::CloseUp, Detail::Wavelets);
            (covers.detail == need.detail || has_more)
                && (covers.from..covers.to).contains(&need.cycle)
        })
    }

    fn request(
        &self,
        Need { cycle, area, detail }: Need,
        fabric: Area,
        last: Cycle,
    ) -> WindowRequest {
        let whole = fabric.count() <= SMALL_FABRIC && detail != Detail::CloseUp;
        let area = if whole { fabric } else { widened(area, detail).intersection(fabric) };
        let budget = match detail {
            Detail::Shades | Detail::Overview => SHADE_BUDGET,
            Detail::Wavelets => WAVELET_BUDGET,
            Detail::CloseUp => CLOSE_UP_BUDGET,
        };
        let length = (budget / area.count()).clamp(1, MAX_CYCLES) as u32;
        // Starting on a multiple of the length serves stepping back too, unless the engine has
        // already cut such a window short.
        let aligned = cycle - cycle.0 % length;
        let cut_short = self.find(Need { cycle: aligned, area, detail }).is_some();
        let from = if cut_short { cycle } else { aligned };
        WindowRequest { from, to: (from + length).min(last + 1), area, detail }
    }
}

/// With a margin, into which the reader can pan without waiting.
fn widened(area: Area, detail: Detail) -> Area {
    area.grown(area.width.max(area.height) / if detail.has_wavelets() { 4 } else { 8 })
}

#[cfg(test)]
mod tests {
    use super::*;

    const FABRIC: Area = Area { x: 0, y: 0, width: 100, height: 100 };
    const VIEW: Area = Area { x: 10, y: 10, width: 8, height: 8 };

    fn need(cycle: u32, area: Area) -> Need {
        Need { cycle: Cycle(cycle), area, detail: Detail::Wavelets }
    }

    /// Answers requests with windows of at most `longest` cycles, and counts them.
    fn serve(feed: &mut Feed, needs: &[Need], longest: u32) -> usize {
        let mut count = 0;
        while let Some(request) = feed.next_request(needs, FABRIC, Cycle(1000)) {
            let covers = WindowRequest { to: request.to.min(request.from + longest), ..request };
            feed.add(Window::empty(covers));
            count += 1;
            assert!(count < 20, "the feed never stops asking");
        }
        count
    }

    #[test]
    fn one_window_serves_small_moves_and_the_next_is_fetched_ahead() {
        let mut feed = Feed::default();
        assert_eq!(serve(&mut feed, &[need(300, VIEW)], u32::MAX), 2);
        let selected = Area { x: 12, y: 12, width: 1, height: 1 };
        let nearby = [need(299, Area { x: 11, ..VIEW }), need(299, selected)];
        assert_eq!(serve(&mut feed, &nearby, u32::MAX), 0);
    }

    #[test]
    fn windows_that_end_early_still_come_to_the_cycle() {
        let mut feed = Feed::default();
        let needs = [need(300, VIEW), need(300, Area { x: 90, y: 90, width: 1, height: 1 })];
        serve(&mut feed, &needs, 1);
        assert!(needs.iter().all(|&need| feed.find(need).is_some()));
    }

    #[test]
    fn a_close_up_also_serves_for_wavelets() {
        let mut feed = Feed::default();
        serve(&mut feed, &[Need { detail: Detail::CloseUp, ..need(1000, VIEW) }], u32::MAX);
        assert_eq!(serve(&mut feed, &[need(1000, VIEW)], u32::MAX), 0);
    }

    #[test]
    fn nothing_is_asked_beyond_the_last_cycle() {
        let mut feed = Feed::default();
        assert_eq!(serve(&mut feed, &[need(1000, VIEW)], u32::MAX), 1);
        assert_eq!(feed.find(need(1000, VIEW)).unwrap().covers.to, Cycle(1001));
    }
}
