//! Values as they cross to and from rhai.

use std::any::{TypeId, type_name};
use std::rc::Rc;

use rhai::{Dynamic, Engine};

use super::value::{Text, Type, Value};

/// A value of the host's, inside rhai, which tells types apart by their Rust type.
#[derive(Clone)]
struct Hosted<const NUMBER: u8>(Value);

struct HostType {
    id: TypeId,
    rust_name: fn() -> &'static str,
    wrap: fn(Value) -> Dynamic,
    unwrap: fn(&Dynamic) -> Option<Value>,
}

const fn host_type<const NUMBER: u8>() -> HostType {
    HostType {
        id: TypeId::of::<Hosted<NUMBER>>(),
        rust_name: type_name::<Hosted<NUMBER>>,
        wrap: |value| Dynamic::from(Hosted::<NUMBER>(value)),
        unwrap: |dynamic| dynamic.read_lock::<Hosted<NUMBER>>().map(|hosted| hosted.0.clone()),
    }
}

macro_rules! host_types {
    ($($number:literal)*) => { [$(host_type::<$number>()),*] };
}

static HOST_TYPES: [HostType; Type::HOSTS as usize] = host_types!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19);

/// Gives one of the host's types the name that `type_of` and errors use.
pub fn name_type(engine: &mut Engine, of_type: Type, name: &str) {
    if let Some(number) = of_type.host_number() {
        engine.register_type_with_name_raw((HOST_TYPES[number].rust_name)(), name);
    }
}

/// How rhai knows a parameter's type. None is any type.
pub(super) fn type_id(of_type: Option<Type>) -> TypeId {
    match of_type {
        Some(Type::UNIT) => TypeId::of::<()>(),
        Some(Type::BOOL) => TypeId::of::<bool>(),
        Some(Type::INT) => TypeId::of::<i64>(),
        Some(Type::TEXT) => TypeId::of::<Text>(),
        Some(Type::ARRAY) => TypeId::of::<rhai::Array>(),
        Some(Type::MAP) => TypeId::of::<rhai::Map>(),
        other => other.and_then(Type::host_number).map_or(TypeId::of::<Dynamic>(), |number| HOST_TYPES[number].id),
    }
}

impl Value {
    pub(super) fn to_dynamic(&self) -> Dynamic {
        match self {
            Self::Unit => Dynamic::UNIT,
            Self::False => Dynamic::FALSE,
            Self::True => Dynamic::TRUE,
            Self::Int(number) => Dynamic::from_int(*number),
            Self::Text(text) => text.clone().into(),
            Self::Array(items) => Dynamic::from_array(items.iter().map(Self::to_dynamic).collect()),
            Self::Map(map) => {
                Dynamic::from_map(map.iter().map(|(key, it)| (key.as_str().into(), it.to_dynamic())).collect())
            }
            Self::Handle(_) | Self::Object(_) => {
                self.type_of().host_number().map_or(Dynamic::UNIT, |number| (HOST_TYPES[number].wrap)(self.clone()))
            }
            Self::Other(other) => Dynamic::clone(other),
        }
    }

    pub(super) fn from_dynamic(dynamic: &Dynamic) -> Self {
        let hosted = || {
            let id = dynamic.type_id();
            (HOST_TYPES.iter().find(|it| it.id == id)?.unwrap)(dynamic)
        };
        if let Ok(number) = dynamic.as_int() {
            Self::Int(number)
        } else if let Ok(flag) = dynamic.as_bool() {
            flag.into()
        } else if dynamic.is_unit() {
            Self::Unit
        } else if let Ok(text) = dynamic.as_immutable_string_ref() {
            Self::Text(text.clone())
        } else if let Ok(items) = dynamic.as_array_ref() {
            Self::array(items.iter().map(Self::from_dynamic))
        } else if let Ok(map) = dynamic.as_map_ref() {
            Self::Map(Rc::new(map.iter().map(|(key, it)| (key.as_str().into(), Self::from_dynamic(it))).collect()))
        } else {
            hosted().unwrap_or_else(|| Self::Other(Rc::new(dynamic.clone())))
        }
    }
}
