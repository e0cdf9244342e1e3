//! Decoding that admits one spelling only. Serde's derived code would also take an array for an
//! object, `null` for an absent key, and `{"pass":null}` for `"pass"`.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::{MapAccessDeserializer, StringDeserializer};
use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::{Replies, Rule};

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

impl<'de> Deserialize<'de> for Rule {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(RuleVisitor)
    }
}

/// The rules that are written as objects.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Key {
    Move,
    Forced,
    Replies,
    Use,
    Pairing,
    Packing,
}

struct RuleVisitor;

impl<'de> Visitor<'de> for RuleVisitor {
    type Value = Rule;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a rule")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Rule, E> {
        match name {
            "pass" => Ok(Rule::Pass),
            "forgive" => Ok(Rule::Forgive),
            "potential" => Ok(Rule::Potential),
            "smallest" => Ok(Rule::Smallest),
            _ => Err(E::unknown_variant(name, &["pass", "forgive", "potential", "smallest"])),
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Rule, A::Error> {
        let one_key = || de::Error::custom("a rule has exactly one key");
        let rule = match map.next_key()?.ok_or_else(one_key)? {
            Key::Move => Rule::Move(map.next_value()?),
            Key::Forced => Rule::Forced(map.next_value()?),
            Key::Replies => Rule::Replies(map.next_value::<Object<Replies>>()?.0),
            Key::Use => Rule::Use(map.next_value()?),
            Key::Pairing => Rule::Pairing(map.next_value()?),
            Key::Packing => Rule::Packing(map.next_value()?),
        };
        match map.next_key::<de::IgnoredAny>()? {
            None => Ok(rule),
            Some(_) => Err(one_key()),
        }
    }
}
