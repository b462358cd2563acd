//! A snapshot, whose reads of facts are too short to bear the cost of JSON.

use entry_core::{
    Snapshot, When,
    ops::{self, GetFactRequest, ListFactsRequest, Operation},
};
use pyo3::{
    IntoPyObjectExt,
    prelude::*,
    types::{PyDict, PyString},
};

use crate::{lazy::LazyFacts, raised, time};

#[pyclass(frozen, module = "entry._native")]
pub struct Frozen(pub Snapshot);

#[pymethods]
impl Frozen {
    #[getter]
    fn taken_at<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        time::to_datetime(py, self.0.taken_at())
    }

    /// Gives a list of facts as an object, and any other answer as JSON.
    fn call(&self, py: Python<'_>, operation: &str, request: &str) -> PyResult<Py<PyAny>> {
        let raised = |error| raised(py, error);
        if operation == ListFactsRequest::NAME {
            let facts = py.detach(|| self.0.list_facts(&ops::parse(request)?));
            return LazyFacts::from(facts.map_err(raised)?).into_py_any(py);
        }
        py.detach(|| self.0.call(operation, request)).map_err(raised)?.into_py_any(py)
    }

    /// Answers a plain `get_fact`, keeping the GIL, and leaves everything else to `call`.
    fn shortcut(
        &self,
        operation: &str,
        required: &Bound<'_, PyDict>,
        optional: &Bound<'_, PyDict>,
    ) -> Option<LazyFacts> {
        if operation != GetFactRequest::NAME {
            return None;
        }
        let mut request = GetFactRequest::default();
        for (name, value) in required.iter().chain(optional).filter(|(_, value)| !value.is_none()) {
            match name.cast::<PyString>().ok()?.to_str().ok()? {
                "key" => request.key = value.extract().ok()?,
                "at" => request.clocks.at = Some(when(&value)?),
                "known_at" => request.clocks.known_at = Some(when(&value)?),
                _ => return None,
            }
        }
        self.0.get_fact(&request).ok().map(LazyFacts::from)
    }
}

fn when(time: &Bound<'_, PyAny>) -> Option<When> {
    match time.cast::<PyString>() {
        Ok(text) => text.to_str().ok().map(When::from),
        Err(_) => time::from_datetime(time).map(When::from),
    }
}
