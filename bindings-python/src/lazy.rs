//! Facts that stay in Rust until they are read.
//!
//! These stand in for the generated classes. They convert the fields that loops read, and build the
//! generated object from JSON for anything else, so a new field needs no code here.

use std::sync::Arc;

use entry_core::{Fact, Timestamp, ops};
use pyo3::{
    IntoPyObjectExt,
    prelude::*,
    sync::PyOnceLock,
    types::{PyList, PyString},
};

use crate::{raised, time::to_datetime};

type Object<'py> = Bound<'py, PyAny>;

fn from_json<'py>(py: Python<'py>, json: &str) -> PyResult<Object<'py>> {
    static LOADS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    LOADS.import(py, "json", "loads")?.call1((json,))
}

fn end(py: Python<'_>, time: Option<Timestamp>) -> PyResult<Option<Object<'_>>> {
    time.map(|time| to_datetime(py, time)).transpose()
}

/// The methods of a stand-in for the generated class `$class`, whose Rust value `get` gives.
macro_rules! stand_in {
    ($lazy:ident, $class:literal, { $($getters:tt)* }) => {
        impl $lazy {
            fn generated<'py>(&self, py: Python<'py>) -> PyResult<&Object<'py>> {
                let build = || {
                    let json = ops::to_json(self.get()).map_err(|error| raised(py, error))?;
                    Ok::<_, PyErr>(self.__class__(py)?.call1((from_json(py, &json)?,))?.unbind())
                };
                Ok(self.generated.get_or_try_init(py, build)?.bind(py))
            }
        }

        #[pymethods]
        impl $lazy {
            $($getters)*

            /// What `isinstance` asks of a proxy.
            #[getter]
            fn __class__<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
                static CLASS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
                CLASS.import(py, "entry.answers", $class).cloned()
            }

            fn __getattr__<'py>(&self, name: &Bound<'py, PyString>) -> PyResult<Object<'py>> {
                self.generated(name.py())?.getattr(name)
            }

            fn __eq__(&self, other: &Object<'_>) -> PyResult<bool> {
                self.generated(other.py())?.eq(other)
            }

            fn __repr__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyString>> {
                self.generated(py)?.repr()
            }

            fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
                self.generated(py)?.call_method0("__reduce__")
            }
        }
    };
}

#[pyclass(frozen, name = "Facts", module = "entry._native")]
pub struct LazyFacts {
    answer: Arc<ops::Facts>,
    list: PyOnceLock<Py<PyList>>,
    generated: PyOnceLock<Py<PyAny>>,
}

impl From<ops::Facts> for LazyFacts {
    fn from(answer: ops::Facts) -> Self {
        Self { answer: answer.into(), list: PyOnceLock::new(), generated: PyOnceLock::new() }
    }
}

impl LazyFacts {
    fn get(&self) -> &ops::Facts {
        &self.answer
    }
}

stand_in!(LazyFacts, "Facts", {
    #[getter]
    fn facts(&self, py: Python<'_>) -> PyResult<&Py<PyList>> {
        let fact =
            |index| LazyFact { answer: self.answer.clone(), index, generated: PyOnceLock::new() };
        let indexes = 0..self.answer.facts.len();
        self.list.get_or_try_init(py, || PyList::new(py, indexes.map(fact)).map(Bound::unbind))
    }

    #[getter]
    fn at<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        to_datetime(py, self.answer.at)
    }

    #[getter]
    fn known_at<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        to_datetime(py, self.answer.known_at)
    }

    #[getter]
    fn omitted(&self) -> usize {
        self.answer.omitted
    }
});

#[pyclass(frozen, name = "Fact", module = "entry._native")]
struct LazyFact {
    answer: Arc<ops::Facts>,
    index: usize,
    generated: PyOnceLock<Py<PyAny>>,
}

impl LazyFact {
    fn get(&self) -> &Fact {
        &self.answer.facts[self.index]
    }
}

stand_in!(LazyFact, "Fact", {
    #[getter]
    fn key(&self) -> &str {
        &self.get().key
    }

    #[getter]
    fn value<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let value = &self.get().value;
        let json = value.source();
        if let Some(text) = value.as_text() {
            text.into_bound_py_any(py)
        } else if let Ok(integer) = json.parse::<i64>() {
            integer.into_bound_py_any(py)
        } else if let Some(fraction) = json.parse::<f64>().ok().filter(|_| json.contains('.')) {
            fraction.into_bound_py_any(py)
        } else {
            from_json(py, json)
        }
    }

    #[getter]
    fn valid_from<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        to_datetime(py, self.get().valid_from)
    }

    #[getter]
    fn valid_to<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        end(py, self.get().valid_to)
    }

    #[getter]
    fn known_from<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        to_datetime(py, self.get().known_from)
    }

    #[getter]
    fn known_to<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        end(py, self.get().known_to)
    }

    #[getter]
    fn contested(&self) -> bool {
        self.get().contested
    }
});
