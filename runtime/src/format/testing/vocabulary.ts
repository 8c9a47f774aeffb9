import { catalog, documentFields, nodeFields, portsOf } from "../../authoring.ts";

function* termsOfFields(path, fields) {
  for (const [key, field] of Object.entries(fields)) yield* termsOf(`${path}.${key}`, field);
}

function* termsOf(path, field) {
  const { kind, min, max, integer, unit, required, to } = field;
  const choices = kind === "choice" ? Object.keys(field.options) : undefined;
  // A record's default is made of its fields' own.
  const initial = kind === "record" ? undefined : field.default;
  yield [path, { kind, default: initial, min, max, integer, unit, required, to, choices }];
  if (field.fields) yield* termsOfFields(path, field.fields);
  if (field.item) yield* termsOf(`${path}[]`, field.item);
  if (kind === "either") for (const option of field.options) yield* termsOf(`${path}(${option.kind})`, option);
  if (kind === "variant")
    for (const [type, option] of Object.entries(field.options)) yield* termsOf(`${path}(${type})`, option);
}

/** A choice among a node's attributes may give it other ports. */
function* portsOfType(name, type) {
  const choices = Object.entries(type.attributes).flatMap(([key, field]) =>
    field.kind === "choice" ? Object.keys(field.options).map((option) => ({ [key]: option })) : [],
  );
  for (const attributes of [{}, ...choices]) {
    const { inputs, outputs } = portsOf(type, attributes, {});
    for (const [side, ports] of Object.entries({ inputs, outputs }))
      for (const [id, port] of Object.entries(ports))
        yield [`${name}.${side}.${id}`, { kind: port.type, default: port.default, attribute: port.attribute }];
  }
}

/** By path, every node type, key and port that a graph file can hold, with its default and the values that it takes. */
export function vocabulary() {
  const terms = [
    ...termsOfFields("document", documentFields),
    ...termsOfFields("node", nodeFields),
    ...[...catalog].flatMap(([name, type]) => [
      [name, { kind: "node" }],
      ...termsOfFields(`${name}.attributes`, type.attributes),
      ...portsOfType(name, type),
    ]),
  ];
  return JSON.parse(JSON.stringify(Object.fromEntries(terms)));
}
