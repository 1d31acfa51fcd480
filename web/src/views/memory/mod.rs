//! A variable in the present cycle: as a table, as a heat map, or as one field across the grid.

mod writer;

use fabricscope_lesson::Showing;
use fabricscope_model::{Field, FieldRequest, Pe, SymbolInfo, Values, written_label};
use fabricscope_scene::{Scale, Theme, brief};
use leptos::prelude::*;

use self::writer::{Pick, Picker};
use super::heat::{HeatMap, Pointed};
use super::widgets::{Button, cell, choice, group, note, span, table};
use crate::command::Command;
use crate::state::App;
use crate::state::shading::affordable_rate;

/// A table is redrawn as the run plays, so a longer one is cut short.
const MOST_CELLS: usize = 512;
/// An array of one dimension is folded into rows this long.
const FOLD: usize = 8;
/// Text must stay readable on a table's shades.
pub const TABLE_SHADE: f32 = 0.4;

pub fn memory(app: App) -> AnyView {
    let pe = Memo::new(move |_| app.pe_in_focus());
    Effect::new(move || _ = pe.get().map(|pe| app.inspect(pe)));
    let inspection =
        move || app.runner.inspection.answer.get().filter(|it| Some(it.pe) == pe.get());
    let names = Memo::new(move |_| {
        let variables =
            inspection().map(|it| it.variables.iter().map(|it| it.name.clone()).collect());
        variables.unwrap_or_else(Vec::<String>::new)
    });
    let chosen = Memo::new(move |_| {
        let wanted = app.focus.variable.get();
        names.read().iter().position(|name| Some(name) == wanted.as_ref()).unwrap_or(0)
    });
    let symbol = Memo::new(move |_| symbol(app, pe.get()?, names.read().get(chosen.get())?));
    let showing = Memo::new(move |_| match app.focus.showing.get() {
        Showing::Field if symbol.read().is_none() => Showing::Table,
        showing => showing,
    });
    Effect::new(move || {
        if let Some(symbol) = symbol.get().filter(|_| showing.get() == Showing::Field) {
            let margin = app.lesson().margin(&symbol);
            let cycle = app.paced_cycle(affordable_rate(app.runner.field).min(App::READING_RATE));
            app.runner.gather(FieldRequest { symbol, cycle, margin, area: None });
        }
    });

    let controls = move || {
        let mode = |mode, label| {
            Button::new(app, Command::ShowMemoryAs(mode))
                .enabled(move || mode != Showing::Field || symbol.read().is_some())
                .pressed(move || showing.get() == mode)
                .text(label)
        };
        let modes = vec![
            mode(Showing::Table, "Table"),
            mode(Showing::Heat, "Heat map"),
            mode(Showing::Field, "All PEs"),
        ];
        let chosen = Signal::derive(move || Some(chosen.get()));
        (!names.read().is_empty()).then(|| {
            group(
                "controls",
                vec![
                    choice(app, names.get(), chosen, Command::ChooseVariable),
                    group("buttons", modes),
                ],
            )
        })
    };
    let values = move || Some(inspection()?.variables.get(chosen.get())?.clone());
    let (pointed, picker) = (RwSignal::new(None), Picker::new(app, Signal::derive(values)));
    let pe_inspected = Memo::new(move |_| inspection().map(|it| it.pe));
    let body = move || {
        // A field needs only the shape of the PE's own values, so new ones do not redraw it.
        pe_inspected.track();
        let inspection =
            if showing.get() == Showing::Field { untrack(inspection) } else { inspection() };
        let theme = app.looks.theme();
        let Some((pe, values)) =
            inspection.as_ref().and_then(|it| Some((it.pe, it.variables.get(chosen.get())?)))
        else {
            return note(if pe.get().is_some() {
                "This PE has no variables in memory."
            } else {
                "Click a PE that runs a kernel."
            });
        };
        let field = app
            .runner
            .field
            .answer
            .get()
            .filter(|it| Some(&it.request.symbol) == symbol.read().as_ref());
        match (showing.get(), field) {
            (Showing::Table, _) => {
                group("", vec![caption(values, pe), values_table(values, theme, picker)])
            }
            (Showing::Heat, _) => {
                group("", vec![caption(values, pe), own_map(values, theme, pointed, picker)])
            }
            (Showing::Field, Some(field)) => {
                field_map(&field, app.scale_of(&field), values, theme, pointed, picker)
            }
            (Showing::Field, None) => note("Gathering the values…"),
        }
    };
    group("memory", vec![controls.into_any(), picker.around(body.into_any())])
}

/// The symbol under which a PE's variable is spread over several PEs.
fn symbol(app: App, pe: Pe, variable: &str) -> Option<String> {
    let run = app.runner.run.get()?;
    let kernel = run.layout.plan.tile(pe)?.kernel?;
    let is_it =
        |it: &&SymbolInfo| it.kernel == kernel && it.name.rsplit('.').next() == Some(variable);
    run.layout.plan.symbols.iter().filter(|it| it.pes > 1).find(is_it).map(|it| it.name.clone())
}

fn caption(values: &Values, pe: Pe) -> AnyView {
    let dim = |(axis, (label, extent)): (usize, &(String, u32))| {
        format!("[{}{extent}]", written_label(label, axis))
    };
    let dims: String = values.shape.iter().enumerate().map(dim).collect();
    group(
        "note",
        vec![
            span("mono", format!("{} {}{dims}", values.scalar, values.name)),
            span("", format!(" on {pe}")),
        ],
    )
}

pub type Shades = (Scale, Theme);

pub fn shades(values: &Values, theme: Theme) -> Shades {
    (Scale::over(numbers(values)), theme)
}

fn numbers(values: &Values) -> impl Iterator<Item = f32> {
    values.bits.iter().map(|&bits| values.scalar.float(bits))
}

fn row_length(values: &Values) -> usize {
    match values.shape[..] {
        [_, .., (_, extent)] => extent.max(1) as usize,
        _ => values.bits.len().clamp(1, FOLD),
    }
}

pub fn value_cell(
    class: &'static str,
    values: &Values,
    element: usize,
    (scale, theme): Shades,
) -> AnyView {
    let (bits, number) = (values.bits[element], values.scalar.float(values.bits[element]));
    let exact = format!(
        "{} = {}",
        element_name(&values.name, &values.shape, element),
        values.scalar.format(bits)
    );
    cell(
        class,
        brief(number),
        exact,
        format!("background:{}", theme.rgb(scale.ink(number, TABLE_SHADE))),
    )
}

fn element_name(name: &str, shape: &[(String, u32)], mut element: usize) -> String {
    let mut indices = String::new();
    for (_, extent) in shape.iter().rev() {
        indices.insert_str(0, &format!("[{}]", element % *extent as usize));
        element /= *extent as usize;
    }
    format!("{name}{indices}")
}

/// The rows of an array with several dimensions grow upwards, as the grid's do.
fn values_table(values: &Values, theme: Theme, picker: Picker) -> AnyView {
    let (length, scale) = (row_length(values), shades(values, theme));
    let is_folded = values.shape.len() < 2;
    let (columns, all_rows) = (length.min(MOST_CELLS), values.bits.len().div_ceil(length));
    let mut rows: Vec<Vec<AnyView>> = (0..all_rows.min(MOST_CELLS / columns))
        .map(|row| {
            let heading = match &values.shape[..] {
                [(label, _), _] => format!("{}{row}", written_label(label, 0)),
                [outer @ .., _] if !is_folded => element_name("", outer, row),
                _ if all_rows == 1 => String::new(),
                _ => (row * length).to_string(),
            };
            let elements = row * length..(row * length + columns).min(values.bits.len());
            std::iter::once(span("note", heading))
                .chain(elements.map(|it| picker.offer(it, value_cell("cell", values, it, scale))))
                .collect()
        })
        .collect();
    let is_cut = rows.len() < all_rows || columns < length;
    if !is_folded {
        rows.reverse();
    }
    let heading = |column| match is_folded && all_rows > 1 {
        _ if values.shape.is_empty() => values.name.clone(),
        true => format!("+{column}"),
        false => format!("{column}"),
    };
    let mut parts = vec![table(
        std::iter::once(String::new()).chain((0..columns).map(heading)).collect(),
        rows,
    )];
    parts.extend(
        is_cut.then(|| note("These are only the first values. The heat map has them all.")),
    );
    group("values", parts)
}

fn own_map(values: &Values, theme: Theme, pointed: Pointed, picker: Picker) -> AnyView {
    let width = if values.shape.len() < 2 { values.bits.len() } else { row_length(values) } as u32;
    let (name, shape) = (values.name.clone(), values.shape.clone());
    let map = HeatMap {
        values: numbers(values).map(Some).collect(),
        scale: Scale::over(numbers(values)),
        width,
        blocks: (1, 1),
        label: format!("Heat map of {name}"),
    };
    map.view(
        theme,
        pointed,
        Box::new(move |x, y| element_name(&name, &shape, (y * width + x) as usize)),
        Box::new(move |x, y| picker.pick(Pick { pe: None, element: (y * width + x) as usize })),
    )
}

fn field_map(
    field: &Field,
    scale: Scale,
    own: &Values,
    theme: Theme,
    pointed: Pointed,
    picker: Picker,
) -> AnyView {
    /// More lines than this between PEs would hide the values.
    const MOST_BLOCKS: u16 = 32;
    let Field { area, block, sampling, width, ref request, .. } = *field;
    let mut about = format!(" over {} × {} PEs", area.width, area.height);
    if request.margin > 0 {
        about += ", without ghost cells";
    }
    if sampling > 1 {
        about += &format!(", one value in {sampling} each way");
    }
    if field.cycle < request.cycle {
        about += &format!(", as last kept, in cycle {}", field.cycle);
    }
    let blocks =
        if area.width.max(area.height) <= MOST_BLOCKS { (area.width, area.height) } else { (1, 1) };
    let map = HeatMap {
        values: field.values.clone(),
        scale,
        width,
        blocks,
        label: format!("Heat map of {}", request.symbol),
    };
    let (across, up) = (block.0.max(1), block.1.max(1));
    let pe_at = move |x, y| Pe::new(area.x + (x / across) as u16, area.y + (y / up) as u16);
    let name = move |x: u32, y: u32| {
        let (x, y) = (x * sampling, y * sampling);
        format!("({x}, {y}), on {}", pe_at(x, y))
    };
    let columns = own.shape.last().map_or(1, |&(_, extent)| extent.max(1));
    let rows = own.bits.len() as u32 / columns;
    let (left, bottom) = (columns.saturating_sub(across) / 2, rows.saturating_sub(up) / 2);
    let pick = move |x: u32, y: u32| {
        let (x, y) = (x * sampling, y * sampling);
        let element = ((bottom + y % up) * columns + left + x % across) as usize;
        picker.pick(Pick { pe: Some(pe_at(x, y)), element });
    };
    let caption = group("note", vec![span("mono", &request.symbol), span("", about)]);
    group("", vec![caption, map.view(theme, pointed, Box::new(name), Box::new(pick))])
}
