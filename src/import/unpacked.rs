//! Refuses a zipped workbook that would fill the memory, before calamine unpacks it.

use std::io::{self, BufReader, Cursor, Read};

use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

pub const MOST_BYTES: u64 = 64 << 20;
/// Counting the empty ones between those that are filled.
pub const MOST_CELLS: u64 = 4_000_000;

pub type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// The sizes that an archive states may be lies, so each file is really read.
pub fn is_small(archive: &mut Archive) -> io::Result<bool> {
    let mut size = 0;
    for at in 0..archive.len() {
        size += io::copy(&mut archive.by_index(at)?.take(MOST_BYTES + 1 - size), &mut io::sink())?;
        if size > MOST_BYTES {
            return Ok(false);
        }
    }
    Ok(true)
}

/// An `.ods` file writes a run of like rows, cells or spaces once, and calamine lays every one out.
pub fn has_short_runs(content: impl Read) -> Result<bool, quick_xml::Error> {
    let (mut reader, mut buffer) = (quick_xml::Reader::from_reader(BufReader::new(content)), Vec::new());
    reader.config_mut().expand_empty_elements = true;
    let (mut rows, mut columns, mut row_run, mut cell_run) = (0_u64, 0_u64, 1, 1);
    let (mut widest, mut earlier_cells, mut cells, mut bytes) = (0, 0, 0, 0_u64);
    while earlier_cells + cells <= MOST_CELLS && bytes <= MOST_BYTES {
        buffer.clear();
        let length = match reader.read_event_into(&mut buffer)? {
            Event::Eof => return Ok(true),
            Event::Start(tag) => match tag.name().as_ref() {
                "table:table" => {
                    (earlier_cells, cells, rows, widest) = (earlier_cells + cells, 0, 0, 0);
                    0
                }
                "table:table-row" => {
                    row_run = count(&tag, "table:number-rows-repeated");
                    (rows, columns) = (rows + row_run, 0);
                    0
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    cell_run = count(&tag, "table:number-columns-repeated");
                    columns += cell_run;
                    let is_filled = tag.contains("value") || tag.contains("formula");
                    if is_filled {
                        widest = columns.max(widest);
                        cells = rows.saturating_mul(widest).min(MOST_CELLS + 1);
                    }
                    u64::from(is_filled) * tag.len() as u64
                }
                "text:s" => count(&tag, "text:c"),
                _ => 0,
            },
            Event::Text(text) => text.trim().len() as u64,
            Event::CData(text) => text.len() as u64,
            Event::GeneralRef(_) => 1,
            Event::End(tag) if tag.name().as_ref() == "table:table-row" => {
                (row_run, cell_run) = (1, 1);
                0
            }
            _ => 0,
        };
        bytes = bytes.saturating_add(length.saturating_mul(row_run).saturating_mul(cell_run));
    }
    Ok(false)
}

fn count(tag: &BytesStart, attribute: &str) -> u64 {
    let written = tag.try_get_attribute(attribute).ok().flatten();
    written.and_then(|it| it.value.parse::<u64>().ok()).map_or(1, |count| count.min(u32::MAX.into()))
}
