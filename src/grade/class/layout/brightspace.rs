//! Brightspace: `31-700 - Ada Lovelace - Dec 1, 2026 1015 AM`, where 31 is the student's number.
//! It is a folder, or it has ` - dame.py` after it.

use super::Label;
use crate::text::pattern;

/// The page that lists a download's files.
pub const INDEX: &str = "index.html";
const MONTHS: [&str; 12] =
    ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

pub fn label(name: &str) -> Option<Label> {
    let form = pattern!(
        r"(?s)^(?<id>\d+)-\d+ - (?<student>.+?) ?- (?<date>[^-]*\d{4}.*?)(?: - (?<own_name>.+))?$"
    );
    let parts = form.captures(name)?;
    let time = sortable(&parts["date"]);
    let own_name = match parts.name("own_name") {
        Some(own_name) => own_name.as_str(),
        // Folders that cannot be put in order all count, so they must not overwrite each other.
        None if time.is_none() => &parts["date"],
        None => "",
    };
    Some(Label {
        student: parts["student"].to_owned(),
        id: Some(parts["id"].to_owned()),
        own_name: own_name.to_owned(),
        time,
        ..Label::default()
    })
}

/// `2026-12-01 22:15` for `Dec 1, 2026 1015 PM` or `1 December, 2026 2215`.
fn sortable(date: &str) -> Option<String> {
    let form = pattern!(r"^\D*(\d\d?)\D+(\d{4}) (\d\d?)\D?(\d\d)\s?(AM|PM)?$");
    let parts = form.captures(date)?;
    let month = MONTHS.iter().position(|month| date.contains(month))? + 1;
    let hour: u32 = parts[3].parse().ok()?;
    let hour = match parts.get(5).map(|half| half.as_str()) {
        Some("AM") => hour % 12,
        Some(_) => hour % 12 + 12,
        None => hour,
    };
    Some(format!("{}-{month:02}-{:0>2} {hour:02}:{}", &parts[2], &parts[1], &parts[4]))
}

#[cfg(test)]
mod tests {
    use super::sortable;

    #[test]
    fn a_date_is_put_in_order_only_if_it_is_understood() {
        assert_eq!(sortable("Dec 1, 2026 1215 AM").unwrap(), "2026-12-01 00:15");
        assert_eq!(sortable("Sep 24, 2026 926 PM").unwrap(), "2026-09-24 21:26");
        assert_eq!(sortable("3 March, 2026 1405").unwrap(), "2026-03-03 14:05");
        assert_eq!(sortable("3 déc. 2026 1405"), None);
    }
}
