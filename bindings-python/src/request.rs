//! Turns a method's arguments into the JSON of a request.

use chrono::{DateTime, Utc};
use entry_core::Timestamp;
use pyo3::{
    intern,
    prelude::*,
    sync::PyOnceLock,
    types::{PyBool, PyDict, PyString, PyType},
};

/// The JSON of what most arguments are. All others are left to Python's encoder.
fn of_usual(value: &Bound<PyAny>) -> PyResult<Option<String>> {
    static DATETIME: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let (py, quoted) = (value.py(), |text: &str| serde_json::to_string(text).ok());
    Ok(if let Ok(text) = value.cast_exact::<PyString>() {
        text.to_str().ok().and_then(quoted)
    } else if let Ok(flag) = value.cast_exact::<PyBool>() {
        Some(flag.is_true().to_string())
    } else if value.is_exact_instance(DATETIME.import(py, "datetime", "datetime")?) {
        match value.extract::<DateTime<Utc>>() {
            Ok(time) => Some(format!("\"{}\"", Timestamp::from(time))),
            Err(_) => {
                quoted(value.call_method0(intern!(py, "isoformat"))?.cast::<PyString>()?.to_str()?)
            }
        }
    } else {
        None
    })
}

/// `encode` takes the operation and a value. An optional argument that is `None` is left out.
pub fn json_of(
    operation: &str,
    (required, optional): (&Bound<PyDict>, &Bound<PyDict>),
    encode: &Bound<PyAny>,
) -> PyResult<String> {
    let mut request = String::with_capacity(256);
    for (name, value) in
        required.iter().chain(optional.iter().filter(|(_, value)| !value.is_none()))
    {
        let json =
            of_usual(&value)?.map_or_else(|| encode.call1((operation, &value))?.extract(), Ok)?;
        let opening = if request.is_empty() { "{\"" } else { ",\"" };
        request.extend([opening, name.cast::<PyString>()?.to_str()?, "\":", &json]);
    }
    Ok(if request.is_empty() { "{}".into() } else { request + "}" })
}
