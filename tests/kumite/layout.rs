//! The shape of the source: each folder uses only those before it, and no files import each other.

use std::collections::{BTreeMap, BTreeSet};

use crate::workbench::in_project;

const FOLDERS: &str = "text syntax dice script ruleset state record runtime natives game bots learning session scenario \
    lab import report sheet packs editing prompt measuring studio files terminal lsp cli embed bench fuzz reference conformance";

type Module = Vec<String>;

/// Each file's code, less its comments and its tests.
struct Sources(BTreeMap<Module, String>);

/// The paths in `a::{b, c::d}`.
fn expand(tree: &str) -> Vec<Module> {
    let (mut paths, mut stems, mut path) = (Vec::new(), Vec::<Module>::new(), Module::new());
    for piece in format!("{tree},").split_inclusive([':', '{', '}', ',']) {
        let word = piece[..piece.len() - 1].split_whitespace().next();
        path.extend(word.map(str::to_owned));
        if piece.ends_with('{') {
            stems.push(path.clone());
        } else if !piece.ends_with(':') {
            paths.extend(word.map(|_| path.clone()));
            piece.ends_with('}').then(|| stems.pop());
            path = stems.last().cloned().unwrap_or_default();
        }
    }
    paths
}

impl Sources {
    fn read() -> Self {
        let files = walkdir::WalkDir::new(in_project("src")).into_iter().map(|entry| entry.unwrap().into_path());
        let source = |path: std::path::PathBuf| {
            let module = path.strip_prefix(in_project("src")).unwrap().with_extension("");
            let module = module.iter().map(|part| part.to_str().unwrap().to_owned()).filter(|part| part != "mod");
            let text = std::fs::read_to_string(&path).unwrap();
            let lines = text.lines().map(str::trim).take_while(|line| *line != "mod tests {");
            (module.collect(), lines.filter(|line| !line.starts_with("//")).flat_map(|line| ["\n", line]).collect())
        };
        let mut all: BTreeMap<Module, String> = files.filter(|path| path.is_file()).map(source).collect();
        all.retain(|module, _| !["lib", "main"].contains(&module[0].as_str()));
        Self(all)
    }

    fn statements(&self, module: &Module, start: &str) -> Vec<Module> {
        self.0[module].split(start).skip(1).flat_map(|rest| expand(rest.split(';').next().unwrap())).collect()
    }

    /// The file that defines what a path names, through any re-exports.
    fn resolve(&self, from: &Module, path: &[String]) -> Option<Module> {
        let mut module = from.clone();
        for (at, name) in path.iter().enumerate() {
            let inner = [&module[..], std::slice::from_ref(name)].concat();
            match name.as_str() {
                "crate" => module.clear(),
                "super" => drop(module.pop()),
                "self" => {}
                _ if self.0.contains_key(&inner) => module = inner,
                _ if at == 0 || module.is_empty() => return None,
                _ => {
                    let passed_on = self.statements(&module, " use ").into_iter().find(|it| it.last() == Some(name));
                    return passed_on.map_or(Some(module.clone()), |path| self.resolve(&module, &path));
                }
            }
        }
        Some(module)
    }

    fn imports(&self, module: &Module) -> BTreeSet<Module> {
        let code = self.0[module].lines().filter(|line| !line.contains(" use "));
        let words = code.flat_map(|line| line.split(|it: char| !it.is_alphanumeric() && it != '_' && it != ':'));
        let inline = words.filter(|word| word.contains("::") && !word.ends_with(':')).flat_map(expand);
        let paths = self.statements(module, "\nuse ").into_iter().chain(inline);
        paths.filter_map(|path| self.resolve(module, &path)).filter(|it| it != module && !it.is_empty()).collect()
    }
}

#[test]
fn each_folder_uses_only_those_before_it() {
    let rank = |module: &Module| FOLDERS.split_whitespace().position(|it| it == module[0]).unwrap();
    let sources = Sources::read();
    for module in sources.0.keys() {
        for imported in sources.imports(module) {
            assert!(rank(&imported) <= rank(module), "{} uses {}", module.join("/"), imported.join("/"));
        }
    }
    assert!(sources.imports(&expand("game::step")[0]).contains(&expand("runtime::host")[0]));
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let sources = Sources::read();
    let mut left: BTreeMap<_, _> = sources.0.keys().map(|module| (module.clone(), sources.imports(module))).collect();
    let is_in_no_circle = |left: &BTreeMap<Module, BTreeSet<Module>>, module: &&Module| {
        left[*module].iter().all(|it| !left.contains_key(it)) || left.values().all(|it| !it.contains(*module))
    };
    while let Some(module) = left.keys().find(|module| is_in_no_circle(&left, module)).cloned() {
        left.remove(&module);
    }
    assert_eq!(left.keys().map(|module| module.join("/")).collect::<Vec<_>>(), [""; 0]);
}
