//! The yardstick of a machine's speed: the `stream` benchmark, hard-wired.
//!
//! Each of H rows carries N wavelets from a source at x = 0 to a sink at x = W-1, through
//! four-slot buffers with two-cycle hops and back-pressure. Every router is visited every cycle.
//! There are no colors, switches or programs, so this is about the least that stepping costs.

use std::time::Instant;

const DEPTH: usize = 4;
const HOP_CYCLES: u32 = 2;

#[derive(Clone, Copy, Default)]
struct Buffer {
    value: [u32; DEPTH],
    ready_at: [u32; DEPTH],
    head: usize,
    len: usize,
}

impl Buffer {
    fn has_room(&self) -> bool {
        self.len < DEPTH
    }

    fn push(&mut self, value: u32, now: u32) {
        let slot = (self.head + self.len) % DEPTH;
        self.value[slot] = value;
        self.ready_at[slot] = now + HOP_CYCLES;
        self.len += 1;
    }

    fn pop(&mut self, now: u32) -> Option<u32> {
        let slot = self.head % DEPTH;
        (self.len > 0 && self.ready_at[slot] <= now).then(|| {
            self.head += 1;
            self.len -= 1;
            self.value[slot]
        })
    }
}

fn main() {
    let args: Vec<usize> = std::env::args().skip(1).filter_map(|a| a.parse().ok()).collect();
    let [width @ (2..), height, count] = args[..] else {
        eprintln!("usage: yardstick W H N   (W at least 2)");
        std::process::exit(2);
    };

    let start = Instant::now();
    let mut routers = vec![Buffer::default(); width * height];
    let mut sent = vec![0; height];
    let (mut received, mut sum, mut hops, mut now) = (0, 0u64, 0u64, 0);
    while received < height * count {
        for (row, sent) in routers.chunks_mut(width).zip(&mut sent) {
            if let Some(value) = row[width - 1].pop(now) {
                sum += u64::from(value);
                received += 1;
            }
            for x in (0..width - 1).rev() {
                if row[x + 1].has_room()
                    && let Some(value) = row[x].pop(now)
                {
                    row[x + 1].push(value, now);
                    hops += 1;
                }
            }
            if *sent < count && row[0].has_room() {
                row[0].push(*sent as u32, now);
                *sent += 1;
            }
        }
        now += 1;
    }
    let seconds = start.elapsed().as_secs_f64();

    assert_eq!(sum, (height * count * count.saturating_sub(1) / 2) as u64);
    println!("{hops} hops, {now} cycles, {seconds:.3} s, {:.0} hops/s", hops as f64 / seconds);
}
