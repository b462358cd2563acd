//! The store for Python. Requests cross as JSON, and answers as objects.

mod answer;
mod request;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

// For its allocator.
use entry_cli as _;
use entry_core::{Error, Snapshot, ops};
use entry_store::Store;
use pyo3::{prelude::*, types::PyDict};

use crate::answer::{Pending, Shape};

/// The error as the exception that the package has for its code.
fn raised(py: Python<'_>, error: Error) -> PyErr {
    let json = entry_core::to_json(&error).unwrap_or(error.message);
    py.import("entry._error")
        .and_then(|errors| errors.call_method1("from_json", (json,)))
        .map_or_else(|failure| failure, PyErr::from_value)
}

/// Runs an operation without the GIL.
fn answered<'py>(
    py: Python<'py>,
    shape: &Shape,
    run: impl FnOnce() -> entry_core::Result<Pending> + Send,
) -> PyResult<Bound<'py, PyAny>> {
    py.detach(run).map_err(|error| raised(py, error))?.into_object(py, shape)
}

#[pyclass(frozen, module = "entry._native")]
struct Engine(Store);

#[pymethods]
impl Engine {
    #[new]
    fn new(py: Python<'_>, folder: PathBuf, bare: bool) -> PyResult<Self> {
        let open = if bare { Store::bare } else { Store::discover };
        py.detach(|| open(&folder)).map(Self).map_err(|error| raised(py, error))
    }

    #[getter]
    fn root(&self) -> &Path {
        self.0.root()
    }

    fn call<'py>(
        &self,
        shape: &Shape,
        operation: &str,
        required: &Bound<'py, PyDict>,
        optional: &Bound<'py, PyDict>,
        encode: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let request = request::json_of(operation, (required, optional), encode)?;
        answered(encode.py(), shape, || {
            ops::call_as::<Pending>(ops::Caller::Program, &self.0, operation, &request)
        })
    }

    fn snapshot(&self, py: Python<'_>) -> PyResult<Frozen> {
        py.detach(|| Snapshot::new(Arc::new(self.0.clone())))
            .map(Frozen)
            .map_err(|error| raised(py, error))
    }
}

#[pyclass(frozen, module = "entry._native")]
struct Frozen(Snapshot);

#[pymethods]
impl Frozen {
    #[getter]
    fn taken_at(&self) -> String {
        self.0.taken_at().to_string()
    }

    fn call<'py>(
        &self,
        shape: &Shape,
        operation: &str,
        required: &Bound<'py, PyDict>,
        optional: &Bound<'py, PyDict>,
        encode: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let request = request::json_of(operation, (required, optional), encode)?;
        answered(encode.py(), shape, || self.0.call_as::<Pending>(operation, &request))
    }
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{Engine, Frozen, Shape};

    #[pymodule_export]
    #[allow(non_upper_case_globals)]
    const version: &str = env!("CARGO_PKG_VERSION");
}
