//! Moodle: `Ada Lovelace_4100_assignsubmission_file`, with the file's name after it in a flat download.

use super::Label;
use crate::text::pattern;

pub fn label(name: &str) -> Option<Label> {
    let form =
        pattern!(r"(?s)^(?<student>.+?)(?:_(?<id>\d+))?_assignsubmission_[a-z]+_?(?<own_name>.*)$");
    let parts = form.captures(name)?;
    let prefix = match &parts["own_name"] {
        "" => format!("{name}/"),
        own_name => name[..name.len() - own_name.len()].to_owned(),
    };
    Some(Label {
        moodle_prefix: Some(prefix),
        student: parts["student"].replace('_', " ").trim().to_owned(),
        id: parts.name("id").map(|id| id.as_str().to_owned()),
        own_name: parts["own_name"].to_owned(),
        ..Label::default()
    })
}
