//! Instants as `datetime`s, by their distance from the epoch, which is exact and needs no text.

use entry_core::{
    Timestamp,
    time::{DAY, SECOND},
};
use pyo3::{
    intern,
    prelude::*,
    sync::PyOnceLock,
    types::{PyDateTime, PyDelta, PyTzInfo},
};

fn epoch<'py>(py: Python<'py>) -> PyResult<&'py Bound<'py, PyDateTime>> {
    static EPOCH: PyOnceLock<Py<PyDateTime>> = PyOnceLock::new();
    let make = || {
        let utc = PyTzInfo::utc(py)?;
        PyDateTime::new(py, 1970, 1, 1, 0, 0, 0, 0, Some(&utc)).map(Bound::unbind)
    };
    Ok(EPOCH.get_or_try_init(py, make)?.bind(py))
}

pub fn to_datetime(py: Python<'_>, time: Timestamp) -> PyResult<Bound<'_, PyAny>> {
    let micros = time.micros();
    let [days, seconds, micros] =
        [micros / DAY, micros % DAY / SECOND, micros % SECOND].map(|part| part as i32);
    epoch(py)?.add(PyDelta::new(py, days, seconds, micros, true)?)
}

/// `None` for anything but an aware `datetime`.
pub fn from_datetime(time: &Bound<'_, PyAny>) -> Option<Timestamp> {
    let py = time.py();
    let since = time.cast::<PyDateTime>().ok()?.sub(epoch(py).ok()?).ok()?;
    let part = |name| since.getattr(name).ok()?.extract::<i64>().ok();
    let (days, seconds) = (part(intern!(py, "days"))?, part(intern!(py, "seconds"))?);
    Some(Timestamp::from_micros(days * DAY + seconds * SECOND + part(intern!(py, "microseconds"))?))
}
