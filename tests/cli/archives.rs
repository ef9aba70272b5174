//! Records inside zip, tar.gz and gz files.

use std::io::{Cursor, Write};

use super::fixture;
use crate::common::{Scratch, codes};

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn gz(bytes: &[u8]) -> Vec<u8> {
    let mut gz = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    gz.write_all(bytes).unwrap();
    gz.finish().unwrap()
}

fn tar_gz(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for (name, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        tar.append_data(&mut header, name, *bytes).unwrap();
    }
    gz(&tar.into_inner().unwrap())
}

/// Each record's path, number of moves and codes.
fn outlines(folder: &Scratch, args: &[&str]) -> Vec<String> {
    let run = folder.run(&[&["check", "--format", "jsonl"], args].concat());
    let outline = |record: &serde_json::Value| {
        let path = record["path"].as_str().unwrap().replace('\\', "/");
        format!("{path} {} {}", record["plies"], codes(record).join(" ")).trim_end().to_owned()
    };
    run.json_lines().iter().map(outline).collect()
}

fn class() -> Scratch {
    let save = fixture("game3.txt");
    let files: [(&str, &[u8]); 6] = [
        ("x/game.txt", b"start: mine\na2 7 0\n"),
        ("x/Mine.txt", save.as_bytes()),
        ("y/game.txt", b"start: mine\n"),
        ("y/notes.txt", b"See me.\n"),
        ("y/.hidden.txt", b"a9 9 9\n"),
        ("__MACOSX/x/game.txt", b"a9 9 9\n"),
    ];
    let folder = Scratch::new();
    folder
        .write("h/a.zip", zip(&files))
        .write("h/b.tar.gz", tar_gz(&files))
        .write("h/c.txt.gz", gz(b"a9 3 0\nb9 4 1\n"))
        .write("h/d.ZIP", zip(&[("broken.zip", b"PK"), ("in.tgz", &tar_gz(&files[..2]))]));
    folder
}

#[test]
fn archives_are_read_like_folders() {
    let folder = class();
    let inside = |archive: &str| {
        ["x/game.txt 1", "x/Mine.txt 0", "y/game.txt 0 file-unreadable"]
            .map(|rest| format!("h/{archive}/{rest}"))
    };
    let rest = ["h/c.txt.gz 2", "h/d.ZIP/broken.zip 0 file-unreadable"].map(str::to_owned);
    let all =
        [&inside("a.zip")[..], &inside("b.tar.gz"), &rest, &inside("d.ZIP/in.tgz")[..2]].concat();
    assert_eq!(outlines(&folder, &["h"]), all);
    assert_eq!(outlines(&folder, &["h/b.tar.gz", "-j1"]), inside("b.tar.gz"));
    assert!(folder.run(&["replay", "h/a.zip"]).stdout.contains("notes.txt: not a game record"));

    let mut sharded =
        ["1/2", "2/2"].map(|shard| outlines(&folder, &["h/a.zip", "--shard", shard])).concat();
    sharded.sort_by_key(|outline| outline.to_lowercase());
    assert_eq!(sharded, inside("a.zip"));
}

#[test]
fn a_path_may_lead_into_an_archive() {
    let paths = ["h/d.ZIP/in.tgz/x/game.txt", "h/a.zip/y/notes.txt", "h/a.zip/z"];
    assert_eq!(
        outlines(&class(), &paths),
        [
            "h/d.ZIP/in.tgz/x/game.txt 1",
            "h/a.zip/y/notes.txt 0 unknown-format",
            "h/a.zip/z 0 file-unreadable"
        ]
    );
}

#[test]
fn convert_writes_an_archives_files_under_the_folder_and_nowhere_else() {
    let folder = Scratch::new();
    let game = b"a9 3 0\n";
    folder
        .write("a.zip", zip(&[("x/one.txt", game), ("x/two.txt", game), ("../../up.txt", game)]))
        .write("b.txt.gz", gz(game));
    folder.run(&["convert", "a.zip", "b.txt.gz", "--to", "json", "--out-dir", "out"]).ok();
    assert_eq!(
        folder.files()[2..],
        ["out/.scoresheet-files", "out/b.json", "out/up.json", "out/x/one.json", "out/x/two.json"]
    );
}

#[test]
fn an_archive_that_is_too_deep_too_large_or_cut_short_is_refused() {
    let game: &[u8] = b"a9 3 0\n";
    let nested = |levels| {
        (0..levels).fold(zip(&[("game.txt", game)]), |inner, _| {
            zip(&[("a.zip", &inner), ("b.zip", &inner)])
        })
    };
    // Gzips may be joined, so this is a GiB of comments.
    let comments = gz(format!("#{}\n", "x".repeat(1022)).repeat(1024).as_bytes());
    let bomb = [gz(b"game: dame\n"), comments.repeat(1024)].concat();
    let mut claims_a_lot = zip(&[("big.txt", game), ("game.txt", game)]);
    let index = claims_a_lot.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    claims_a_lot[index + 27] = 0x7f;
    let whole = gz(fixture("dame/transcript.txt").as_bytes());
    let folder = Scratch::new();
    folder
        .write("bomb.txt.gz", bomb)
        .write("claim.zip", claims_a_lot)
        .write("cut.txt.gz", &whole[..whole.len() - 20])
        .write("deep.zip", nested(6))
        .write("fine.zip", nested(3));
    let mut refused = outlines(&folder, &["bomb.txt.gz", "claim.zip", "cut.txt.gz", "deep.zip"]);
    refused.dedup();
    assert_eq!(
        refused,
        [
            "bomb.txt.gz 0 limit-exceeded",
            "claim.zip/big.txt 0 limit-exceeded",
            "claim.zip/game.txt 1",
            "cut.txt.gz 0 file-unreadable",
            "deep.zip/a.zip 0 limit-exceeded",
            "deep.zip/b.zip 0 limit-exceeded",
        ]
    );
    assert_eq!(outlines(&folder, &["fine.zip"]).len(), 8);
}

#[test]
fn what_may_hold_a_record_but_cannot_be_read_is_named() {
    let folder = Scratch::new();
    folder
        .write("h/ada.txt", "a9 3 0\n")
        .write("h/bo.DOCX", b"PK\x03\x04\0")
        .write("h/cy.pdf", "%PDF-1.7");
    let report = folder.run(&["check", "h"]).ok();
    assert!(report.contains("bo.DOCX") && report.contains("cy.pdf"), "{report}");

    let inner = crate::grade::harness::zipped(&[("di.7z", b"7z\xbc\xaf\x27\x1c\0")]);
    folder.write("h/class.zip", inner).write("h/ed.RAR", b"Rar!\x1a\x07\0");
    let run = folder.run(&["check", "h"]);
    assert_eq!(run.code, 2);
    assert!(["di.7z", "ed.RAR", "unpack"].iter().all(|word| run.stderr.contains(word)), "{run:?}");
    assert!(run.stdout.contains("1 valid"), "{run:?}");
}
