//! Decoding that admits one spelling only. Serde's derived code would also take an array for an
//! object, `null` for an absent key, and `{"pass":null}` for `"pass"`.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::{MapAccessDeserializer, StringDeserializer};
use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// A struct that was written as an object.
pub(crate) struct Object<T>(pub T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Object<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        object(deserializer).map(Self)
    }
}

/// Decodes a struct from an object.
pub(crate) fn object<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    from: D,
) -> Result<T, D::Error> {
    from.deserialize_map(ObjectVisitor(PhantomData))
}

/// Decodes structs from an array of objects.
pub(crate) fn objects<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    from: D,
) -> Result<Vec<T>, D::Error> {
    Ok(Vec::deserialize(from)?.into_iter().map(|Object(item)| item).collect())
}

/// Decodes an enum from a string.
pub(crate) fn word<'de, D: Deserializer<'de>, T: Deserialize<'de>>(from: D) -> Result<T, D::Error> {
    T::deserialize(StringDeserializer::new(String::deserialize(from)?))
}

/// Decodes the value of an optional key.
pub(crate) fn present<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    from: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(from).map(Some)
}

struct ObjectVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for ObjectVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
        T::deserialize(MapAccessDeserializer::new(map))
    }
}

/// Decodes an object with exactly one key, which says how to decode its value.
pub(crate) fn one_key<'de, A: MapAccess<'de>, K: Deserialize<'de>, T>(
    mut map: A,
    what: &str,
    value: impl FnOnce(K, &mut A) -> Result<T, A::Error>,
) -> Result<T, A::Error> {
    let fault = || de::Error::custom(format_args!("{what} has exactly one key"));
    let decoded = value(map.next_key()?.ok_or_else(fault)?, &mut map)?;
    match map.next_key::<de::IgnoredAny>()? {
        None => Ok(decoded),
        Some(_) => Err(fault()),
    }
}
