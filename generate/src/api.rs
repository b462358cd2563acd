//! The core's JSON schemas, reduced to what a language needs to declare them.

use entry_core::{Code, Snapshot, ops};
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value};

pub struct Api {
    pub methods: Vec<Method>,
    /// Each after those that it refers to.
    pub definitions: Vec<Definition>,
}

pub struct Method {
    pub name: &'static str,
    pub doc: String,
    pub writes: bool,
    /// The positional ones first, in their order.
    pub parameters: Vec<Field>,
    /// How many parameters may be given without a name.
    pub positional: usize,
    pub answer: Type,
}

pub struct Field {
    pub name: String,
    pub doc: String,
    pub of: Type,
    pub required: bool,
}

pub struct Definition {
    pub name: String,
    pub doc: String,
    pub shape: Shape,
}

pub enum Shape {
    Record(Vec<Field>),
    Alias(Type),
}

pub enum Type {
    Text,
    Integer,
    Float,
    Boolean,
    Instant,
    Day,
    /// A function from a prompt to a reply, which the package calls itself.
    Judge,
    /// A time in a request.
    When,
    Json,
    Choice(Vec<String>),
    Named(String),
    List(Box<Type>),
    Map(Box<Type>),
    Nullable(Box<Type>),
}

impl Api {
    pub fn of_core() -> Self {
        let mut requests =
            SchemaSettings::default().with(|all| all.inline_subschemas = true).into_generator();
        let mut answers = SchemaSettings::default().for_serialize().into_generator();
        answers.subschema_for::<Code>();
        let methods: Vec<_> =
            ops::descriptions(&mut requests, &mut answers).iter().map(Method::of).collect();
        let mut definitions = Vec::new();
        let mut waiting = answers.take_definitions(false);
        while let Some(name) = waiting.keys().min().cloned() {
            define(&name, &mut waiting, &mut definitions);
        }
        Self { methods, definitions }
    }

    /// The code of the methods that a snapshot has too, of the other portable ones, and of the rest.
    pub fn methods_as(&self, code: fn(&Method) -> String) -> [String; 3] {
        let group = |method: &Method| match method.name {
            name if Snapshot::OPERATIONS.contains(&name) => 0,
            name if ops::NATIVE_ONLY.contains(&name) => 2,
            _ => 1,
        };
        [0, 1, 2].map(|wanted| {
            self.methods.iter().filter(|method| group(method) == wanted).map(code).collect()
        })
    }

    pub fn error_codes(&self) -> &[String] {
        match self.definitions.iter().find(|definition| definition.name == "Code") {
            Some(Definition { shape: Shape::Alias(Type::Choice(codes)), .. }) => codes,
            _ => panic!("`Code` must be a plain enum"),
        }
    }
}

impl Method {
    fn of(operation: &ops::Description) -> Self {
        let request = operation.request.as_value();
        let mut parameters = fields(request);
        parameters.sort_by_key(|field| {
            operation.positional.iter().position(|name| *name == field.name).unwrap_or(usize::MAX)
        });
        if parameters.iter().any(|field| field.name == "prompt") {
            let doc =
                "Takes a prompt and gives a model's reply, whose verdicts are recorded".to_owned();
            parameters.push(Field { name: "judge".into(), doc, of: Type::Judge, required: false });
        }
        Self {
            name: operation.name,
            doc: doc(request),
            writes: operation.writes,
            positional: (parameters.iter())
                .filter(|field| operation.positional.contains(&field.name))
                .count(),
            parameters,
            answer: Type::of(operation.answer.as_value()),
        }
    }
}

fn define(name: &str, waiting: &mut Map<String, Value>, defined: &mut Vec<Definition>) {
    let Some(schema) = waiting.remove(name) else { return };
    let shape = match schema.get("properties") {
        Some(_) => Shape::Record(fields(&schema)),
        None => Shape::Alias(Type::of(&schema)),
    };
    let parts = match &shape {
        Shape::Record(fields) => fields.iter().map(|field| &field.of).collect(),
        Shape::Alias(of) => vec![of],
    };
    for part in parts.into_iter().filter_map(Type::definition) {
        define(part, waiting, defined);
    }
    defined.push(Definition { name: name.to_owned(), doc: doc(&schema), shape });
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn doc(schema: &Value) -> String {
    entry_core::text::one_line(schema["description"].as_str().unwrap_or_default())
}

fn fields(schema: &Value) -> Vec<Field> {
    assert!(schema.get("oneOf").is_none(), "a flattened enum is not supported: {schema}");
    let field = |(name, property): (&String, &Value)| Field {
        name: name.clone(),
        doc: doc(property),
        of: Type::of(property),
        required: items(&schema["required"]).iter().any(|required| required == name),
    };
    schema["properties"].as_object().into_iter().flatten().map(field).collect()
}

impl Type {
    fn of(schema: &Value) -> Self {
        if schema["format"] == "json" {
            return Self::Json;
        }
        if let Some(reference) = schema["$ref"].as_str() {
            return Self::Named(reference.rsplit('/').next().unwrap_or_default().to_owned());
        }
        if let [only, null] = items(&schema["anyOf"])
            && null["type"] == "null"
        {
            return Self::of(only).nullable();
        }
        if let [only, null] = items(&schema["type"])
            && null == "null"
        {
            let mut schema = schema.clone();
            schema["type"] = only.clone();
            return Self::of(&schema).nullable();
        }
        if let Some(words) = choices(schema) {
            return Self::Choice(words);
        }
        match (schema["type"].as_str(), schema["format"].as_str()) {
            (Some("string"), Some("when")) => Self::When,
            (Some("string"), Some("date-time")) => Self::Instant,
            (Some("string"), Some("date")) => Self::Day,
            (Some("string"), _) => Self::Text,
            (Some("integer"), _) => Self::Integer,
            (Some("number"), _) => Self::Float,
            (Some("boolean"), _) => Self::Boolean,
            (Some("array"), _) => Self::List(Self::of(&schema["items"]).into()),
            (Some("object"), _) if schema["additionalProperties"].is_object() => {
                Self::Map(Self::of(&schema["additionalProperties"]).into())
            }
            // Whatever else serde can write, such as an enum with data, stays plain JSON.
            _ => Self::Json,
        }
    }

    fn nullable(self) -> Self {
        match self {
            Self::Json | Self::Nullable(_) => self,
            other => Self::Nullable(other.into()),
        }
    }

    pub fn without_null(&self) -> &Self {
        if let Self::Nullable(inner) = self { inner } else { self }
    }

    fn definition(&self) -> Option<&str> {
        match self {
            Self::Named(name) => Some(name),
            Self::List(inner) | Self::Map(inner) | Self::Nullable(inner) => inner.definition(),
            _ => None,
        }
    }
}

/// The words of an enum without data. Documented variants come as `oneOf`, the others as `enum`.
fn choices(schema: &Value) -> Option<Vec<String>> {
    if let Some(variants) = schema["oneOf"].as_array() {
        return variants.iter().map(choices).collect::<Option<Vec<_>>>().map(|all| all.concat());
    }
    let words = items(&schema["enum"]).iter().chain(schema.get("const"));
    Some(words.filter_map(Value::as_str).map(str::to_owned).collect::<Vec<_>>())
        .filter(|words| !words.is_empty())
}

pub fn pascal_case(name: &str) -> String {
    name.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

pub fn quoted<'a>(words: impl IntoIterator<Item = &'a String>, separator: &str) -> String {
    words.into_iter().map(|word| format!("{word:?}")).collect::<Vec<_>>().join(separator)
}
