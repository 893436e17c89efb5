//! Has rhai parse all of a ruleset's scripts, and makes an interpreter of them.

use std::collections::BTreeMap;
use std::rc::Rc;

use rhai::module_resolvers::StaticModuleResolver;
use rhai::{AST, Engine, Module, Position, Scope, ScriptFuncDef};

use super::compiled::compile;
use super::functions::{Functions, ScriptModule, is_closure};
use super::interpreter::Interpreter;
use super::meter::Meter;
use super::natives::Natives;
use super::references::{Reference, references};
use super::source_map::SourceMap;
use crate::text::{Problem, Problems, Span};

/// A piece of rhai, and what it is to become.
#[derive(Debug, Clone)]
pub struct Part {
    pub script: Span,
    pub form: Form,
}

#[derive(Debug, Clone)]
pub enum Form {
    /// A file of the system, whose functions every script calls by their plain names.
    Library,
    /// A file whose functions are called as `module::function()`. One that gives way shares its name with a later one,
    /// whose functions come first.
    Module { name: String, gives_way: bool },
    /// The body of one function.
    Function { name: String, parameters: Vec<String> },
}

/// Parsed scripts, not yet installed in their engine.
pub struct Program {
    pub map: SourceMap,
    pub references: Vec<Reference>,
    modules: BTreeMap<String, (Rc<Module>, Vec<String>)>,
    /// The modules whose names a later one may still share.
    giving_way: BTreeMap<String, (Module, Vec<String>)>,
    shared: Module,
    functions: Functions,
    definitions: BTreeMap<(String, usize), Rc<ScriptFuncDef>>,
}

impl Program {
    pub fn parse(engine: &mut Engine, parts: &[Part], problems: &mut Problems) -> Self {
        let mut program = Self {
            map: SourceMap::default(),
            references: Vec::new(),
            modules: BTreeMap::new(),
            giving_way: BTreeMap::new(),
            shared: Module::new(),
            functions: Functions::default(),
            definitions: BTreeMap::new(),
        };
        // Strict variables make the parser look for a module before any is compiled.
        for part in parts {
            if let Form::Module { name, .. } = &part.form {
                engine.register_static_module(name, Module::new().into());
            }
        }
        let (functions, files): (Vec<&Part>, Vec<&Part>) =
            parts.iter().partition(|part| matches!(part.form, Form::Function { .. }));
        for file in files {
            let added = program.add_file(engine, file, problems);
            problems.keep(added);
        }
        program.add_functions(engine, &functions, problems);
        if program.map.lines() > SourceMap::MOST_LINES {
            *problems = Problem::new(format!("the scripts come to more than {} lines", SourceMap::MOST_LINES)).into();
        }
        program
    }

    fn add_file(&mut self, engine: &Engine, file: &Part, problems: &mut Problems) -> Result<(), Problem> {
        if self.map.lines() > SourceMap::MOST_LINES {
            return Ok(());
        }
        let text = "\n".repeat(self.map.add(&file.script) - 1) + file.script.text();
        let ast = engine.compile(text).map_err(|error| self.map.syntax_error(&error))?;
        if let Some(statement) = ast.statements().first() {
            let problem = Problem::new("a script file holds only functions")
                .help("move this into a `fn`; a module needs no `import` to be called as `name::function()`");
            return Err(self.map.place(problem, statement.position()));
        }
        let Form::Module { name, gives_way } = &file.form else {
            self.add_definitions(&ast, problems);
            return Ok(());
        };
        let home = Some(self.functions.modules.len());
        references(&ast, home, &mut self.references);
        self.functions.modules.push(ScriptModule {
            name: name.clone(),
            library: ast.shared_lib().clone(),
            has_clash: false,
        });
        ast.iter_fn_def().for_each(|function| self.functions.add(function.clone(), home));
        let mut module =
            Module::eval_ast_as_new(Scope::new(), &ast, engine).map_err(|error| self.map.run_error(&error))?;
        let mut functions: Vec<String> = ast.iter_functions().map(|function| function.name.to_owned()).collect();
        if *gives_way {
            self.giving_way.insert(name.clone(), (module.clone(), functions.clone()));
        } else if let Some((mut earlier, names)) = self.giving_way.remove(name) {
            self.modules.remove(name);
            earlier.combine(module);
            functions.extend(names);
            module = earlier;
        }
        match self.modules.insert(name.clone(), (module.into(), functions)) {
            Some(_) => Err(Problem::new(format!("two script modules are named `{name}`"))
                .at(&file.script.slice(0..0), "rename this file")),
            None => Ok(()),
        }
    }

    /// One pass over them all is quickest. Only if that fails is each tried alone, to find every mistake.
    fn add_functions(&mut self, engine: &Engine, functions: &[&Part], problems: &mut Problems) {
        let mut text = "\n".repeat(self.map.lines());
        for part in functions {
            self.map.add(&part.script);
            text += &function_text(part);
        }
        match engine.compile(text) {
            Ok(ast) => self.add_definitions(&ast, problems),
            Err(_) => {
                let mut sound = String::new();
                for part in functions {
                    let mut alone = SourceMap::default();
                    alone.add(&part.script);
                    let text = function_text(part);
                    let compiled = problems.keep(engine.compile(&text).map_err(|error| alone.syntax_error(&error)));
                    sound += &if compiled.is_some() { text } else { "\n".repeat(alone.lines()) };
                }
                let padding = "\n".repeat(self.map.lines() - sound.matches('\n').count());
                if let Some(ast) = problems
                    .keep(engine.compile(padding + sound.as_str()).map_err(|error| self.map.syntax_error(&error)))
                {
                    self.add_definitions(&ast, problems);
                }
            }
        }
    }

    fn add_definitions(&mut self, ast: &AST, problems: &mut Problems) {
        references(ast, None, &mut self.references);
        for function in ast.iter_fn_def() {
            let earlier = self.definitions.insert((function.name.to_string(), function.params.len()), function.clone());
            let places = earlier.filter(|_| !is_closure(&function.name)).and_then(|earlier| {
                Some((
                    self.map.locate(function.body.start_position())?,
                    self.map.locate(earlier.body.start_position())?,
                ))
            });
            if let Some((again, first)) = places {
                let problem = Problem::new(format!("the function `{}` is defined twice", function.name));
                problems.push(problem.at(&again, "again here").at(&first, "first here"));
            }
            self.define(function.clone());
        }
    }

    fn define(&mut self, function: Rc<ScriptFuncDef>) {
        self.shared.set_script_fn(function.clone());
        self.functions.add(function, None);
    }

    pub fn defines(&self, name: &str, arguments: usize) -> bool {
        self.definitions.contains_key(&(name.to_owned(), arguments))
    }

    pub fn function_names(&self) -> impl Iterator<Item = &str> {
        self.definitions.keys().map(|(name, _)| name.as_str())
    }

    pub fn module_names(&self) -> impl Iterator<Item = &str> {
        self.modules.keys().map(String::as_str)
    }

    pub fn module_functions(&self, module: &str) -> Option<&[String]> {
        self.modules.get(module).map(|(_, functions)| functions.as_slice())
    }

    pub fn is_in_a_module(&self, function: &str) -> bool {
        self.modules.values().any(|(_, functions)| functions.iter().any(|it| it == function))
    }

    /// Makes the function called `from` answer to `to` as well, in place of any other.
    pub fn alias(&mut self, from: &str, to: &str, arguments: usize) {
        if let Some(function) = self.definitions.get(&(from.to_owned(), arguments)) {
            let renamed = Rc::new(ScriptFuncDef { name: to.into(), ..ScriptFuncDef::clone(function) });
            self.define(renamed.clone());
            self.definitions.insert((to.to_owned(), arguments), renamed);
        }
    }

    /// Each named function, with its module's name if it has one, and where its body starts and ends.
    pub fn extents(&self) -> impl Iterator<Item = (Option<&str>, &str, [Position; 2])> {
        self.functions.all.iter().filter(|function| !is_closure(&function.definition.name)).map(|function| {
            let (module, body) =
                (function.home.map(|it| self.functions.modules[it].name.as_str()), &function.definition.body);
            (module, function.definition.name.as_str(), [body.start_position(), body.end_position()])
        })
    }

    pub fn install(mut self, mut engine: Engine, natives: Natives, meter: Rc<Meter>) -> Interpreter {
        let mut resolver = StaticModuleResolver::new();
        for (name, (module, _)) in self.modules {
            resolver.insert(name.as_str(), Module::clone(&module));
            engine.register_static_module(name, module);
        }
        // The interner only pays while parsing. In play it spends its time making room.
        engine.set_module_resolver(resolver).register_global_module(self.shared.into()).set_max_strings_interned(0);
        self.functions.find_clashes(self.references.iter().filter_map(|reference| match reference {
            Reference::Call { name, module: None, home, literals, is_method, .. } => {
                Some((*home, name, literals.len() - usize::from(*is_method)))
            }
            _ => None,
        }));
        Interpreter::new(engine, natives, self.functions, self.map, meter, compile)
    }
}

fn function_text(part: &Part) -> String {
    match &part.form {
        Form::Function { name, parameters } => {
            format!("fn {name}({}) {{\n{}\n}}\n", parameters.join(", "), part.script.text())
        }
        Form::Library | Form::Module { .. } => String::new(),
    }
}
