//! What a script's variable holds, in a form that is cheap to copy.
//!
//! rhai allocates for each of the host's handles and copies whole arrays. Here a handle is a number,
//! and a collection is shared until it is written to.

use std::any::Any;
use std::collections::BTreeMap;
use std::rc::Rc;

use rhai::{Dynamic, ImmutableString};

pub type Text = ImmutableString;
pub type Array = Rc<Vec<Value>>;
pub type Map = Rc<BTreeMap<Text, Value>>;

/// Each variant holds one word or none, so that a value is returned in two registers.
#[derive(Debug, Default)]
pub enum Value {
    #[default]
    Unit,
    False,
    True,
    Int(i64),
    /// A small value of the host's: its [`Type`] in the lowest byte, and the rest above.
    Handle(u64),
    Text(Text),
    Array(Array),
    Map(Map),
    /// A larger value of the host's.
    Object(Rc<Object>),
    /// What only rhai works with, such as a character, a range or a closure.
    Other(Rc<Dynamic>),
}

#[derive(Debug)]
pub struct Object {
    of_type: Type,
    contents: Box<dyn Any>,
}

/// One of the language's types, or of the host's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Type(u8);

impl Type {
    /// How many types the host may have.
    pub(super) const HOSTS: u8 = 20;
    pub const UNIT: Self = Self(Self::HOSTS);
    pub const BOOL: Self = Self(Self::HOSTS + 1);
    pub const INT: Self = Self(Self::HOSTS + 2);
    pub const TEXT: Self = Self(Self::HOSTS + 3);
    pub const ARRAY: Self = Self(Self::HOSTS + 4);
    pub const MAP: Self = Self(Self::HOSTS + 5);
    pub(super) const OTHER: Self = Self(Self::HOSTS + 6);

    pub const fn of_host(number: u8) -> Self {
        assert!(number < Self::HOSTS);
        Self(number)
    }

    pub(super) fn host_number(self) -> Option<usize> {
        (self.0 < Self::HOSTS).then_some(self.0.into())
    }
}

impl Value {
    /// `bits` has room for 56.
    #[inline]
    pub fn handle(of_type: Type, bits: u64) -> Self {
        Self::Handle(bits << 8 | u64::from(of_type.0))
    }

    #[inline]
    pub fn as_handle(&self, of_type: Type) -> Option<u64> {
        match self {
            Self::Handle(word) if *word as u8 == of_type.0 => Some(word >> 8),
            _ => None,
        }
    }

    pub fn object(of_type: Type, contents: impl Any) -> Self {
        Self::Object(Rc::new(Object { of_type, contents: Box::new(contents) }))
    }

    #[inline]
    pub fn as_object<T: Any>(&self, of_type: Type) -> Option<&T> {
        match self {
            Self::Object(object) if object.of_type == of_type => object.contents.downcast_ref(),
            _ => None,
        }
    }

    pub fn array(items: impl IntoIterator<Item = Value>) -> Self {
        Self::Array(Rc::new(items.into_iter().collect()))
    }

    #[inline]
    pub fn type_of(&self) -> Type {
        if let Self::Handle(word) = self {
            return Type(*word as u8);
        }
        match self {
            Self::Unit => Type::UNIT,
            Self::False | Self::True => Type::BOOL,
            Self::Int(_) => Type::INT,
            Self::Text(_) => Type::TEXT,
            Self::Array(_) => Type::ARRAY,
            Self::Map(_) => Type::MAP,
            Self::Object(object) => object.of_type,
            Self::Handle(_) | Self::Other(_) => Type::OTHER,
        }
    }

    /// Quicker than [`Value::type_of`] where the type is known beforehand.
    #[inline(always)]
    pub fn is(&self, of_type: Type) -> bool {
        match of_type {
            Type::INT => matches!(self, Self::Int(_)),
            Type::TEXT => matches!(self, Self::Text(_)),
            _ => self.as_handle(of_type).is_some() || self.type_of() == of_type,
        }
    }

    #[inline]
    pub fn is_unit(&self) -> bool {
        matches!(self, Self::Unit)
    }

    #[inline]
    pub fn as_int(&self) -> Option<i64> {
        if let Self::Int(number) = self { Some(*number) } else { None }
    }

    #[inline]
    pub fn as_bool(&self) -> Option<bool> {
        match self {
            Self::False => Some(false),
            Self::True => Some(true),
            _ => None,
        }
    }

    /// Whether it owns nothing, so that it is copied as it is and needs no dropping.
    #[inline]
    fn is_plain(&self) -> bool {
        matches!(self, Self::Unit | Self::False | Self::True | Self::Int(_) | Self::Handle(_))
    }

    /// Drops it. Most values own nothing, and this spares them the call.
    #[inline(always)]
    pub fn discard(self) {
        if self.is_plain() {
            std::mem::forget(self);
        }
    }

    /// As assigning, through [`Value::discard`].
    #[inline(always)]
    pub fn set(&mut self, value: Value) {
        std::mem::replace(self, value).discard();
    }

    /// A copy that shares no collection, and so takes as much memory as it would in rhai.
    pub(super) fn unshared(self) -> Self {
        match self {
            Self::Array(items) => Self::array(Rc::unwrap_or_clone(items).into_iter().map(Self::unshared)),
            Self::Map(map) => {
                Self::Map(Rc::new(Rc::unwrap_or_clone(map).into_iter().map(|(key, it)| (key, it.unshared())).collect()))
            }
            other => other,
        }
    }

    #[inline(never)]
    fn clone_owner(&self) -> Self {
        match self {
            Self::Text(text) => Self::Text(text.clone()),
            Self::Array(items) => Self::Array(items.clone()),
            Self::Map(map) => Self::Map(map.clone()),
            Self::Object(object) => Self::Object(object.clone()),
            Self::Other(other) => Self::Other(other.clone()),
            plain => plain.clone(),
        }
    }
}

impl Clone for Value {
    #[inline(always)]
    fn clone(&self) -> Self {
        match *self {
            Self::Unit => Self::Unit,
            Self::False => Self::False,
            Self::True => Self::True,
            Self::Int(number) => Self::Int(number),
            Self::Handle(word) => Self::Handle(word),
            _ => self.clone_owner(),
        }
    }
}

impl From<()> for Value {
    #[inline]
    fn from((): ()) -> Self {
        Self::Unit
    }
}

impl From<bool> for Value {
    #[inline]
    fn from(flag: bool) -> Self {
        if flag { Self::True } else { Self::False }
    }
}

impl From<i64> for Value {
    #[inline]
    fn from(number: i64) -> Self {
        Self::Int(number)
    }
}

impl From<Text> for Value {
    fn from(text: Text) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    #[inline]
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Unit, T::into)
    }
}
