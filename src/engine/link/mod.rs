//! Scripts with their calls looked up beforehand, for matches that nobody watches.
//!
//! rhai finds each function by hashing its name and argument types at every call, and copies each
//! handle that it passes, which is most of what a turn costs. Here each function's tree, as rhai
//! compiled it, is turned into nodes that know their targets. The glue between calls (`let`, `if`,
//! logic and sums of whole numbers) comes along, because going back to rhai for it costs more than the
//! calls. Loops, `switch`, collections, text and closures stay rhai's, in the same scope and on the same meter.
//!
//! A linked script does not explain itself. Whatever goes wrong in one is played again unlinked, and
//! that run is the truth. The conformance suite holds the two to the same results.

mod calls;
mod glue;
mod run;
mod walk;

use std::rc::Rc;

use rhai::{Dynamic, Expr, Identifier, ImmutableString, Position};
use rustc_hash::FxHashMap;

use super::api::Overload;
pub use run::register;

/// The name of the custom node in rhai's trees. No script can spell it.
const NODE: &str = " ";

pub struct Linked {
    functions: Vec<Function>,
    /// The place of each function, by its name and then its number of parameters.
    places: FxHashMap<ImmutableString, Vec<(usize, usize)>>,
    /// What the custom nodes stand for. Each holds its place here.
    nodes: Vec<Node>,
}

struct Function {
    parameters: Vec<Identifier>,
    body: Node,
}

enum Node {
    Constant(Dynamic),
    /// By its depth in the scope, as rhai has counted it.
    Variable(usize),
    Rhai(Expr),
    Native(Box<NativeCall>),
    Script {
        function: usize,
        arguments: Arguments,
    },
    Assign(Box<Assignment>),
    Block(Vec<Node>),
    /// A new variable.
    Let(Identifier, Box<Node>),
    /// `variable = value`
    Store(ImmutableString, Box<Node>),
    If(Box<[Node; 3]>),
    Return(Box<Node>),
    Not(Box<Node>),
    /// `||` if true and `&&` if false: the value at which it stops.
    Until(bool, Vec<Node>),
    Operator(Box<Operator>),
    /// `x == ()` if true, and `x != ()` if false.
    IsNothing(Box<Node>, bool),
    /// A line for the log: only what its arguments do is left.
    Unsaid(Vec<Node>),
}

struct Operator {
    name: ImmutableString,
    /// What it does with whole numbers. With anything else, rhai is asked.
    of_numbers: fn(i64, i64) -> Option<Dynamic>,
    sides: [Node; 2],
}

struct NativeCall {
    /// In the order that rhai would try them.
    overloads: Vec<Target>,
    arguments: Arguments,
    /// For a property, its name, which a map may have as a key.
    property: Option<ImmutableString>,
    position: Position,
}

/// An overload, with the names in the call already read as it would read them.
struct Target {
    overload: Rc<Overload>,
    meanings: Vec<(usize, Dynamic)>,
}

struct Arguments {
    nodes: Vec<Node>,
    /// The places of those that must be worked out, in the order in which rhai would. The rest are read where they lie.
    computed: Vec<usize>,
    /// Whether working them out might assign to a variable.
    may_assign: bool,
}

/// `holder.value = amount`, or the same with `+=` or `-=`.
struct Assignment {
    /// The variable that the chain starts from. If that is no handle, rhai does the work.
    root: usize,
    unlinked: Expr,
    holder: Node,
    amount: Node,
    sign: Option<i64>,
    getters: Vec<Target>,
    setters: Vec<Target>,
    position: Position,
}

impl Linked {
    fn place(&self, name: &str, parameters: usize) -> Option<usize> {
        self.places.get(name)?.iter().find(|(count, _)| *count == parameters).map(|(_, place)| *place)
    }
}
