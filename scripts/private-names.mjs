// Renames a module's private members. The type checker keeps all other modules from naming them, so each module can be
// done alone. A name is kept if the module also uses it on anything but `this`, or as a string. A module is left whole
// if its `this` may have members that it does not declare: in a subclass, or as a function's parameter.
import { minifySync, parseSync, Visitor } from "rolldown/utils";

/** @typedef {import("rolldown/utils").ESTree.Node} Node */

const nameOf = (/** @type {Node} */ key) => (key.type === "Identifier" ? key.name : "");

/** @param {string} source */
function findPrivateNames(source) {
  /** @type {Set<string>} */
  const names = new Set();
  /** @type {Set<string>} */
  const kept = new Set();
  /** @type {Set<Node>} */
  const takenFromThis = new Set();
  let hasOtherThis = false;
  new Visitor({
    ClassDeclaration: ({ superClass }) => void (hasOtherThis ||= superClass !== null),
    ClassExpression: ({ superClass }) => void (hasOtherThis ||= superClass !== null),
    Identifier: ({ name }) => void (hasOtherThis ||= name === "this"),
    PropertyDefinition: ({ key, accessibility }) => void (accessibility === "private" ? names : kept).add(nameOf(key)),
    MethodDefinition({ key, kind, accessibility }) {
      (accessibility === "private" && kind !== "constructor" ? names : kept).add(nameOf(key));
    },
    MemberExpression({ object, property }) {
      if (object.type !== "ThisExpression") kept.add(nameOf(property));
    },
    VariableDeclarator({ id, init }) {
      if (id.type !== "ObjectPattern" || init?.type !== "ThisExpression") return;
      for (const property of id.properties) takenFromThis.add(property);
    },
    Property(property) {
      if (!takenFromThis.has(property)) kept.add(nameOf(property.key));
    },
    Literal: ({ value }) => void kept.add(String(value)),
  }).visit(parseSync("source.ts", source).program);
  return hasOtherThis ? [] : [...names].filter((name) => !kept.has(name));
}

/** A, B, … Z, A1, B1 …. Other members' names start with a small letter, so none can clash. */
function shortName(/** @type {number} */ index) {
  return String.fromCharCode(65 + (index % 26)) + (Math.floor(index / 26) || "");
}

/**
 * @param {string} code The compiled module.
 * @param {string} source Its TypeScript.
 */
export function shortenPrivateNames(code, source) {
  const names = findPrivateNames(source);
  if (names.length === 0) return code;
  const mangleProps = {
    include: new RegExp(`^(?:${names.join("|")})$`),
    cache: Object.fromEntries(names.map((name, index) => [name, shortName(index)])),
  };
  const options = { module: true, compress: false, mangle: false, codegen: { removeWhitespace: false }, mangleProps };
  const result = minifySync("module.js", code, options);
  if (result.errors[0]) throw new Error(result.errors[0].message);
  return result.code;
}
