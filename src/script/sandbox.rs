//! A rhai engine with no files, clock, `eval` or `try`, and only natives that are known to end.

use std::rc::Rc;

use rhai::packages::{
    ArithmeticPackage, BasicArrayPackage, BasicIteratorPackage, BasicMapPackage, BasicStringPackage, LogicPackage,
    Package,
};
use rhai::{Dynamic, Engine, EvalAltResult, ImmutableString, Module};

use super::best::add_best_by;
use super::meter::Meter;

pub(super) type RhaiResult<T = Dynamic> = Result<T, Box<EvalAltResult>>;

/// Words that would catch a tripped limit, build code at run time or reach another scope.
pub(super) const FORBIDDEN: [&str; 5] = ["eval", "try", "Fn", "curry", "debug"];
/// The stack that a thread needs to run any script. The sandbox stops a deep one well before this
/// runs out. It is only address space until it is used.
pub const STACK_BYTES: usize = 512 << 20;

pub(super) const DEEPEST_CALLS: usize = 800;
const DEEPEST_EXPRESSION: usize = 96;
pub const LONGEST_STRING: usize = 16 << 10;
pub(super) const LARGEST_COLLECTION: usize = 10_000;

thread_local! {
    static LIBRARY: Rc<Module> = Rc::new(library());
    static ITERATORS: Rc<Module> = {
        let mut library = library();
        library.build_index();
        library.into()
    };
}

pub fn sandbox(meter: Rc<Meter>) -> Engine {
    let mut engine = Engine::new_raw();
    engine
        .register_global_module(LIBRARY.with(Rc::clone))
        .set_strict_variables(true)
        .set_fail_on_invalid_map_property(true)
        .set_max_call_levels(DEEPEST_CALLS)
        .set_max_expr_depths(DEEPEST_EXPRESSION, DEEPEST_EXPRESSION)
        .set_max_string_size(LONGEST_STRING)
        .set_max_array_size(LARGEST_COLLECTION)
        .set_max_map_size(LARGEST_COLLECTION)
        .set_max_strings_interned(1024)
        .on_progress(move |_| if meter.spend(1) { None } else { Some(Dynamic::UNIT) });
    for word in FORBIDDEN {
        engine.disable_symbol(word);
    }
    engine
}

/// What `for` goes through in a value, if it can.
pub(super) fn iterate(engine: &Engine, value: Dynamic) -> Option<Box<dyn Iterator<Item = RhaiResult>>> {
    // rhai shows a module's iterators only once it is indexed and imported.
    let mut global = engine.new_global_runtime_state();
    global.push_import("", ITERATORS.with(Rc::clone));
    global.get_iter(value.type_id()).map(|iterate| iterate(value))
}

fn library() -> Module {
    let mut library = Module::new();
    ArithmeticPackage::init(&mut library);
    LogicPackage::init(&mut library);
    BasicIteratorPackage::init(&mut library);
    BasicArrayPackage::init(&mut library);
    BasicMapPackage::init(&mut library);
    BasicStringPackage::init(&mut library);
    // Left lazy, they are searched one by one whenever a call is not in rhai's cache.
    library.register_lazy_functions();
    add_strings(&mut library);
    add_best_by(&mut library);
    library
}

/// rhai's fuller string package has functions that hang or balloon, so these stand in for it.
fn add_strings(library: &mut Module) {
    type Text = ImmutableString;
    let length = |text: &mut Text| Ok(text.chars().count() as i64);
    library.set_native_fn("len", length);
    library.set_getter_fn("len", length);
    library.set_native_fn("is_empty", |text: Text| Ok(text.is_empty()));
    library.set_native_fn("to_lower", |text: Text| Ok(text.to_lowercase()));
    library.set_native_fn("to_upper", |text: Text| Ok(text.to_uppercase()));
    library.set_native_fn("contains", |text: Text, part: Text| Ok(text.contains(part.as_str())));
    library.set_native_fn("starts_with", |text: Text, part: Text| Ok(text.starts_with(part.as_str())));
    library.set_native_fn("ends_with", |text: Text, part: Text| Ok(text.ends_with(part.as_str())));
    library.set_native_fn("words", |text: Text| {
        Ok(text.split_whitespace().map(|word| word.into()).collect::<rhai::Array>())
    });
    library.set_native_fn("+", |text: Text, number: i64| Ok(format!("{text}{number}")));
    library.set_native_fn("+", |number: i64, text: Text| Ok(format!("{number}{text}")));
}
