//! Writes a target's seeds into a folder: `corpus TARGET FOLDER`.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let [_, target, folder] = &env::args().collect::<Vec<_>>()[..] else {
        return Err(io::Error::other("give a target and a folder"));
    };
    fs::create_dir_all(folder)?;
    for (index, seed) in fabricscope_fuzz::seeds(target)?.iter().enumerate() {
        fs::write(Path::new(folder).join(format!("seed-{index}")), seed)?;
    }
    Ok(())
}
