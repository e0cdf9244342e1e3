//! Ranges of biases, as in `1..3:1..3`.

use std::num::NonZeroU8;

use itertools::iproduct;
use mbd_engine::Bias;
use mbd_graphs::Range;

use crate::error::Error;

/// Every bias of `D:S`, in which either number may be a range. Staller's runs faster.
///
/// # Errors
/// If a range is empty, or has anything but numbers from 1 to 255.
pub fn parse_biases(text: &str) -> Result<Vec<Bias>, Error> {
    let side = |text| -> Option<Vec<_>> {
        let bias = |number| NonZeroU8::new(u8::try_from(number).ok()?);
        numbers(text, u8::MAX.into()).ok()?.into_iter().map(bias).collect()
    };
    let sides = text.split_once(':').and_then(|(his, hers)| side(his).zip(side(hers)));
    let why =
        "expected two numbers from 1 to 255, such as 2:1, or rising ranges, such as 1..3:1..3";
    let (his, hers) = sides.ok_or_else(|| Error::Input(why.to_owned()))?;
    Ok(iproduct!(his, hers).map(|(dominator, staller)| Bias { dominator, staller }).collect())
}

/// A range's numbers. One without an end runs to `most`.
pub(super) fn numbers(text: &str, most: u32) -> Result<Vec<u32>, Error> {
    let number = |digits: &str| match digits.trim().parse::<u64>() {
        Ok(number) if number <= most.into() => Ok(number),
        _ => Err(Error::Input(format!(
            "expected a whole number up to {most} or a range like 2..6, not {text:?}"
        ))),
    };
    let mut parts = text.splitn(3, "..");
    let first = number(parts.next().unwrap_or_default())?;
    let last = match parts.next() {
        None => first,
        Some("") => most.into(),
        Some(last) => number(last)?,
    };
    let range = Range::new(first, Some(last), parts.next().map_or(Ok(1), number)?)?;
    Ok(range.values().map(|value| value as u32).collect())
}
