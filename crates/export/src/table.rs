//! Symbols and sweeps as CSV.

use std::io::{self, Write};

use fabricscope_model::{Measure, Outcome, Values, Varied};

/// A row for each value: its index in each dimension, and then the value.
pub fn write_symbol_csv(out: &mut dyn Write, values: &Values) -> io::Result<()> {
    let mut table = csv::Writer::from_writer(out);
    let labels = values.shape.iter().map(|(label, _)| label.as_str());
    table.write_record(labels.chain(["value"]).map(heading))?;
    for (position, &bits) in values.bits.iter().enumerate() {
        let mut stride = values.bits.len();
        for &(_, extent) in &values.shape {
            stride /= extent as usize;
            table.write_field((position / stride % extent as usize).to_string())?;
        }
        table.write_record([values.scalar.format(bits)])?;
    }
    table.flush()
}

/// A row for each run. A cell is empty where its run did not measure that.
pub fn write_sweep_csv(
    out: &mut dyn Write,
    axis: &Varied,
    runs: &[(u32, Outcome)],
) -> io::Result<()> {
    let mut table = csv::Writer::from_writer(out);
    let measures = Measure::all_of(runs.iter().map(|(_, outcome)| outcome));
    let names = [axis.name(), "verdict"].into_iter().chain(measures.iter().map(Measure::name));
    table.write_record(names.map(heading))?;
    for (value, outcome) in runs {
        table.write_field(value.to_string())?;
        table.write_field(outcome.verdict.kind.name())?;
        let figures = measures.iter().map(|measure| measure.of(outcome));
        table.write_record(figures.map(|it| it.map(|it| it.to_string()).unwrap_or_default()))?;
    }
    table.flush()
}

/// A spreadsheet would take some names for formulas, unless an apostrophe leads them.
fn heading(name: &str) -> String {
    let is_formula = name.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{name}") } else { name.to_owned() }
}

#[cfg(test)]
mod tests {
    use fabricscope_model::Scalar;

    use super::*;

    #[test]
    fn the_last_dimension_runs_fastest_and_labels_stay_text() {
        let shape = vec![("=1+1".into(), 2), ("a,\"b\"".into(), 2)];
        let values =
            Values { name: "v".into(), scalar: Scalar::Xp, shape, bits: vec![1, 0xfffe, 3, 4] };
        let mut out = Vec::new();
        write_symbol_csv(&mut out, &values).unwrap();
        let wanted = "'=1+1,\"a,\"\"b\"\"\",value\n0,0,1\n0,1,-2\n1,0,3\n1,1,4\n";
        assert_eq!(String::from_utf8(out).unwrap(), wanted);
    }
}
