// Finds a file's nodes in a tree that the game has laid out anew, as a component from gltfjsx does. Its bones are the
// loader's or a clone's, but its groups and meshes are new objects, some have no name, and some are left out.
import { type BufferGeometry, Matrix4, type Mesh, type Object3D, PropertyBinding, Quaternion, Vector3 } from "three";
import { type FileJson, isBelow, type LoadedModel, type NodeJson, type ObjectNode, topNodesOf } from "./gltf-nodes.ts";

type Nodes = ReadonlyMap<number, ObjectNode>;

interface Association {
  readonly nodes?: number;
  readonly meshes?: number;
  readonly primitives?: number;
}

/** gltfjsx rounds angles to two decimals. */
const ROUNDED_RADIANS = 0.05;
const IDENTITY = /* @__PURE__ */ new Matrix4();

const geometryOf = (object: Object3D) => (object as Partial<Mesh>).geometry;

function append<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  if (!lists.get(key)?.push(value)) lists.set(key, [value]);
}

/** The name that the loader gave each node, and the geometries of each mesh, which clones and copies share. */
function readLoaded({ parser }: LoadedModel) {
  const [names, geometries] = [new Map<number, string>(), new Map<number, BufferGeometry[]>()];
  for (const [object, association] of parser.associations as ReadonlyMap<Object3D, Association | undefined>) {
    const { nodes, meshes } = association ?? {};
    const geometry = geometryOf(object);
    if (nodes !== undefined) names.set(nodes, object.name);
    if (meshes !== undefined && geometry && !geometries.get(meshes)?.includes(geometry)) {
      append(geometries, meshes, geometry);
    }
  }
  return { names, geometries };
}

/** Whether a group has no name, and carries the transform of a node. One that moves nothing is the game's own. */
function standsFor(group: Object3D, node: NodeJson): boolean {
  const { matrix, translation = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1] } = node;
  const [t, r, s] = [new Vector3(...translation), new Quaternion(...rotation), new Vector3(...scale)];
  if (matrix) new Matrix4().fromArray(matrix).decompose(t, r, s);
  const moves = ![
    new Matrix4().compose(t, r, s),
    new Matrix4().compose(group.position, group.quaternion, group.scale),
  ].some((each) => each.equals(IDENTITY));
  return group.name === "" && moves && group.quaternion.angleTo(r) < ROUNDED_RADIANS;
}

function indexByName(model: LoadedModel, root: Object3D): Nodes {
  const { nodes: described = [] } = model.parser.json as FileJson;
  const { names, geometries } = readLoaded(model);
  const [byName, byGeometry] = [new Map<string, Object3D[]>(), new Map<BufferGeometry | undefined, Object3D[]>()];
  root.traverse((object) => {
    if (object.name !== "") append(byName, object.name, object);
    append(byGeometry, geometryOf(object), object);
  });
  const [objects, taken] = [new Map<number, Object3D>(), new Set([root])];
  const take = (index: number, object: Object3D | undefined) =>
    object && objects.set(index, object) && taken.add(object);

  // Parents come first. A node must still be below the nearest one that was found, but a skinned mesh may be anywhere.
  const order = topNodesOf(model, root).map((index) => ({ index, parent: -1, above: root }));
  for (const { index, above } of order) {
    const { name = "", skin, children = [] } = described[index]!;
    const isPlaced = (object: Object3D) =>
      "isBone" in above ? object.parent === above : skin !== undefined || isBelow(above, object);
    const named = byName.get(names.get(index) ?? PropertyBinding.sanitizeNodeName(name));
    take(
      index,
      named?.find((object) => !taken.has(object) && isPlaced(object)),
    );
    for (const child of children) order.push({ index: child, parent: index, above: objects.get(index) ?? above });
  }

  // Upward, for the groups without names. For each node, this is the highest object yet found at or below it.
  const highest = new Map(objects);
  for (const { index, parent } of order.toReversed()) {
    const group = objects.has(index) ? undefined : highest.get(index)?.parent;
    if (group && !taken.has(group) && standsFor(group, described[index]!)) take(index, group);
    const object = objects.get(index) ?? highest.get(index);
    if (object && described[index]!.skin === undefined && !highest.has(parent)) highest.set(parent, object);
  }

  const nodes = new Map<number, ObjectNode>();
  for (const { index, parent } of order) {
    const { name = "", mesh = -1, skin } = described[index]!;
    const own = objects.get(index);
    const isOwn = (object: Object3D) => !taken.has(object) && isBelow(own ?? root, object);
    const primitives =
      own && geometryOf(own)
        ? [own]
        : (geometries.get(mesh) ?? []).flatMap((geometry) => byGeometry.get(geometry)?.find(isOwn) ?? []);
    for (const primitive of primitives) taken.add(primitive);
    const node = own ?? primitives[0];
    if (node) nodes.set(index, { node, name, parent, primitives, skin });
  }
  return nodes;
}

/** How much of a character was found: its bones and skinned meshes, or in a file without skins its meshes. */
function countFound(nodes: Nodes, hasSkins: boolean): number {
  const parts = [...nodes.values()].flatMap(({ node, primitives }) => [node, ...primitives]);
  const counts = (part: Object3D) => (hasSkins ? "isBone" in part || "isSkinnedMesh" in part : "geometry" in part);
  return new Set(parts.filter(counts)).size;
}

/**
 * The file's nodes below `root`, with the object that the skeleton hangs from. Undefined unless names find more of the
 * character than the file's own layout did.
 */
export function findRearranged(model: LoadedModel, root: Object3D, inPlace: Nodes) {
  const json = model.parser.json as FileJson;
  const hasSkins = Boolean(json.skins?.length);
  const hasMeshes = [...inPlace.values()].some(({ primitives }) => primitives.length > 0);
  // Without skins, a mesh that is not in its place is a prop that the game has moved.
  if (hasMeshes && (!hasSkins || inPlace.size === json.nodes?.length)) return undefined;
  const nodes = indexByName(model, root);
  if (countFound(nodes, hasSkins) <= countFound(inPlace, hasSkins)) return undefined;
  const objects = [...nodes.values()].map(({ node }) => node);
  const own = new Set(objects);
  let top = objects.find((node) => "isBone" in node) ?? objects[0]!;
  for (let above = top.parent!; above !== root; above = above.parent!) if (own.has(above)) top = above;
  return { nodes, top: top.parent! };
}
