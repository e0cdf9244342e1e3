//! What a certificate proves, and its proof page by page.

use std::cell::RefCell;
use std::rc::Rc;

use mbd_certificate::{AnyReader, Error as Unreadable};
use mbd_checker::Checked;
use mbd_engine::{Error, Induction};
use mbd_prose::{Claims, Statement, Tour, Unconfirmed, sentences};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::Result;

thread_local! {
    /// The certificate that was checked last, if it was accepted and has theorems.
    static KEPT: RefCell<Option<Rc<Induction>>> = const { RefCell::new(None) };
}

pub fn kept() -> Result<Rc<Induction>> {
    Ok(KEPT.with_borrow(Clone::clone).ok_or("open the certificate again")?)
}

/// Whether the first line is a certificate's, of any version.
pub fn is_certificate(bytes: &[u8]) -> bool {
    matches!(AnyReader::new(bytes), Ok(_) | Err(Unreadable::Newer(_)))
}

pub fn check(name: &str, bytes: &[u8]) -> Result<Json> {
    KEPT.take();
    let rejected = |why| Error::Rejected(format!("{name}: {why}"));
    if !matches!(AnyReader::new(bytes), Ok(AnyReader::Theorems(_)))
        && let Checked::Claims(lines) = mbd_checker::check_any(bytes).map_err(rejected)?
    {
        let Claims { rows, legend } = Claims::new(&lines).map_err(rejected)?;
        let rows = Vec::from_iter(rows.into_iter().map(|[about, says]| (about, [says])));
        return Ok(json!({ "rows": rows, "legend": legend, "lemmas": null, "count": null }));
    }
    let induction = Induction::check(bytes).map_err(rejected)?;
    let stated = |theorem| Statement::checked(theorem, induction.motif().count);
    let mut statements = Vec::from_iter(induction.theorems().iter().map(stated));
    let legend = Unconfirmed::replace(&mut statements);
    let rows = Vec::from_iter(statements.iter().map(|one| (one.subject(), sentences(one))));
    let (lemmas, count) = (induction.shapes().len(), induction.motif().count);
    KEPT.set(Some(induction.into()));
    Ok(json!({ "rows": rows, "legend": legend, "lemmas": lemmas, "count": count }))
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Page {
    Method,
    Start,
    Lemma(usize),
}

pub fn page(page: Page) -> Result<String> {
    let induction = kept()?;
    let (tour, lemmas) = (Tour(&induction), induction.shapes().len());
    Ok(match page {
        Page::Method => tour.method(),
        Page::Start => tour.start()?,
        Page::Lemma(number) => {
            tour.lemma(number).ok_or_else(|| format!("the lemmas are numbered 1 to {lemmas}"))?
        }
    })
}
