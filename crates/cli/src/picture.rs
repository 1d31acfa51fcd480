//! The grid at one cycle, as the page would draw it.

use std::io;

use fabricscope_scene::Theme;
use fabricscope_workbench::Picture;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

use crate::arguments::Export;
use crate::export::Subject;
use crate::folder;

/// A PNG's pixels to one of the SVG's, as on a sharp screen.
const DENSITY: f32 = 2.0;

pub fn svg(subject: &mut Subject, arguments: &Export) -> io::Result<String> {
    let picture = Picture {
        cycle: subject.cycle,
        area: Some(subject.area),
        size: arguments.size,
        theme: if arguments.dark { Theme::Dark } else { Theme::Light },
        scenery: &folder::scenery(&arguments.setup.build.folder)?,
    };
    Ok(picture.svg(&mut subject.session, &subject.files))
}

pub fn png(svg: &str) -> io::Result<Vec<u8>> {
    let mut options = usvg::Options::default();
    let fonts = options.fontdb_mut();
    fonts.load_system_fonts();
    // Text in a family that the system lacks falls back to the serif one, which may be missing too.
    let any = fonts.faces().find_map(|face| Some(face.families.first()?.0.clone()));
    fonts.set_serif_family(any.ok_or_else(|| {
        io::Error::other("a PNG needs a font, and this system has none; install one, or export SVG")
    })?);

    let tree = usvg::Tree::from_str(svg, &options).map_err(io::Error::other)?;
    let size = tree.size().to_int_size().scale_by(DENSITY);
    let mut pixmap = (size.and_then(|size| Pixmap::new(size.width(), size.height())))
        .ok_or_else(|| io::Error::other("the picture is too large"))?;
    resvg::render(&tree, Transform::from_scale(DENSITY, DENSITY), &mut pixmap.as_mut());
    pixmap.encode_png().map_err(io::Error::other)
}
