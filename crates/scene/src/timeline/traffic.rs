use fabricscope_model::{Cycle, Traffic};

use crate::Point;

/// The top edge of the bars of traffic, in a unit square that spans the cycles up to `last`.
/// The busiest bucket reaches the top, which is at 0.
pub fn traffic_outline(traffic: &Traffic, last: Cycle) -> Vec<Point> {
    let most = traffic.hops.iter().copied().max().unwrap_or_default().max(1) as f64;
    let width = f64::from(traffic.cycles_per_bucket) / f64::from(last.0.max(1));
    let x = |bucket: usize| (bucket as f64 * width).min(1.0);
    let bars = traffic.hops.iter().enumerate().flat_map(|(bucket, &hops)| {
        [bucket, bucket + 1].map(|edge| Point::new(x(edge), 1.0 - hops as f64 / most))
    });
    let floor = |bucket| [Point::new(x(bucket), 1.0)];
    floor(0).into_iter().chain(bars).chain(floor(traffic.hops.len())).collect()
}
