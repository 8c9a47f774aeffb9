// Writes glTF files by hand, so that tests can make those that no exporter would.
const componentTypes = {
  Int8Array: 5120,
  Uint8Array: 5121,
  Int16Array: 5122,
  Uint16Array: 5123,
  Uint32Array: 5125,
  Float32Array: 5126,
};
const sizes = { SCALAR: 1, VEC3: 3, VEC4: 4 };
const outputTypes = { translation: "VEC3", rotation: "VEC4", scale: "VEC3", weights: "SCALAR" };

const padded = (bytes, fill = 0) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3, fill)]);
const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);

export class ModelFile {
  json;
  binary = Buffer.alloc(0);

  constructor(nodes = [{ name: "bone" }], rest = {}) {
    this.json = { asset: { version: "2.0" }, nodes, accessors: [], bufferViews: [], animations: [], ...rest };
  }

  view(array, rest = {}) {
    const view = { buffer: 0, byteOffset: this.binary.length, byteLength: array.byteLength, ...rest };
    this.binary = padded(Buffer.concat([this.binary, Buffer.from(array.buffer)]));
    this.json.buffers = [{ byteLength: this.binary.length }];
    return this.json.bufferViews.push(view) - 1;
  }

  /** `data` is a list of floats, a typed array (normalized, if of integers), or the accessor's own JSON. */
  accessor(data, type) {
    const array = Array.isArray(data) ? Float32Array.from(data) : data;
    if (!ArrayBuffer.isView(array)) return this.json.accessors.push({ type, componentType: 5126, ...data }) - 1;
    const componentType = componentTypes[array.constructor.name];
    const count = array.length / sizes[type];
    return this.accessor(
      { bufferView: this.view(array), componentType, count, normalized: componentType !== 5126 },
      type,
    );
  }

  clip(name, tracks) {
    this.json.animations.push({
      name,
      channels: tracks.map(({ node = 0, path }, sampler) => ({ sampler, target: { node, path } })),
      samplers: tracks.map(({ path, times, values, interpolation }) => ({
        interpolation,
        input: this.accessor(times, "SCALAR"),
        output: this.accessor(values, outputTypes[path]),
      })),
    });
    return this;
  }

  /** Adds a one-point mesh with morph targets, and returns its index. */
  mesh(targets, rest = {}) {
    const point = () => ({ POSITION: this.accessor({ count: 1, min: [0, 0, 0], max: [0, 0, 0] }, "VEC3") });
    const primitive = { mode: 0, attributes: point(), targets: Array.from({ length: targets }, point) };
    return (this.json.meshes ??= []).push({ primitives: [primitive], ...rest }) - 1;
  }

  glb() {
    const json = padded(Buffer.from(JSON.stringify(this.json)), 0x20);
    const chunks = Buffer.concat([
      words(json.length, 0x4e4f534a),
      json,
      words(this.binary.length, 0x4e4942),
      this.binary,
    ]);
    return Buffer.concat([Buffer.from("glTF"), words(2, 12 + chunks.length), chunks]);
  }

  gltf(uri = `data:application/octet-stream;base64,${this.binary.toString("base64")}`) {
    return Buffer.from(JSON.stringify({ ...this.json, buffers: [{ byteLength: this.binary.length, uri }] }));
  }
}

/** The quaternion of a turn about an axis. */
export function turn(degrees, axis = [0, 1, 0]) {
  const half = (degrees * Math.PI) / 360;
  return [...axis.map((part) => (part / Math.hypot(...axis)) * Math.sin(half)), Math.cos(half)];
}

/** One bone, whose clip "slide" takes it 2 m along X in a second. */
export function slidingBone(track = {}) {
  return new ModelFile().clip("slide", [{ path: "translation", times: [0, 1], values: [0, 0, 0, 2, 0, 0], ...track }]);
}
