// Writes a small ASCII FBX file: two limbs, a skinned and textured triangle with a morph, a camera, and two takes.
const TICKS_PER_SECOND = 46_186_158_000;

const array = (name, values) => `${name}: *${values.length} {\n\ta: ${values.join(",")}\n}`;
const block = (head, ...lines) =>
  [
    `${head} {`,
    ...lines
      .join("\n")
      .split("\n")
      .map((line) => `\t${line}`),
    "}",
  ].join("\n");
const properties = (...lines) => block("Properties70: ", ...lines);
const vector = (name, values) => `P: "${name}", "${name}", "", "A",${values.join(",")}`;
const number = (name, value) => `P: "${name}", "double", "Number", "",${value}`;
const model = (id, name, kind, ...lines) =>
  block(`Model: ${id}, "Model::${name}", "${kind}"`, "Version: 232", properties(...lines));
const moved = ([x, y, z]) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1];

/**
 * The hips are 100 units up and the spine 50 more. In a second the hips go 200 forward and the spine bends by 90°.
 * `hips` and `spine` are further properties of those joints, and `inheritType` is the spine's.
 * With `bitangent`, 1 for up or -1 for down, the mesh has tangents and the texture is its normal map.
 */
export function fbxText({ zUp = false, centimetresPerUnit = 1, texture, bitangent, seconds = 1, ...joints } = {}) {
  const { hips = [], spine = [], inheritType = 1, hipsGrowTo } = joints;
  const at = (x, up, forward) => (zUp ? [x, -forward, up] : [x, up, forward]);
  const axes = zUp ? { UpAxis: 2, FrontAxis: 1, FrontAxisSign: -1 } : { UpAxis: 1, FrontAxis: 2, FrontAxisSign: 1 };
  const settings = { ...axes, UpAxisSign: 1, CoordAxis: 0, CoordAxisSign: 1, UnitScaleFactor: centimetresPerUnit };
  const objects = [];
  const links = [];
  const link = (child, parent, property) =>
    links.push(property ? `C: "OP",${child},${parent}, "${property}"` : `C: "OO",${child},${parent}`);
  const add = (id, parent, text, property) => {
    objects.push(text);
    link(id, parent, property);
  };

  add(1, 0, model(1, "mixamorig:Hips", "LimbNode", vector("Lcl Translation", at(0, 100, 0)), ...hips));
  const inherits = number("InheritType", inheritType);
  add(2, 1, model(2, "mixamorig:Spine", "LimbNode", vector("Lcl Translation", at(0, 50, 0)), inherits, ...spine));
  add(3, 2, model(3, "mixamorig:End", "LimbNode", vector("Lcl Translation", at(0, 30, 0))));
  add(4, 0, model(4, "Body", "Mesh"));
  add(5, 0, model(5, "Shot", "Camera"));
  add(6, 5, block('NodeAttribute: 6, "NodeAttribute::Shot", "Camera"', 'TypeFlags: "Camera"'));
  const layer = (name, ...lines) =>
    block(`${name}: 0`, 'MappingInformationType: "ByPolygonVertex"', 'ReferenceInformationType: "Direct"', ...lines);
  const geometry = [
    array("Vertices", [...at(0, 100, 0), ...at(20, 100, 0), ...at(0, 180, 0)]),
    array("PolygonVertexIndex", [0, 1, -3]),
    layer("LayerElementNormal", array("Normals", [...at(0, 0, 1), ...at(0, 0, 1), ...at(0, 0, 1)])),
    layer("LayerElementUV", array("UV", [0, 0, 1, 0, 0, 0.75])),
  ];
  if (bitangent) {
    const thrice = (direction) => [...direction, ...direction, ...direction];
    geometry.push(
      layer("LayerElementTangent", array("Tangents", thrice(at(1, 0, 0)))),
      layer("LayerElementBinormal", array("Binormals", thrice(at(0, bitangent, 0)))),
    );
  }
  add(10, 4, block('Geometry: 10, "Geometry::Body", "Mesh"', ...geometry));
  add(11, 10, block('Deformer: 11, "Deformer::Skin", "Skin"', "Version: 101"));
  for (const { id, limb, points, height } of [
    { id: 12, limb: 1, points: [0, 1], height: 100 },
    { id: 13, limb: 2, points: [2], height: 150 },
  ]) {
    const weights = [array("Indexes", points), array("Weights", Array(points.length).fill(1))];
    const bind = [array("Transform", moved(at(0, -height, 0))), array("TransformLink", moved(at(0, height, 0)))];
    add(id, 11, block(`Deformer: ${id}, "SubDeformer::Cluster", "Cluster"`, ...weights, ...bind));
    link(limb, id);
  }
  add(14, 10, block('Deformer: 14, "Deformer::Shapes", "BlendShape"', "Version: 100"));
  const channel = ["DeformPercent: 0", array("FullWeights", [100])];
  add(15, 14, block('Deformer: 15, "SubDeformer::wide", "BlendShapeChannel"', ...channel));
  add(16, 15, block('Geometry: 16, "Geometry::wide", "Shape"', array("Indexes", [1]), array("Vertices", at(10, 0, 0))));
  add(20, 4, block('Material: 20, "Material::Skin", ""', 'ShadingModel: "lambert"'));
  if (texture) {
    const names = [`FileName: "${texture}"`, `RelativeFilename: "${texture}"`];
    add(21, 20, block('Texture: 21, "Texture::Skin", ""', ...names), bitangent ? "NormalMap" : "DiffuseColor");
  }

  for (const [id, name] of [
    [30, "mixamo.com"],
    [32, "Take 001"],
  ]) {
    objects.push(block(`AnimationStack: ${id}, "AnimStack::${name}", ""`, "Version: 1"));
    add(id + 1, id, block(`AnimationLayer: ${id + 1}, "AnimLayer::Base", ""`, "Version: 1"));
  }
  const animate = (id, name, target, property, from, to) => {
    add(id, 31, block(`AnimationCurveNode: ${id}, "AnimCurveNode::${name}", ""`, "Version: 1"));
    link(id, target, property);
    for (const [part, axis] of (from.length === 1 ? [name] : ["X", "Y", "Z"]).entries()) {
      const keys = [array("KeyTime", [0, seconds * TICKS_PER_SECOND]), array("KeyValueFloat", [from[part], to[part]])];
      const linear = [
        array("KeyAttrFlags", [4]),
        array("KeyAttrDataFloat", [0, 0, 0, 0]),
        array("KeyAttrRefCount", [2]),
      ];
      const curve = id + 1 + part;
      add(curve, id, block(`AnimationCurve: ${curve}, "AnimCurve::", ""`, ...keys, ...linear), `d|${axis}`);
    }
  };
  animate(40, "T", 1, "Lcl Translation", at(0, 100, 0), at(0, 100, 200));
  animate(50, "R", 2, "Lcl Rotation", [0, 0, 0], [90, 0, 0]);
  if (hipsGrowTo) animate(80, "S", 1, "Lcl Scaling", [1, 1, 1], hipsGrowTo);
  animate(60, "T", 5, "Lcl Translation", [0, 0, 0], [9, 9, 9]);
  animate(70, "DeformPercent", 15, "DeformPercent", [0], [100]);

  return new TextEncoder().encode(
    [
      "; FBX 7.4.0 project file",
      `; ${"-".repeat(250)}`,
      block("FBXHeaderExtension: ", "FBXVersion: 7400"),
      block("GlobalSettings: ", properties(...Object.entries(settings).map(([name, value]) => number(name, value)))),
      block("Objects: ", ...objects),
      block("Connections: ", ...links),
      "",
    ].join("\n"),
  );
}
