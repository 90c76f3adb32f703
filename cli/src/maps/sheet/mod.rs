//! `.csv`, as a spreadsheet saves it: records become a table, and the table a grid.

mod fields;
mod layout;
mod records;
mod table;

use anyhow::Result;

use self::fields::Fields;
use self::layout::Layout;
use self::records::Records;
use self::table::Table;
use super::map::Map;
use super::number::Numbers;
use super::options::Options;
use super::text::Text;
use crate::input::Input;

pub fn read(input: Input, options: Options) -> Result<Map> {
    let mut records = Records::new(Text::new(input))?;
    let mut numbers = Numbers::new(options.decimal_mark, records.point_is_decimal());
    records.preview().for_each(|field| numbers.learn_from(&field));
    let mut layout = Layout::new(Fields::new(options, numbers), options);
    let mut table = Table::default();
    while let Some(record) = records.next()? {
        layout.add(&record, &mut table).map_err(|(nth, cause)| {
            records.text.error_in(&record.line, record.offset_of_field(nth), cause)
        })?;
    }
    let labels = usize::from(layout.has_labels());
    let (mut map, place) = table.into_map(options, labels, &records.text)?;
    map.notes = layout.notes(map.grid.size(), place);
    Ok(map)
}
