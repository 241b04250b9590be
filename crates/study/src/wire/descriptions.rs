//! Generates the API's types for TypeScript and its OpenAPI description, and checks that the committed files are those.

use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

use super::{Failure, Fields, ROUTES, answers, declarations, fields_of};

/// The statuses of a refusal, with their causes.
const REFUSALS: [(&str, &str); 5] = [
    ("400", "A field or a position is bad."),
    ("403", "The page or the host name is not allowed."),
    ("408", "The body took too long to arrive."),
    ("413", "The body is larger than 1 MB."),
    ("503", "The server is busy, or the time ran out."),
];
/// The cause of the status 431, which is the one refusal that has no body.
const LONG_HEAD: &str = "The address and the headers are too long. Up to 32 kB are always taken.";

fn check(path: &str, text: &str) {
    if std::env::var_os("BLESS").is_some() {
        std::fs::write(path, text).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == text, "run BLESS=1 cargo test wire");
}

#[test]
fn the_typescript_types_are_these() {
    let routes = ROUTES.iter().zip(answers(&mut Default::default()));
    let routes: String =
        routes.map(|(route, answer)| format!("{}: [Request, {answer}], ", route.0)).collect();
    let text = format!(
        "// Generated from crates/study/src/wire: the requests and answers of quatre's JSON API.\n{}\n\
         /** The types of the request and the answer, for each route of the API. */\nexport type Routes = {{ {routes}}};\n",
        declarations(&ts_rs::Config::new().with_large_int("number"))
    );
    check("../../web/engine/api.d.ts", &text);
}

#[test]
fn the_openapi_description_is_of_these_types() {
    let settings = SchemaSettings::draft2020_12()
        .with(|own| own.definitions_path = "/components/schemas".into());
    let mut schemas = settings.into_generator();
    let (answers, _) = (answers(&mut schemas), schemas.subschema_for::<Failure>());
    let fields = <Fields as schemars::JsonSchema>::json_schema(&mut schemas).to_value();
    let content = |schema: Value| json!({ "application/json": { "schema": schema } });
    let reply = |text: &str, name: &str| json!({ "description": text, "content": content(json!({ "$ref": format!("#/components/schemas/{name}") })) });
    let mut paths = Map::new();
    for (&(route, _, summary), answer) in ROUTES.iter().zip(answers) {
        let own: Map<_, _> = fields_of(route)
            .into_iter()
            .map(|name| (name.to_owned(), fields["properties"][name].clone()))
            .collect();
        assert!(own.values().all(Value::is_object), "{route}");
        let refusals = REFUSALS.map(|(status, cause)| (status.to_owned(), reply(cause, "Failure")));
        let others =
            [("200", reply(summary, answer)), ("431", json!({ "description": LONG_HEAD }))];
        let responses: Map<_, _> = refusals
            .into_iter()
            .chain(others.map(|(status, reply)| (status.to_owned(), reply)))
            .collect();
        let body =
            content(json!({ "type": "object", "properties": own, "additionalProperties": false }));
        let post = json!({ "operationId": route, "summary": summary, "requestBody": { "required": true, "content": body }, "responses": responses });
        // A query can hold only the fields that are one word or number.
        let parameter = |(name, schema): (&String, &Value)| {
            let kind = match (&schema["type"][0], name.as_str()) {
                (_, "first" | "player") => json!({ "$ref": "#/components/schemas/Player" }),
                (_, "pos") => json!({ "type": "string" }),
                (kind, _) => kind
                    .as_str()
                    .filter(|&kind| kind != "array")
                    .map(|kind| json!({ "type": kind }))?,
            };
            Some(json!({ "name": name, "in": "query", "schema": kind }))
        };
        let parameters: Vec<Value> = own.iter().filter_map(parameter).collect();
        let get = json!({ "operationId": format!("{route}ByQuery"), "summary": summary, "parameters": parameters, "responses": responses });
        paths.insert(format!("/api/{route}"), json!({ "get": get, "post": post }));
    }
    let health = content(
        json!({ "type": "object", "properties": { "status": { "const": "ok" }, "version": { "type": "string" } } }),
    );
    let responses =
        json!({ "200": { "description": "The server is running.", "content": health } });
    paths.insert(
        "/health".to_owned(),
        json!({ "get": { "operationId": "health", "responses": responses } }),
    );
    let info = json!({ "title": "quatre", "version": env!("CARGO_PKG_VERSION"), "description": "A Connect-4 engine." });
    let whole = json!({ "openapi": "3.1.0", "info": info, "paths": paths, "components": { "schemas": schemas.take_definitions(true) } });
    check("../../src/cli/serve/openapi.json", &format!("{whole}\n"));
}
