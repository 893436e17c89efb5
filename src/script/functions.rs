//! The script functions of a program, and which of them a call means.

use std::rc::Rc;

use rhai::{AST, ASTNode, Module, ScriptFuncDef, Stmt};
use rustc_hash::{FxHashMap, FxHashSet};

use super::value::Text;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct FunctionId(pub(super) usize);

/// The module that a function is in. None is the namespace that every script shares.
pub type Home = Option<usize>;

pub struct Function {
    pub definition: Rc<ScriptFuncDef>,
    pub home: Home,
}

pub struct ScriptModule {
    pub name: String,
    /// All its functions, as rhai looks through them while one of them runs.
    pub library: Rc<Module>,
    /// Whether a name of its own is also defined or called outside it. rhai then goes by which
    /// modules are running and by what it has looked up before, so only rhai can say what a call means.
    pub has_clash: bool,
}

#[derive(Default)]
pub struct Functions {
    pub all: Vec<Function>,
    pub modules: Vec<ScriptModule>,
    by_name: FxHashMap<(Home, Text, usize), FunctionId>,
    names: FxHashSet<Text>,
    /// The names of methods for one type, such as `fn int.double()`.
    typed_methods: FxHashSet<Text>,
}

impl Functions {
    /// A later function takes the place of an earlier one.
    pub fn add(&mut self, definition: Rc<ScriptFuncDef>, home: Home) {
        self.names.insert(definition.name.clone());
        if definition.this_type.is_some() {
            self.typed_methods.insert(definition.name.clone());
        } else {
            self.by_name.insert((home, definition.name.clone(), definition.params.len()), FunctionId(self.all.len()));
            self.all.push(Function { definition, home });
        }
    }

    /// The function in just this place.
    pub fn get(&self, home: Home, name: &Text, arguments: usize) -> Option<FunctionId> {
        self.by_name.get(&(home, name.clone(), arguments)).copied()
    }

    /// The function that a plain name means to a caller at `home`.
    pub fn find(&self, home: Home, name: &Text, arguments: usize) -> Option<FunctionId> {
        self.get(home, name, arguments).or_else(|| self.get(None, name, arguments))
    }

    /// Whether `receiver.name(...)` may call a script function, with the receiver as `this`.
    pub fn has_method(&self, home: Home, name: &Text, arguments: usize) -> bool {
        self.typed_methods.contains(name) || self.find(home, name, arguments).is_some()
    }

    pub fn has_name(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    pub fn module(&self, name: &str) -> Option<usize> {
        self.modules.iter().rposition(|module| module.name == name)
    }

    /// Marks the modules whose functions share a name with another, or with one of these plain calls.
    pub fn find_clashes<'a>(&mut self, calls: impl Iterator<Item = (Home, &'a Text, usize)>) {
        let mut owners: FxHashMap<(&Text, usize), Vec<usize>> = FxHashMap::default();
        let named = || self.all.iter().map(|it| (it.home, &it.definition.name, it.definition.params.len()));
        for (home, name, arguments) in named().filter(|(_, name, _)| !is_closure(name)) {
            owners.entry((name, arguments)).or_default().extend(home);
        }
        let mut note = |home: Home, name: &Text, arguments: usize| {
            let others = owners.get(&(name, arguments)).into_iter().flatten().filter(|&&owner| Some(owner) != home);
            others.for_each(|&owner| self.modules[owner].has_clash = true);
        };
        named().for_each(|(home, name, arguments)| note(home, name, arguments));
        calls.for_each(|(home, name, arguments)| note(home, name, arguments));
    }
}

pub fn is_closure(function: &str) -> bool {
    function.starts_with("anon$")
}

/// A copy of a function's statements. rhai shows them only to a walk.
pub fn statements(function: &Rc<ScriptFuncDef>) -> Vec<Stmt> {
    let (mut alone, mut statements) = (Module::new(), Vec::new());
    alone.set_script_fn(function.clone());
    AST::new_from_module(alone).walk(&mut |path| {
        if let [ASTNode::Stmt(statement)] = path {
            statements.push(Stmt::clone(statement));
        }
        true
    });
    statements
}
