//! Turns an answer into Python's objects, as the annotations of its class describe them.

use std::{cell::RefCell, fmt::Display};

use entry_core::ops::Form;
use pyo3::{
    IntoPyObjectExt,
    exceptions::PyTypeError,
    prelude::*,
    sync::PyOnceLock,
    types::{PyList, PyString, PyType},
};
use serde::{
    Serialize,
    ser::{self, Impossible, SerializeMap, SerializeSeq, SerializeStruct},
};

type Object<'py> = Bound<'py, PyAny>;

/// What a value becomes. `None` fits any.
#[pyclass(frozen, module = "entry._native")]
pub struct Shape(Kind);

enum Kind {
    Plain,
    Json,
    /// With the function that reads its text.
    Time(Py<PyAny>),
    List(Py<Shape>),
    /// Each field has its key in JSON, and its attribute.
    Record(Py<PyType>, Vec<(String, Py<PyString>, Py<Shape>)>),
}

#[pymethods]
impl Shape {
    #[staticmethod]
    fn plain() -> Self {
        Self(Kind::Plain)
    }

    #[staticmethod]
    fn json() -> Self {
        Self(Kind::Json)
    }

    #[staticmethod]
    fn time(read: Py<PyAny>) -> Self {
        Self(Kind::Time(read))
    }

    #[staticmethod]
    fn list_of(item: Py<Shape>) -> Self {
        Self(Kind::List(item))
    }

    #[staticmethod]
    fn record(class: Py<PyType>, fields: Vec<(String, Py<PyString>, Py<Shape>)>) -> Self {
        Self(Kind::Record(class, fields))
    }
}

/// An answer that was found without the GIL, and waits for it.
pub struct Pending(Box<dyn for<'c, 'py> FnOnce(Builder<'c, 'py>) -> Built<'py> + Send>);

impl Form for Pending {
    type Answer = Self;

    fn of(answer: impl Serialize + Send + 'static) -> entry_core::Result<Self> {
        Ok(Self(Box::new(move |builder| builder.build(&answer))))
    }
}

impl Pending {
    pub fn into_object<'py>(self, py: Python<'py>, shape: &Shape) -> PyResult<Object<'py>> {
        self.0(Builder { py, shape, times: &RefCell::default() }).map_err(|failure| failure.0)
    }
}

#[derive(Debug)]
struct Failure(PyErr);

type Built<'py> = Result<Object<'py>, Failure>;

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Failure {}

impl ser::Error for Failure {
    fn custom<T: Display>(cause: T) -> Self {
        Self(PyTypeError::new_err(cause.to_string()))
    }
}

fn misfit<T>() -> Result<T, Failure> {
    Err(ser::Error::custom("the answer does not fit its class"))
}

#[derive(Default)]
struct Times<'py> {
    text: String,
    /// The last one with its text, since neighbouring fields often have the same.
    last: Option<(String, Object<'py>)>,
}

#[derive(Clone, Copy)]
struct Builder<'c, 'py> {
    py: Python<'py>,
    shape: &'c Shape,
    times: &'c RefCell<Times<'py>>,
}

impl<'c, 'py> Builder<'c, 'py> {
    fn build(self, value: &(impl Serialize + ?Sized)) -> Built<'py> {
        match self.shape.0 {
            Kind::Json => self.load(&serde_json::to_string(value).or_else(|_| misfit())?),
            _ => value.serialize(self),
        }
    }

    fn load(self, json: &str) -> Built<'py> {
        static LOADS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        match json.starts_with('"').then(|| serde_json::from_str::<&str>(json)) {
            Some(Ok(text)) => self.plain(text),
            _ => Ok(LOADS.import(self.py, "json", "loads")?.call1((json,))?),
        }
    }

    fn plain(self, value: impl IntoPyObject<'py>) -> Built<'py> {
        Ok(value.into_bound_py_any(self.py)?)
    }

    fn time(self, read: &Py<PyAny>, value: &(impl Display + ?Sized)) -> Built<'py> {
        let Times { text, last } = &mut *self.times.borrow_mut();
        text.clear();
        std::fmt::write(text, format_args!("{value}")).or_else(|_| misfit())?;
        if let Some((_, time)) = last.as_ref().filter(|(other, _)| other == text) {
            return Ok(time.clone());
        }
        let time = read.bind(self.py).call1((text.as_str(),))?;
        let spare = last.take().map(|(spare, _)| spare).unwrap_or_default();
        *last = Some((std::mem::replace(text, spare), time.clone()));
        Ok(time)
    }

    fn record(self) -> Result<Record<'c, 'py>, Failure> {
        let Kind::Record(class, fields) = &self.shape.0 else { return misfit() };
        Ok(Record { builder: self, object: class.bind(self.py).call0()?, fields, next: 0 })
    }
}

macro_rules! plain {
    ($($method:ident($type:ty))*) => {
        $(fn $method(self, value: $type) -> Built<'py> {
            self.plain(value)
        })*
    };
}

macro_rules! unused {
    ($($method:ident($($type:ty),*) -> $answer:ty;)*) => {
        $(fn $method(self, $(_: $type),*) -> Result<$answer, Failure> {
            misfit()
        })*
    };
}

impl<'c, 'py> ser::Serializer for Builder<'c, 'py> {
    type Ok = Object<'py>;
    type Error = Failure;
    type SerializeSeq = Items<'c, 'py>;
    type SerializeMap = Record<'c, 'py>;
    type SerializeStruct = Record<'c, 'py>;
    type SerializeTuple = Impossible<Self::Ok, Failure>;
    type SerializeTupleStruct = Self::SerializeTuple;
    type SerializeTupleVariant = Self::SerializeTuple;
    type SerializeStructVariant = Self::SerializeTuple;

    plain! {
        serialize_bool(bool) serialize_char(char) serialize_f64(f64)
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64)
    }

    unused! {
        serialize_f32(f32) -> Self::Ok;
        serialize_bytes(&[u8]) -> Self::Ok;
        serialize_unit() -> Self::Ok;
        serialize_unit_struct(&'static str) -> Self::Ok;
        serialize_tuple(usize) -> Self::SerializeTuple;
        serialize_tuple_struct(&'static str, usize) -> Self::SerializeTuple;
        serialize_tuple_variant(&'static str, u32, &'static str, usize) -> Self::SerializeTuple;
        serialize_struct_variant(&'static str, u32, &'static str, usize) -> Self::SerializeTuple;
    }

    fn serialize_str(self, text: &str) -> Built<'py> {
        match &self.shape.0 {
            Kind::Time(read) => self.time(read, text),
            _ => self.plain(text),
        }
    }

    fn collect_str<T: Display + ?Sized>(self, value: &T) -> Built<'py> {
        match &self.shape.0 {
            Kind::Time(read) => self.time(read, value),
            _ => self.plain(value.to_string()),
        }
    }

    fn serialize_none(self) -> Built<'py> {
        Ok(self.py.None().into_bound(self.py))
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Built<'py> {
        value.serialize(self)
    }

    fn serialize_unit_variant(self, _: &'static str, _: u32, name: &'static str) -> Built<'py> {
        self.plain(name)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        value: &T,
    ) -> Built<'py> {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: ?Sized>(
        self,
        _: &'static str,
        _: u32,
        _: &'static str,
        _: &T,
    ) -> Built<'py> {
        misfit()
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Items<'c, 'py>, Failure> {
        let Kind::List(item) = &self.shape.0 else { return misfit() };
        Ok(Items(Self { shape: item.get(), ..self }, PyList::empty(self.py)))
    }

    /// A struct with a flattened field comes as a map.
    fn serialize_map(self, _: Option<usize>) -> Result<Record<'c, 'py>, Failure> {
        self.record()
    }

    fn serialize_struct(self, _: &'static str, _: usize) -> Result<Record<'c, 'py>, Failure> {
        self.record()
    }
}

struct Items<'c, 'py>(Builder<'c, 'py>, Bound<'py, PyList>);

impl<'py> SerializeSeq for Items<'_, 'py> {
    type Ok = Object<'py>;
    type Error = Failure;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, item: &T) -> Result<(), Failure> {
        Ok(self.1.append(self.0.build(item)?)?)
    }

    fn end(self) -> Built<'py> {
        Ok(self.1.into_any())
    }
}

struct Record<'c, 'py> {
    builder: Builder<'c, 'py>,
    object: Object<'py>,
    fields: &'c [(String, Py<PyString>, Py<Shape>)],
    /// The field that is expected next.
    next: usize,
}

impl Record<'_, '_> {
    fn find(&mut self, key: &str) -> Result<(), Failure> {
        let found =
            (self.next..self.fields.len()).chain(0..self.next).find(|at| self.fields[*at].0 == key);
        found.map_or_else(misfit, |found| {
            self.next = found;
            Ok(())
        })
    }
}

impl<'py> SerializeMap for Record<'_, 'py> {
    type Ok = Object<'py>;
    type Error = Failure;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Failure> {
        let key = serde_json::to_value(key).or_else(|_| misfit())?;
        self.find(key.as_str().unwrap_or_default())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Failure> {
        let (_, attribute, shape) = &self.fields[self.next];
        self.next += 1;
        let value = Builder { shape: shape.get(), ..self.builder }.build(value)?;
        Ok(self.object.setattr(attribute.bind(self.builder.py), value)?)
    }

    fn end(self) -> Built<'py> {
        Ok(self.object)
    }
}

impl<'py> SerializeStruct for Record<'_, 'py> {
    type Ok = Object<'py>;
    type Error = Failure;

    fn serialize_field<T: Serialize + ?Sized>(
        &mut self,
        key: &'static str,
        value: &T,
    ) -> Result<(), Failure> {
        self.find(key)?;
        self.serialize_value(value)
    }

    fn end(self) -> Built<'py> {
        Ok(self.object)
    }
}
