//! Finding the pictures that rules name, and making sure of them before any goes on a card.

use std::io::Cursor;
use std::rc::Rc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::ruleset::{Entry, Picture, Ruleset};
use crate::text::{Problem, Span};

const MOST_PIXELS_A_SIDE: usize = 4096;

/// A picture that has been decoded whole, so its bytes are a PNG or a JPEG and nothing else.
pub struct Art {
    pub id: usize,
    picture: Picture,
    media_type: &'static str,
    size: (usize, usize),
}

/// Each picture that has been asked for.
#[derive(Default)]
pub struct Gallery(pub Vec<Rc<Art>>);

impl Gallery {
    pub fn art(&mut self, rules: &Ruleset, entry: &Entry) -> Result<Rc<Art>, Problem> {
        let written = entry.origin.unquoted();
        let picture = find(rules, &written)?;
        if let Some(known) = self.0.iter().find(|art| art.picture == *picture) {
            return Ok(known.clone());
        }
        let (media_type, size) = examine(picture).map_err(|problem| problem.at(&written, "this picture"))?;
        let art = Rc::new(Art { id: self.0.len(), picture: picture.clone(), media_type, size });
        self.0.push(art.clone());
        Ok(art)
    }
}

impl Art {
    /// It fills whatever space it is used in, and is cropped evenly.
    pub fn symbol(&self) -> String {
        let (Self { id, media_type, .. }, (width, height)) = (self, self.size);
        let data = STANDARD.encode(&*self.picture.bytes);
        format!(
            "<symbol id=\"picture-{id}\" viewBox=\"0 0 {width} {height}\" preserveAspectRatio=\"xMidYMid slice\">\
             <image width=\"{width}\" height=\"{height}\" href=\"data:{media_type};base64,{data}\"/></symbol>\n"
        )
    }
}

/// The pack that names it comes first, and then the latest.
fn find<'a>(rules: &'a Ruleset, written: &Span) -> Result<&'a Picture, Problem> {
    let (name, layers) = (written.text(), &rules.recipe.layers);
    let key = Picture::key(name);
    if key.starts_with('/') || key.contains(':') || key.split('/').any(|part| part == "..") {
        return Err(Problem::new("a picture must be a file inside the pack")
            .at(written, "this is outside it")
            .help("copy the picture into the pack's folder, and give its name there"));
    }
    if !Picture::is_a_name(name) {
        return Err(Problem::new("a picture is a PNG or a JPEG").at(written, "give a .png, .jpg or .jpeg file"));
    }
    let own = rules.layer_of(written).map(|at| &layers[at]);
    let found = own.into_iter().chain(layers.iter().rev()).find_map(|layer| {
        layer.pictures.iter().filter(|picture| picture.answers_to(name)).min_by_key(|picture| picture.path.len())
    });
    found.ok_or_else(|| {
        Problem::new(format!("the pack has no picture {name}"))
            .at(written, "not found")
            .help("keep the rules and their pictures together in a folder, and name the folder as the pack")
    })
}

/// Goes by what the file holds, whatever its name says. Its size is judged before it is decoded.
fn examine(picture: &Picture) -> Result<(&'static str, (usize, usize)), Problem> {
    let (name, bytes) = (&picture.path, picture.bytes.as_slice());
    let damaged = |reason: &dyn std::fmt::Display| {
        Problem::new(format!("the picture {name} is damaged"))
            .help("open it in a picture editor, and save it again as PNG or JPEG")
            .note(reason.to_string().trim().to_owned())
    };
    let too_large = |size: String, limit: String| {
        Problem::new(format!("the picture {name} is too large: {size}"))
            .help(format!("a picture has at most {limit}; 750 × 1050 pixels is enough for a whole card"))
    };
    let within_limits = |(width, height): (usize, usize)| match width.max(height) {
        ..=MOST_PIXELS_A_SIDE => Ok((width, height)),
        _ => Err(too_large(format!("{width} × {height} pixels"), format!("{MOST_PIXELS_A_SIDE} pixels a side"))),
    };
    if bytes.len() > Picture::MOST_BYTES {
        let limit = format!("{} MiB", Picture::MOST_BYTES >> 20);
        Err(too_large(format!("over {limit}"), limit))
    } else if bytes.starts_with(b"\x89PNG") {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        let (width, height) = decoder.read_header_info().map_err(|error| damaged(&error))?.size();
        let size = within_limits((width as usize, height as usize))?;
        let mut reader = decoder.read_info().map_err(|error| damaged(&error))?;
        while reader.next_row().map_err(|error| damaged(&error))?.is_some() {}
        Ok(("image/png", size))
    } else if bytes.starts_with(b"\xff\xd8") {
        let options =
            DecoderOptions::default().set_strict_mode(true).set_max_width(usize::MAX).set_max_height(usize::MAX);
        let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
        decoder.decode_headers().map_err(|error| damaged(&error))?;
        let size = within_limits(decoder.dimensions().unwrap_or_default())?;
        decoder.decode().map_err(|error| damaged(&error))?;
        Ok(("image/jpeg", size))
    } else {
        Err(damaged(&"it is neither a PNG nor a JPEG, whatever its name says"))
    }
}
