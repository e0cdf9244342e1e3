//! What an enclosure states, and when it holds.

use mbd_certificate::percolation::{Enclosure, Ref};

use super::earlier;
use super::flow::Network;
use super::lattice::{Edge, Edges};
use crate::rejection::{Rejection, Result, need};

/// No count of lines or edges reaches this.
const INFINITE: u64 = u64::MAX;

/// With the held edges his and none of the zone hers, Breaker wins within so many rounds.
pub struct Enclosed {
    pub held: Edges,
    zone: Edges,
    pub rounds: u64,
    /// How many edges Maker may claim before his next turn.
    pub left: u64,
    /// The most that her side of the bias may be.
    pub maker: u64,
    /// The least that his may be.
    pub breaker: u64,
}

pub fn check(proved: &[Enclosed], network: &mut Network, line: &Enclosure) -> Result<Enclosed> {
    match line {
        Enclosure::Cut(list) => {
            let held = Edges::from_list(list)?;
            let radius = held.iter().map(Edge::radius).max().unwrap_or(0);
            let capacity = |edge| i32::from(!held.has(edge));
            need!(network.greatest(radius, 1, capacity) == 0, "the list does not cut");
            let zone = Edges::default();
            Ok(Enclosed { held, zone, rounds: 0, left: INFINITE, maker: INFINITE, breaker: 0 })
        }
        Enclosure::Take(list, then) => {
            let (taken, then) = (Edges::from_list(list)?, image(proved, *then)?);
            Ok(Enclosed {
                held: then.held.less(&taken),
                zone: then.zone.union(&taken),
                rounds: then.rounds + 1,
                left: 0,
                maker: then.maker.min(then.left),
                breaker: then.breaker.max(list.len() as u64),
            })
        }
        Enclosure::Any(options) => {
            need!(!options.is_empty(), "there is no enclosure to choose");
            let mut all = image(proved, options[0])?;
            let mut common = all.zone.clone();
            for &option in &options[1..] {
                let one = image(proved, option)?;
                common = common.common(&one.zone);
                all = Enclosed {
                    held: all.held.union(&one.held),
                    zone: all.zone.union(&one.zone),
                    rounds: all.rounds.max(one.rounds),
                    left: all.left.min(one.left),
                    maker: all.maker.min(one.maker),
                    breaker: all.breaker.max(one.breaker),
                };
            }
            match common.less(&all.held).first() {
                Some(edge) => Err(Rejection::new(format!("{edge} is in every zone"))),
                None => Ok(Enclosed { left: all.left.saturating_add(1), ..all }),
            }
        }
    }
}

fn image(proved: &[Enclosed], reference: Ref) -> Result<Enclosed> {
    let (found, symmetry) = earlier(proved, "enclosure", reference)?;
    Ok(Enclosed { held: found.held.image(symmetry), zone: found.zone.image(symmetry), ..*found })
}
