import { checkParameters } from "./check-document.ts";
import type { Parameter } from "../checked.ts";
import { isObject } from "../document.ts";
import { documentFields, type Settings } from "../document-fields.ts";
import type { Fields, Values } from "../fields/fields.ts";
import type { NodePorts, NodeType } from "../node-type.ts";
import { readField, readFields } from "./read-field.ts";
import { Report } from "../report.ts";

/** A node's attributes as the runtime sees them: defaults stand in for what is missing or invalid. */
export function attributesOf<Attributes extends Fields>(
  type: NodeType<Attributes>,
  attributes: unknown,
): Values<Attributes> {
  return readFields(type.attributes, isObject(attributes) ? attributes : {}, [], new Report(), type.name);
}

function readParameters(parameters: unknown): ReadonlyMap<string, Parameter> {
  const report = new Report();
  return checkParameters(
    readField(documentFields.parameters, parameters, [], report) as Settings["parameters"],
    report,
  );
}

/** A node's ports, given its attributes and the document's parameters as they stand in the file. */
export function portsOf(type: NodeType, attributes: unknown, parameters: unknown): NodePorts {
  return type.ports({
    attributes: attributesOf(type, attributes),
    get parameters() {
      return readParameters(parameters ?? {});
    },
  });
}
