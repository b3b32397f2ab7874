//! Finds what each module of a crate takes from the others, by reading its source.

use std::collections::{BTreeMap, BTreeSet};

use syn::{
    Item, UseTree,
    buffer::{Cursor, TokenBuffer},
    visit::{self, Visit},
};

/// A path's segments. A module's path starts below `crate`.
type Segments = Vec<String>;

/// The names in a module, apart from its children's.
#[derive(Default)]
struct Scope {
    defined: BTreeSet<String>,
    used: BTreeMap<String, Segments>,
    globs: Vec<Segments>,
}

/// A path as it is written, in a `use` or anywhere else.
struct Mention {
    file: String,
    module: Segments,
    path: Segments,
}

/// One child of a module takes something from another.
pub struct Import {
    pub from: String,
    pub to: String,
    /// The file, and the path as it is written there.
    pub place: String,
}

#[derive(Default)]
pub struct Source {
    modules: BTreeMap<Segments, Scope>,
    mentions: Vec<Mention>,
}

impl Source {
    /// From each file's path below `src/`, and its text. Code counts whatever its `cfg`.
    pub fn parse<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let mut source = Self::default();
        for (file, text) in files {
            let stem = file.trim_end_matches(".rs").trim_end_matches("/mod");
            let module = if stem == "lib" { Vec::new() } else { segments(stem) };
            let syntax = syn::parse_file(text).unwrap_or_else(|error| panic!("{file}: {error}"));
            for depth in 0..=module.len() {
                source.modules.entry(module[..depth].to_vec()).or_default();
            }
            Reader { source: &mut source, file, module }.visit_file(&syntax);
        }
        source
    }

    /// Of a folder such as "game/pet", or of the crate for "".
    pub fn children(&self, folder: &str) -> Vec<&str> {
        let parent = segments(folder);
        let modules = self.modules.keys().filter(|module| module.len() == parent.len() + 1);
        modules.filter_map(|module| child_holding(&parent, module)).collect()
    }

    /// Every module that has others in it, as a path such as "game/pet".
    pub fn folders(&self) -> BTreeSet<String> {
        self.modules
            .keys()
            .filter(|module| module.len() > 1)
            .map(|module| module[..module.len() - 1].join("/"))
            .collect()
    }

    /// Each place outside `allowed` that takes anything from inside `folder`, however it is passed on.
    pub fn uses_from_outside(&self, folder: &str, allowed: &str) -> Vec<String> {
        let (folder, allowed) = (segments(folder), segments(allowed));
        let uses = self.mentions.iter().filter(|Mention { module, path, .. }| {
            let stops = self.follow(module, path, &mut Vec::new()).unwrap_or_default();
            !module.starts_with(&allowed) && stops.iter().any(|stop| stop.starts_with(&folder))
        });
        uses.map(|Mention { file, path, .. }| format!("src/{file} uses {}", path.join("::")))
            .collect()
    }

    /// The first import in each file from each other child of this folder.
    pub fn imports_within(&self, folder: &str) -> Vec<Import> {
        let (parent, mut seen) = (segments(folder), BTreeSet::new());
        let imports = self.mentions.iter().filter_map(|Mention { file, module, path }| {
            let from = child_holding(&parent, module)?;
            let stops = self.follow(module, path, &mut Vec::new())?;
            // The parent and those above it only pass a name on, or else define it themselves.
            let stop = stops.iter().find(|stop| {
                !parent.starts_with(stop) && child_holding(&parent, stop) != Some(from)
            })?;
            let to = child_holding(&parent, stop)?.to_owned();
            seen.insert((file, to.clone())).then(|| Import {
                from: from.to_owned(),
                to,
                place: format!("src/{file} imports {}", path.join("::")),
            })
        });
        imports.collect()
    }

    /// The modules that pass a path on, ending with the one that defines it. There are none for
    /// another crate's. `open` holds the names that are being looked up, which globs can loop to.
    fn follow(
        &self,
        from: &[String],
        path: &[String],
        open: &mut Vec<Segments>,
    ) -> Option<Vec<Segments>> {
        let mut at = from.to_vec();
        for (index, name) in path.iter().enumerate() {
            let child = [&at[..], &path[index..=index]].concat();
            match name.as_str() {
                "crate" => at.clear(),
                "super" => _ = at.pop(),
                "self" => {}
                // On its own, a module's name is a variable's or a function's.
                _ if path.len() > 1 && self.modules.contains_key(&child) => at = child,
                _ if open.contains(&child) => return None,
                _ => {
                    open.push(child);
                    let onward = self.look_up(&at, &path[index..], open);
                    open.pop();
                    let onward = onward.or((index > 0).then(Vec::new))?;
                    return Some([vec![at], onward].concat());
                }
            }
        }
        Some(vec![at])
    }

    /// Where a path leads on to from the module that holds its first name.
    fn look_up(
        &self,
        module: &[String],
        path: &[String],
        open: &mut Vec<Segments>,
    ) -> Option<Vec<Segments>> {
        let scope = &self.modules[module];
        if scope.defined.contains(&path[0]) {
            return Some(Vec::new());
        }
        if let Some(used) = scope.used.get(&path[0]) {
            return self.follow(module, &[used, &path[1..]].concat(), open);
        }
        scope.globs.iter().find_map(|glob| {
            let opened = self.follow(module, glob, open)?.pop()?;
            self.follow(&opened, path, open)
        })
    }
}

fn segments(folder: &str) -> Segments {
    folder.split_terminator('/').map(String::from).collect()
}

fn child_holding<'a>(parent: &[String], module: &'a [String]) -> Option<&'a str> {
    module.strip_prefix(parent)?.first().map(String::as_str)
}

struct Reader<'a> {
    source: &'a mut Source,
    file: &'a str,
    module: Segments,
}

impl Reader<'_> {
    fn scope(&mut self) -> &mut Scope {
        self.source.modules.entry(self.module.clone()).or_default()
    }

    fn mention(&mut self, path: Segments) {
        let (file, module) = (self.file.to_owned(), self.module.clone());
        self.source.mentions.push(Mention { file, module, path });
    }

    fn read_use(&mut self, tree: &UseTree, prefix: &[String]) {
        let with = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        match tree {
            UseTree::Path(step) => self.read_use(&step.tree, &with(&step.ident)),
            UseTree::Group(group) => {
                group.items.iter().for_each(|tree| self.read_use(tree, prefix))
            }
            UseTree::Name(leaf) if leaf.ident == "self" => {
                self.bind(prefix[prefix.len() - 1].clone(), with(&leaf.ident));
            }
            UseTree::Name(leaf) => self.bind(leaf.ident.to_string(), with(&leaf.ident)),
            UseTree::Rename(leaf) => self.bind(leaf.rename.to_string(), with(&leaf.ident)),
            UseTree::Glob(_) => {
                let path = [prefix, &["self".to_owned()]].concat();
                self.scope().globs.push(path.clone());
                self.mention(path);
            }
        }
    }

    fn bind(&mut self, name: String, path: Segments) {
        self.scope().used.insert(name, path.clone());
        self.mention(path);
    }

    /// The arguments of a macro or an attribute have no grammar, so this takes any `a::b` in them.
    fn read_tokens(&mut self, mut cursor: Cursor) {
        while let Some((_, next)) = cursor.token_tree() {
            if let Some((inside, ..)) = cursor.any_group() {
                self.read_tokens(inside);
            }
            let (mut path, mut rest) = (Vec::new(), Some(cursor));
            cursor = next;
            while let Some((name, after)) = rest.and_then(Cursor::ident) {
                path.push(name.to_string());
                (cursor, rest) = (after, past_colon(after).and_then(past_colon));
            }
            if path.len() > 1 {
                self.mention(path);
            }
        }
    }
}

fn past_colon(cursor: Cursor<'_>) -> Option<Cursor<'_>> {
    cursor.punct().filter(|(mark, _)| mark.as_char() == ':').map(|(_, rest)| rest)
}

impl<'ast> Visit<'ast> for Reader<'_> {
    fn visit_item(&mut self, item: &'ast Item) {
        let name = match item {
            Item::Const(item) => Some(&item.ident),
            Item::Enum(item) => Some(&item.ident),
            Item::Fn(item) => Some(&item.sig.ident),
            Item::Static(item) => Some(&item.ident),
            Item::Struct(item) => Some(&item.ident),
            Item::Trait(item) => Some(&item.ident),
            Item::Type(item) => Some(&item.ident),
            _ => None,
        };
        self.scope().defined.extend(name.map(ToString::to_string));
        visit::visit_item(self, item);
    }

    fn visit_item_mod(&mut self, item: &'ast syn::ItemMod) {
        self.module.push(item.ident.to_string());
        self.source.modules.entry(self.module.clone()).or_default();
        visit::visit_item_mod(self, item);
        self.module.pop();
    }

    fn visit_item_use(&mut self, item: &'ast syn::ItemUse) {
        self.read_use(&item.tree, &[]);
    }

    fn visit_path(&mut self, path: &'ast syn::Path) {
        self.mention(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &'ast syn::Macro) {
        self.read_tokens(TokenBuffer::new2(call.tokens.clone()).begin());
        visit::visit_macro(self, call);
    }

    fn visit_meta_list(&mut self, attribute: &'ast syn::MetaList) {
        self.read_tokens(TokenBuffer::new2(attribute.tokens.clone()).begin());
    }
}
