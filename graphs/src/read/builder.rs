//! A graph gathered label by label, with the checks that all formats share.

use std::collections::HashMap;

use super::{Fault, fail};
use crate::{Graph, MAX_ORDER};

/// The most characters in a label.
const MAX_LABEL: usize = 100;

#[derive(Default)]
pub(super) struct Builder {
    labels: Vec<String>,
    vertices: HashMap<String, usize>,
    edges: Vec<(usize, usize)>,
}

impl Builder {
    /// The vertex with this label, which is added if it is new.
    pub fn vertex(&mut self, line: usize, label: &str) -> Result<usize, Fault> {
        if let Some(&vertex) = self.vertices.get(label) {
            return Ok(vertex);
        }
        if self.labels.len() == MAX_ORDER {
            return fail(line, format!("too many vertices: the limit is {MAX_ORDER}"));
        }
        if label.is_empty() || label.chars().count() > MAX_LABEL {
            return fail(line, format!("a label must have from 1 to {MAX_LABEL} characters"));
        }
        if label.contains(char::is_control) {
            return fail(line, format!("{label:?} holds a line break or a control character"));
        }
        // `1.1` and `1.10` are two squares of a grid, but `1` and `1.0` may well be one vertex.
        let whole =
            |label: &str| label.parse::<f64>().ok().filter(|x| x.fract() == 0.0 && x.abs() < 1e15);
        let same_number = |known: &&String| whole(known).is_some() && whole(known) == whole(label);
        if let Some(known) = self.labels.iter().find(same_number) {
            return fail(line, format!("`{known}` and `{label}` are one number; write it one way"));
        }
        self.vertices.insert(label.to_owned(), self.labels.len());
        self.labels.push(label.to_owned());
        Ok(self.labels.len() - 1)
    }

    pub fn edge(&mut self, line: usize, a: &str, b: &str) -> Result<(), Fault> {
        if a == b {
            return fail(line, format!("vertex {a:.40} has a loop, and loops are not supported"));
        }
        let edge = (self.vertex(line, a)?, self.vertex(line, b)?);
        self.edges.push(edge);
        Ok(())
    }

    /// The vertices are in rising order if all are whole numbers, and otherwise as they were met.
    pub fn finish(self) -> Graph {
        let mut sorted: Vec<usize> = (0..self.labels.len()).collect();
        let numbers: Result<Vec<i64>, _> = self.labels.iter().map(|label| label.parse()).collect();
        if let Ok(numbers) = numbers {
            sorted.sort_by_key(|&vertex| numbers[vertex]);
        }
        let mut place = vec![0; sorted.len()];
        sorted.iter().enumerate().for_each(|(new, &old)| place[old] = new);
        Graph::new(
            sorted.iter().map(|&vertex| self.labels[vertex].clone()),
            self.edges.iter().map(|&(a, b)| (place[a], place[b])),
        )
    }
}
