//! The source keeps to its layers, has no circles of imports, and keeps the brain and the looks apart.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    path::Path,
};

use syn::Item;

use crate::support::{
    imports::{Import, Source},
    looks::reads_of_looks,
};

/// A folder imports only from the rows before its own.
const LAYERS: [&[&str]; 8] = [
    &["base"],
    &["world", "speech"],
    &["input"],
    &["game"],
    &["view", "storage"],
    &["platform"],
    &["tools"],
    &["app"],
];

const BRAIN: &str = "game/pet/brain";

fn layer_faults(source: &Source) -> Vec<String> {
    let row = |name: &str| LAYERS.iter().position(|row| row.contains(&name));
    let unlisted = source.children("").into_iter().filter(|name| row(name).is_none());
    let upward = source
        .imports_within("")
        .into_iter()
        .filter(|import| row(&import.from).is_some_and(|own| row(&import.to) >= Some(own)));
    unlisted
        .map(|name| format!("`{name}` is in no layer"))
        .chain(upward.map(|Import { from, to, place }| format!("{from} may not use {to}: {place}")))
        .collect()
}

fn cycles(source: &Source) -> Vec<String> {
    let mut found = Vec::new();
    for folder in &source.folders() {
        let imports = source.imports_within(folder);
        for child in source.children(folder) {
            let Some(cycle) = shortest_cycle(&imports, child) else { continue };
            let names: Vec<&str> = cycle.iter().map(|import| import.from.as_str()).collect();
            let places: Vec<&str> = cycle.iter().map(|import| import.place.as_str()).collect();
            let (names, places) = (names.join(" -> "), places.join("\n    "));
            found.push(format!("in {folder}, {names} -> {child}:\n    {places}"));
        }
    }
    found
}

/// Of those in which `start` is the first by name, so that none is reported twice.
fn shortest_cycle<'a>(imports: &'a [Import], start: &str) -> Option<Vec<&'a Import>> {
    let (mut ways, mut reached) = (VecDeque::from([Vec::<&Import>::new()]), BTreeSet::new());
    while let Some(way) = ways.pop_front() {
        let end = way.last().map_or(start, |import| import.to.as_str());
        for import in imports.iter().filter(|import| import.from == end) {
            let longer = [&way[..], &[import]].concat();
            if import.to == start {
                return Some(longer);
            }
            if import.to.as_str() > start && reached.insert(&import.to) {
                ways.push_back(longer);
            }
        }
    }
    None
}

/// Each one's path below `src/`, and its text.
fn the_games_files() -> Vec<(String, String)> {
    let (mut files, mut folders) = (Vec::new(), vec![String::new()]);
    while let Some(folder) = folders.pop() {
        for entry in Path::new("src").join(&folder).read_dir().unwrap().map(Result::unwrap) {
            let name = format!("{folder}{}", entry.file_name().display());
            if entry.path().is_dir() {
                folders.push(name + "/");
            } else if name.ends_with(".rs") && name != "main.rs" {
                files.push((name, std::fs::read_to_string(entry.path()).unwrap()));
            }
        }
    }
    files.sort();
    files
}

fn the_games_source() -> Source {
    let files = the_games_files();
    let source = Source::parse(files.iter().map(|(name, text)| (name.as_str(), text.as_str())));
    // A folder that has moved must not pass for having nothing in it.
    for folder in LAYERS.concat().into_iter().chain([BRAIN]) {
        assert!(!source.children(folder).is_empty(), "no modules in src/{folder}");
    }
    source
}

#[test]
fn each_layer_imports_only_from_those_before_it() {
    let faults = layer_faults(&the_games_source());
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn no_modules_of_a_folder_import_each_other_in_a_circle() {
    let cycles = cycles(&the_games_source());
    assert!(cycles.is_empty(), "\n{}", cycles.join("\n"));
}

#[test]
fn nothing_outside_the_game_reads_the_brain() {
    let uses = the_games_source().uses_from_outside(BRAIN, "game");
    assert!(uses.is_empty(), "read `PetStatus` instead:\n{}", uses.join("\n"));
    let source = Source::parse([
        ("game/pet/mod.rs", "pub use brain::Urges;"),
        ("game/pet/brain.rs", "struct Urges;"),
        ("view.rs", "use crate::game::pet::Urges;"),
    ]);
    assert_eq!(
        source.uses_from_outside(BRAIN, "game"),
        ["src/view.rs uses crate::game::pet::Urges"]
    );
}

#[test]
fn gameplay_writes_looks_and_never_reads_them() {
    let gameplay = the_games_files().into_iter().filter(|(name, _)| name.starts_with("game/"));
    let reads: Vec<_> = gameplay
        .map(|(name, text)| (name, reads_of_looks(&text)))
        .filter(|(_, reads)| !reads.is_empty())
        .collect();
    assert!(reads.is_empty(), "give `PetStatus` or `Social` a field instead: {reads:#?}");
    let reads_in = |body| reads_of_looks(&format!("fn act() {{ {body} }}")).len();
    assert_eq!(reads_in("intent.look.expression = Expression::Eager;"), 0);
    for body in [
        "x = peer.status.look.gaze;",
        "own == Expression::Asleep",
        "match own { Expression::Asleep => 1 }",
        "matches!(own, Expression::Asleep)",
    ] {
        assert_eq!(reads_in(body), 1, "{body}");
    }
}

#[test]
fn no_two_types_share_a_name() {
    let (mut files_by_name, files) = (BTreeMap::<String, Vec<&str>>::new(), the_games_files());
    for (file, text) in &files {
        for item in syn::parse_file(text).unwrap().items {
            let name = match item {
                Item::Struct(item) => item.ident,
                Item::Enum(item) => item.ident,
                Item::Trait(item) => item.ident,
                Item::Type(item) => item.ident,
                _ => continue,
            };
            files_by_name.entry(name.to_string()).or_default().push(file);
        }
    }
    assert!(files_by_name.contains_key("PetStatus"));
    files_by_name.retain(|_, files| files.len() > 1);
    assert!(files_by_name.is_empty(), "{files_by_name:#?}");
}

#[test]
fn an_import_from_a_later_layer_is_found_however_it_is_written() {
    let faults =
        |text| layer_faults(&Source::parse([("game/pet.rs", text), ("view.rs", "struct Eye;")]));
    assert_eq!(
        faults("use crate::view::Eye;"),
        ["game may not use view: src/game/pet.rs imports crate::view::Eye"]
    );
    for text in [
        "use crate::{game::pet, view::{self as seen}};",
        "use super::super::view::*;",
        "fn look(_: Vec<crate::view::Eye>) {}",
        "fn look() { vec![(1, self::super::super::view::Eye)]; }",
        "#[require(crate::view::Eye)] struct Pet;",
        "mod tests { use super::super::super::view; }",
    ] {
        assert_eq!(faults(text).len(), 1, "{text}");
    }
    assert!(faults("use bevy::view::Eye; fn look(view: Eye) { view; }").is_empty());
}

#[test]
fn an_import_within_a_row_and_a_module_in_no_row_are_found() {
    let source = Source::parse([
        ("lib.rs", "mod extras; pub use view::Eye;"),
        ("base.rs", "struct Disc;"),
        ("storage.rs", "use crate::{Eye, base::Disc};"),
        ("view.rs", "struct Eye;"),
    ]);
    assert_eq!(
        layer_faults(&source),
        ["`extras` is in no layer", "storage may not use view: src/storage.rs imports crate::Eye"]
    );
}

#[test]
fn a_cycle_is_found_through_a_re_export_but_not_through_the_parents_own_item() {
    let with_body = |text| {
        cycles(&Source::parse([
            ("game/pet/mod.rs", "pub use mind::Mind; pub use body::*; struct Pet(Mind);"),
            ("game/pet/body.rs", text),
            ("game/pet/mind/mod.rs", "struct Mind(super::route::Route);"),
            ("game/pet/route.rs", "use crate::game::pet::Body; struct Route;"),
        ]))
    };
    let cycle = [
        "in game/pet, body -> mind -> route -> body:",
        "src/game/pet/body.rs imports super::Mind",
        "src/game/pet/mind/mod.rs imports super::route::Route",
        "src/game/pet/route.rs imports crate::game::pet::Body",
    ];
    assert_eq!(with_body("use super::Mind; struct Body;"), [cycle.join("\n    ")]);
    assert_eq!(with_body("use super::*; struct Body(Mind);").len(), 1);
    assert!(with_body("use super::Pet; struct Body(Pet);").is_empty());
    assert!(with_body("use super::*; struct Body; fn turn(mind: Pet) { mind; }").is_empty());
}
