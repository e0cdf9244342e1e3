//! Where a run's certificate goes: into the store, into a file that the user names, or nowhere.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use flate2::bufread::GzDecoder;
use mbd_certificate::{Line, Version, Writer};
use mbd_checker::Checker;
use mbd_storage::{Store, durable};
use tempfile::TempPath;

use super::relay::relay;
use crate::destination::Destination;
use crate::error::Error;
use crate::keeping::{self, Tell};
use crate::rows::Certified;
use crate::settings::Settings;

/// How many of a certificate's first `bytes` lie in whole gzip members with the right checksums.
/// What follows them, such as the tail that a kill leaves, is not looked at.
pub(crate) fn intact_length(path: &Path, bytes: u64) -> u64 {
    let Ok(file) = File::open(path) else { return 0 };
    let (mut input, mut intact) = (BufReader::new(file).take(bytes), 0);
    while intact < bytes && io::copy(&mut GzDecoder::new(&mut input), &mut io::sink()).is_ok() {
        intact = bytes - input.limit();
    }
    intact
}

/// A growing certificate, of which every line is checked. By default no file keeps it.
#[derive(Default)]
pub(crate) struct ProofFile(Option<OpenFile>, Checker);

struct OpenFile {
    writer: Writer<File>,
    /// A second handle on the writer's file.
    file: File,
    /// The length at the last claim.
    valid: u64,
    place: Place,
}

struct Place {
    path: PathBuf,
    /// What stands in for a user's file until the run ends. A store's file has none.
    draft: Option<TempPath>,
}

impl Place {
    fn error(&self, cause: io::Error) -> Error {
        match self.draft {
            Some(_) => Error::unwritable(&self.path, cause),
            None => Error::in_store("write to", &self.path, cause),
        }
    }
}

impl ProofFile {
    pub(crate) fn in_store(store: Option<&Store>) -> Result<Self, Error> {
        let Some(store) = store else { return Ok(Self::default()) };
        let (file, path) = store.new_certificate()?;
        Self::new(file, Place { path, draft: None })
    }

    /// The file that `settings` ask for, if any. It is tried at once, but left alone until the end.
    pub(crate) fn asked_for(settings: &Settings) -> Result<Option<Self>, Error> {
        let Some(path) = &settings.certificate else { return Ok(None) };
        let real = |path: &Path| path.canonicalize().ok();
        let paths = real(path).zip(settings.store.as_deref().and_then(real));
        if paths.is_some_and(|(file, store)| file.starts_with(store)) {
            return Err(Error::unwritable(path, "it is one of the store's own files"));
        }
        let (file, draft) = Destination::of_certificate(path)?.draft()?.into_parts();
        Self::new(file, Place { path: path.to_owned(), draft: Some(draft) }).map(Some)
    }

    fn new(file: File, place: Place) -> Result<Self, Error> {
        let writer = Writer::new(file.try_clone().map_err(|cause| place.error(cause))?);
        Ok(Self(Some(OpenFile { writer, file, valid: 0, place }), Checker::default()))
    }

    /// Gives the file at least this version from the next commit on.
    pub(crate) fn require(&mut self, version: Version) {
        self.0.iter_mut().for_each(|file| file.writer.require(version));
    }

    /// Checks and writes the lines that `prove` makes about `subject`. If either fails, `halt` is called.
    pub(crate) fn append<T>(
        &mut self,
        subject: &str,
        halt: impl Fn() + Sync,
        prove: impl FnOnce(&mut (dyn FnMut(Line) + Send)) -> T,
    ) -> Result<T, Error> {
        let check = |line: &Line| self.1.feed(line).map_err(|why| Error::rejected(subject, why));
        let write = |line: &Line| {
            let Some(OpenFile { writer, place, .. }) = &mut self.0 else { return Ok(()) };
            writer.write(line).map_err(|cause| place.error(cause))
        };
        relay(prove, check, write, halt)
    }

    /// Makes all that was written, which ends with a claim, survive a power cut.
    pub(crate) fn commit(&mut self) -> Result<Certified, Error> {
        let Some(OpenFile { writer, file, valid, place }) = &mut self.0 else {
            return Ok(Certified::default());
        };
        let synced = writer.end_member().and_then(|bytes| durable::sync(file).map(|()| bytes));
        *valid = synced.map_err(|cause| place.error(cause))?;
        let name = place.path.file_name().filter(|_| place.draft.is_none()).unwrap_or_default();
        Ok(Certified { file: name.to_string_lossy().into_owned(), bytes: *valid })
    }

    /// Cuts off the lemmas after the last claim, and gives a user's file its name. Without a claim,
    /// no file is left.
    pub(crate) fn finish(self, tell: Tell) -> Result<(), Error> {
        let Some(OpenFile { writer, file, valid, mut place }) = self.0 else { return Ok(()) };
        drop(writer);
        file.set_len(valid).map_err(|cause| place.error(cause))?;
        match (place.draft.take(), valid) {
            (None, 0) => std::fs::remove_file(&place.path).map_err(|cause| place.error(cause)),
            (None, _) | (_, 0) => Ok(()),
            (Some(draft), _) => {
                drop(file);
                keeping::replace(&draft, &place.path, tell)
                    .map_err(|cause| Error::unwritable(&place.path, cause))
            }
        }
    }
}
