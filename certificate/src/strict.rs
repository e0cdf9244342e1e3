//! Decoding that admits one spelling only. Serde's derived code would also take an array for an
//! object, `null` for an absent key, and `{"pass":null}` for `"pass"`.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::{MapAccessDeserializer, StringDeserializer};
use serde::de::{MapAccess, Visitor};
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

/// Decodes a struct from the object of an optional key.
pub(crate) fn present_object<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    from: D,
) -> Result<Option<T>, D::Error> {
    object(from).map(Some)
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

/// Decodes an enum from one of these words, or from an object with exactly one of these keys, in
/// lower case. Beside each key is what makes the variant from its value.
macro_rules! word_or_key {
    ($type:ident, $what:literal, $($word:literal => $unit:ident),+; $($key:ident => $make:expr),+) => {
        #[derive(serde::Deserialize)]
        #[serde(rename_all = "lowercase")]
        enum Key { $($key),+ }

        struct WordOrKey;

        impl<'de> serde::de::Visitor<'de> for WordOrKey {
            type Value = $type;

            fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str($what)
            }

            fn visit_str<E: serde::de::Error>(self, name: &str) -> Result<$type, E> {
                match name {
                    $($word => Ok($type::$unit),)+
                    _ => Err(E::unknown_variant(name, &[$($word),+])),
                }
            }

            fn visit_map<A: serde::de::MapAccess<'de>>(self, mut map: A) -> Result<$type, A::Error> {
                let fault = || serde::de::Error::custom(concat!($what, " has exactly one key"));
                let decoded = match map.next_key()?.ok_or_else(fault)? {
                    $(Key::$key => map.next_value().map($make)?,)+
                };
                map.next_key::<serde::de::IgnoredAny>()?.map_or(Ok(decoded), |_| Err(fault()))
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                from.deserialize_any(WordOrKey)
            }
        }
    };
}
pub(crate) use word_or_key;
