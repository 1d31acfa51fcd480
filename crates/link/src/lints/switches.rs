//! Switches that do not move as their own kernel needs them to.

use std::collections::BTreeMap;

use fabricscope_carbide::TransferKind;
use fabricscope_model::{Color, Command, Port};
use fabricscope_source::Diagnostic;

use super::site::{Intake, Site, Use};
use super::{Grid, MAX_SPOTS, spot};

pub fn check(grid: &Grid) -> Vec<Diagnostic> {
    let may_reset =
        grid.sites.iter().flat_map(|site| &site.uses).any(|it| match it.transfer.kind {
            TransferKind::Control(Some(word)) => word.commands().any(|it| it.0 == Command::Reset),
            kind => kind == TransferKind::Control(None),
        });
    // Each warning, with its color and the tiles that give cause for it.
    let mut found = BTreeMap::<_, (Diagnostic, Color, Vec<u16>)>::new();
    for (tile, site) in (0..=u16::MAX).zip(&grid.sites) {
        for used in site.uses.iter().filter(|it| !it.transfer.is_receive()) {
            let mut intakes = site.intakes(used.color);
            let own = intakes.find(|it| it.position().input == Some(Port::Core));
            // A flip needs no way from the core.
            let flipped = || {
                site.intakes(used.color).next().filter(|_| used.transfer.kind == TransferKind::Flip)
            };
            let Some(own) = own.or_else(flipped) else { continue };
            let stuck = || stuck(grid, site, used, own).filter(|_| !may_reset);
            if let Some(warning) = flip(grid, site, used, own).or_else(stuck) {
                let key = (warning.span, warning.code);
                found.entry(key).or_insert((warning, own.color, Vec::new())).2.push(tile);
            }
        }
    }
    let with_spots = |(warning, color, tiles): (Diagnostic, Color, Vec<u16>)| {
        let cells = grid.image.area.pes().zip(&grid.image.tile_indices);
        let pes = cells.filter(|(_, tile)| tiles.binary_search(tile).is_ok()).take(MAX_SPOTS);
        pes.fold(warning, |warning, (pe, _)| warning.at(spot(pe, Port::Core, color)))
    };
    found.into_values().map(with_spots).collect()
}

/// A flip leaves the output switch where it is, so it suits only positions with the same outputs.
fn flip(grid: &Grid, site: &Site, used: &Use, own: Intake) -> Option<Diagnostic> {
    let differ = own.route.positions.windows(2).any(|pair| pair[0].outputs != pair[1].outputs);
    if used.transfer.kind != TransferKind::Flip || !differ {
        return None;
    }
    let message = format!(
        "a flip moves only the input switch, and the positions of color {} have different outputs",
        grid.image.color_name(own.color)
    );
    let warning = Diagnostic::warning("flip-outputs-differ", used.transfer.span, message)
        .with_related(site.rule(own.color)?.1, "the switch");
    Some(warning.with_hint("send an advance, which moves both switches"))
}

/// Without `ring`, enough advances leave a switch in its last position for good.
fn stuck(grid: &Grid, site: &Site, used: &Use, own: Intake) -> Option<Diagnostic> {
    let TransferKind::Control(word) = used.transfer.kind else { return None };
    let (route, advances) = (own.route, used.transfer.times as usize);
    let is_stuck = word?.command() == Command::Advance
        && !route.ring
        && route.positions.last()?.input != Some(Port::Core)
        && advances + usize::from(route.start) >= route.positions.len()
        && used.gate.is_none()
        && !site.may_reroute(own.color);
    if !is_stuck {
        return None;
    }
    let message = format!(
        "the switch of color {} stays in its last position, where `{}` can send no more",
        grid.image.color_name(own.color),
        used.socket
    );
    let warning = Diagnostic::warning("switch-never-returns", site.rule(own.color)?.1, message)
        .with_related(used.transfer.span, "this advances it again and again");
    Some(warning.with_hint("add `ring` after the last position, or send a reset"))
}
