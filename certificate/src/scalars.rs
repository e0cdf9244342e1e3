//! How a bias, a bound and a list of vertices are written.

use std::fmt;

use mbd_core::Value;
use serde::de::{self, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The vertices in a turn of Dominator, and in one of Staller.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bias(pub [u8; 2]);

impl Default for Bias {
    fn default() -> Self {
        Self([1, 1])
    }
}

impl From<mbd_core::Bias> for Bias {
    fn from(bias: mbd_core::Bias) -> Self {
        Self([bias.dominator.get(), bias.staller.get()])
    }
}

/// Vertices in a given order, written with two hexadecimal digits each.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Vertices(#[serde(with = "const_hex::serde::no_prefix")] pub Vec<u8>);

impl<'de> Deserialize<'de> for Vertices {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(VerticesVisitor)
    }
}

struct VerticesVisitor;

impl Visitor<'_> for VerticesVisitor {
    type Value = Vertices;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of vertices")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Vertices, E> {
        let plain = text.bytes().all(|c| matches!(c, b'0'..=b'9' | b'a'..=b'f'));
        match const_hex::decode(text) {
            Ok(vertices) if plain => Ok(Vertices(vertices)),
            _ => Err(E::custom("a list has two lower-case hexadecimal digits for each vertex")),
        }
    }
}

/// A number of moves, written as that number or `"inf"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Bound {
    /// So many moves.
    Finite(u16),
    /// No number of moves.
    Infinite,
}

impl From<Value> for Bound {
    fn from(value: Value) -> Self {
        match value {
            Value::Finite(moves) => Self::Finite(moves.try_into().unwrap_or(u16::MAX)),
            Value::Infinite => Self::Infinite,
        }
    }
}

impl From<Bound> for Value {
    fn from(bound: Bound) -> Self {
        match bound {
            Bound::Finite(moves) => Self::Finite(moves.into()),
            Bound::Infinite => Self::Infinite,
        }
    }
}

impl Serialize for Bound {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Finite(moves) => serializer.serialize_u16(moves),
            Self::Infinite => serializer.serialize_str("inf"),
        }
    }
}

impl<'de> Deserialize<'de> for Bound {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(BoundVisitor)
    }
}

struct BoundVisitor;

impl Visitor<'_> for BoundVisitor {
    type Value = Bound;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a whole number up to 65535, or \"inf\"")
    }

    fn visit_u64<E: de::Error>(self, moves: u64) -> Result<Bound, E> {
        moves
            .try_into()
            .map(Bound::Finite)
            .map_err(|_| E::invalid_value(Unexpected::Unsigned(moves), &self))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Bound, E> {
        (text == "inf")
            .then_some(Bound::Infinite)
            .ok_or_else(|| E::invalid_value(Unexpected::Str(text), &self))
    }
}
