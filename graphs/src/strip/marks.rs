//! Labels that name a vertex for every large n, counted from a strip's start or from its end.

use itertools::Itertools;
use mbd_certificate::theorem::{Label, Numbered, Point};

use super::frame::{Frame, Row, under_ids};
use super::{Strip, unfold};
use crate::graph::split_list;
use crate::{Error, Mark};

/// With so many columns, all points that are counted from different ends have parted.
const FAR: usize = 2 * (u8::MAX as usize + 1);

impl Strip {
    /// Marks the vertices of a comma-separated list of labels, for every n. A label may have `n`,
    /// `n-K` or `n+K` for its number, as in `un` and `2.n-1`. This may raise [`Strip::least`].
    ///
    /// # Errors
    /// If for all large n a label is unknown or a vertex is claimed twice, if a label fits two
    /// rows, or if the marks fit no graph within the limit. The strip is then unchanged.
    pub fn mark(&mut self, mark: Mark, list: &str) -> Result<(), Error> {
        let mut marked = self.clone();
        let ids = Frame::of(&under_ids(&self.term), self.long)?;
        let by_id = |id: &str| ids.as_ref()?.respelt(id, &self.frame);
        let find =
            |label: &str| by_id(label).and_then(|own| self.find(&own)).or_else(|| self.find(label));
        let mut rest = list;
        while !rest.trim().is_empty() {
            let point;
            (point, rest) = split_list(rest, find).map_err(|label| self.unknown(label))?;
            marked.add(mark, point?)?;
        }
        *self = marked;
        Ok(())
    }

    /// The labels that [`Strip::mark`] was given, one for each vertex. `uN-01` is spelt `un-1`.
    pub fn marked(&self, mark: Mark) -> &[String] {
        &self.labels[mark as usize]
    }

    /// Every point with this mark, those of the family first, as a label. A whole row has `i` for
    /// its number.
    pub fn all_marked(&self, mark: Mark) -> impl Iterator<Item = (Point, String)> {
        unfold::points(&self.data, mark).iter().map(|&point| (point, self.spelt(point)))
    }

    /// The label of a point in the graph at `n`, which has it.
    pub(super) fn label(&self, point: Point, n: u64) -> String {
        let (rows, columns) = (&self.data.rows, self.columns(n));
        match point {
            Point::Fixed(vertex) => self.data.fixed[usize::from(vertex)].at(columns),
            Point::Left(x, y) => rows[usize::from(y)].plus(x.into()),
            Point::Right(x, y) => rows[usize::from(y)].plus(columns - 1 - usize::from(x)),
            Point::Row(y) => self.frame.rows[usize::from(y)].label("i"),
        }
    }

    /// The label of a point for every n.
    fn spelt(&self, point: Point) -> String {
        let from_end = |Numbered(before, number, after): &Numbered, less: i64| {
            let row = Row { before: before.clone(), after: after.clone(), first: 0 };
            row.label_from_end(self.columns_beyond_n() + i64::from(*number) - less)
        };
        match point {
            Point::Right(x, y) => from_end(&self.data.rows[usize::from(y)], i64::from(x) + 1),
            Point::Fixed(vertex) => match &self.data.fixed[usize::from(vertex)] {
                Label::Numbered(label) => from_end(label, 0),
                Label::Plain(label) => label.clone(),
            },
            Point::Left(..) | Point::Row(_) => self.label(point, self.least),
        }
    }

    fn columns_beyond_n(&self) -> i64 {
        i64::from(self.data.columns) - self.least as i64
    }

    /// What `label` names, if anything. A vertex's own label comes first.
    fn find(&self, label: &str) -> Option<Result<Point, Error>> {
        let fixed = |label: Label| {
            let vertex = self.data.fixed.iter().position(|fixed| *fixed == label)?;
            Some(Ok(Point::Fixed(vertex as u8)))
        };
        let within = |x: i64| {
            u8::try_from(x).map_err(|_| Error::TooLarge(format!("{self} with the vertex {label}")))
        };
        let rows = || self.frame.rows.iter().zip(&self.data.rows).zip(0..=u8::MAX);
        let from_start = |((row, own), y): ((&Row, &Numbered), u8)| {
            let x = row.number(label)? - i64::from(own.1);
            (x >= 0).then(|| within(x).map(|x| Point::Left(x, y)))
        };
        let from_end = |((row, own), y): ((&Row, &Numbered), u8)| {
            let number = row.beyond_n(label)? - self.columns_beyond_n();
            match i64::from(own.1) - 1 - number {
                x @ 0.. => Some(within(x).map(|x| Point::Right(x, y))),
                _ => fixed(Label::Numbered(Numbered(
                    own.0.clone(),
                    number.try_into().ok()?,
                    own.2.clone(),
                ))),
            }
        };
        fixed(Label::Plain(label.to_owned()))
            .or_else(|| rows().find_map(from_start))
            .or_else(|| rows().find_map(from_end))
    }

    fn add(&mut self, mark: Mark, point: Point) -> Result<(), Error> {
        let label = self.spelt(point);
        let mut fitting = self.frame.rows.iter().filter(|row| row.fits(&label));
        if let (Some(one), Some(other)) = (fitting.next(), fitting.next()) {
            let [one, other] = [one, other].map(|row| row.label("*"));
            return Err(Error::Invalid(format!(
                "the mark `{label}` fits two rows, {one} and {other}; rename the files' vertices"
            )));
        }
        let vertices = |columns, point| unfold::vertices(&self.data, columns, point);
        let has = |columns, mark| {
            let mut marked = unfold::points(&self.data, mark).iter();
            let own = vertices(columns, point).next();
            own.is_none_or(|own| marked.any(|&other| vertices(columns, other).contains(&own)))
        };
        let rival = match mark {
            Mark::Dominator => Some(Mark::Staller),
            Mark::Staller => Some(Mark::Dominator),
            Mark::Dominated => None,
        };
        let mut owners = [(Mark::Dominator, "Dominator"), (Mark::Staller, "Staller")].into_iter();
        if let Some((_, owner)) = rival.and_then(|_| owners.find(|owner| has(FAR, owner.0))) {
            return Err(Error::ClaimedTwice { label, owner });
        }
        let is_unfit = |&columns: &usize| {
            vertices(columns, point).next().is_none()
                || rival.is_some_and(|rival| has(columns, rival))
        };
        let more = (self.columns(self.least)..FAR).rev().find(is_unfit);
        let more = more.map_or(0, |columns| columns + 1 - self.columns(self.least));
        self.least += more as u64;
        self.data.columns += more as u16;
        self.spec(self.least)?;
        if !self.added.contains(&(mark, point)) {
            self.added.push((mark, point));
            self.labels[mark as usize].push(label);
            let data = &mut self.data;
            let points = match mark {
                Mark::Dominator => &mut data.dominator,
                Mark::Staller => &mut data.staller,
                Mark::Dominated => &mut data.dominated,
            };
            points.extend((!points.contains(&point)).then_some(point));
        }
        Ok(())
    }

    fn unknown(&self, label: &str) -> Error {
        let Frame { rows, last, others } = &self.frame;
        let row = |row: &Row| format!("{} to {}", row.label(row.first), row.label_from_end(*last));
        let mut known = rows.iter().map(row).chain(others.iter().cloned()).collect_vec();
        if known.len() > 4 {
            known.splice(2..known.len() - 1, ["...".to_owned()]);
        }
        Error::UnknownVertex { label: label.to_owned(), known: known.join(", ") }
    }
}
