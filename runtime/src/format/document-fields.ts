import { actions } from "./fields/condition-fields.ts";
import { FORMAT_VERSION } from "./document.ts";
import { field, type ListField, type Values } from "./fields/fields.ts";
import { transitionFields } from "./fields/transition-fields.ts";

const unlimited = <List extends ListField>(list: List): List => ({ ...list, isUnlimited: true });

const seconds = { min: 0, step: 0.01, unit: "s" };

export const parameterType = field.required(
  field.choice("Type", "What kind of value it holds.", "float", {
    float: "Float",
    int: "Integer",
    bool: "Boolean",
    trigger: "Trigger",
    vector2: "Vector2",
    vector3: "Vector3",
    vector4: "Vector4",
    rotation: "Rotation",
    color: "Color",
    string: "String",
    tag: "Tag",
  }),
);

const parameter = field.record("Parameter", "A value that the game sets.", {
  type: parameterType,
  default: field.json("Default", "The value that a new character starts with."),
  min: field.optionalNumber("Minimum", "The low end of the editor's control. The runtime never clamps."),
  max: field.optionalNumber("Maximum", "The high end of the editor's control. The runtime never clamps."),
  holdTime: field.number(
    "Hold Time",
    "How long a trigger waits for a transition to consume it. 0 is one update.",
    0,
    seconds,
  ),
});

const clipEvent = field.record("Event", "A named moment or range of the clip.", {
  name: field.required(field.text("Name", "What the game hears.")),
  time: field.required(field.number("Time", "When it happens, from the clip's start.", 0, seconds)),
  end: field.optionalNumber("End", "Makes the event a range that lasts until this time.", seconds),
  payload: field.json("Payload", "Any JSON, handed to the game with the event."),
});

const clipMarker = field.record("Marker", "A moment that lines up with those of the same name in other clips.", {
  name: field.required(field.text("Name", "The same in every clip that should line up here.")),
  time: field.required(field.number("Time", "When it happens, from the clip's start.", 0, seconds)),
});

const curveKey = field.record("Key", "A curve's value at one time.", {
  time: field.required(field.number("Time", "When it has this value, from the clip's start.", 0, seconds)),
  value: field.required(field.number("Value", "The curve's value there.", 0, { min: -1e9, max: 1e9, step: 0.05 })),
});

const clip = field.record("Clip", "An animation with the settings that this graph gives it.", {
  file: field.text("File", "The glTF file that holds the animation. The character's file when left out."),
  animation: field.either("Animation", "The animation's name or index. The clip's own id when left out.", [
    field.text("Name", "The animation's name."),
    field.number("Index", "The animation's place in the file, from 0.", 0, { min: 0, integer: true }),
  ]),
  skeleton: field.reference("Skeleton", "How the file's skeleton fits the character.", "skeleton"),
  grounding: field.choice("Grounding", "How high a retargeted clip's feet are.", "as-source", {
    "as-source": "As in the source",
    lowest: "Touching at their lowest",
    always: "One always on the floor",
  }),
  trim: field.record("Trim", "The part of the animation that is the clip. All other times count from its start.", {
    start: field.number("Start", "Where the clip starts in the animation.", 0, seconds),
    end: field.optionalNumber("End", "Where the clip ends in the animation.", seconds),
  }),
  closeLoop: field.boolean(
    "Close Loop",
    "Spreads the difference between the last and first pose over the clip.",
    false,
  ),
  additive: field.either("Additive", "Makes the clip a difference from a reference pose.", [
    field.choice("Bind pose", "The difference from the bind pose.", "bind", { bind: "Bind pose" }),
    field.record("Clip pose", "The difference from a clip's pose at a time.", {
      clip: field.required(field.reference("Clip", "The clip that gives the reference pose.", "clip")),
      time: field.number("Time", "Where in that clip the reference pose is.", 0, seconds),
    }),
  ]),
  events: unlimited(field.list("Events", "Named moments and ranges that the game hears.", clipEvent)),
  markers: field.list("Markers", "Moments, such as footfalls, that event-track sync lines up.", clipMarker),
  curves: field.map(
    "Curves",
    "Numbers that change over the clip, by name. They are blended as the pose is.",
    unlimited(field.list("Curve", "Its keys, which are joined by lines.", curveKey)),
  ),
  velocity: field.vector("Velocity", "Root motion to add, for a clip that was authored in place.", [0, 0, 0], "m/s"),
  turnRate: field.number("Turn Rate", "Root motion to add, for a turn that was authored in place.", 0, { unit: "°/s" }),
  captureHeight: field.boolean("Capture Height", "Counts this clip's rise and fall as root motion.", false),
});

const up = field.choice("Up", "The axis that points up in the file.", "+y", { "+y": "+Y", "+z": "+Z", "-z": "−Z" });

const facing = field.choice("Facing", "The way it faces in its file, once it stands upright.", "+z", {
  "+z": "+Z",
  "-z": "−Z",
  "+x": "+X",
  "-x": "−X",
});

const skeleton = field.record("Skeleton", "How clips that were made for another skeleton fit the character.", {
  retarget: field.boolean("Retarget", "Allows for other proportions and rest poses. Off copies local tracks.", true),
  sameAxes: field.boolean(
    "Same Axes",
    "Its joints turn as the character's do, so its own rest pose is not needed.",
    false,
  ),
  up,
  facing,
  hips: field.reference("Hips", "The character's joint that carries its body.", "joint"),
  limbs: field.list(
    "Limbs",
    "The character's upper arms and thighs. From these outward, bones point as the source's do.",
    field.required(field.reference("Limb", "An upper arm or a thigh.", "joint")),
  ),
  feet: field.list(
    "Feet",
    "The character's ankles, which are kept on the floor.",
    field.required(field.reference("Foot", "An ankle.", "joint")),
  ),
  joints: field.map(
    "Joints",
    "The source's joint for each of the character's. One that is not listed takes its namesake.",
    field.text("Source", "The source's joint, or nothing for none."),
  ),
});

export const maskWeights = field.map(
  "Mask",
  "Names of joints and morph targets, with weights. Children are not implied. The key *morphs is every other morph.",
  field.required(
    field.number("Weight", "How much of the blend this joint or morph takes.", 1, { min: 0, max: 1, step: 0.05 }),
  ),
);

/** The keys at the top of a document, in the order they are written. */
export const documentFields = {
  $schema: field.text("Schema", "Where a text editor finds the JSON Schema."),
  format: field.required(field.choice("Format", "Marks the file as a graph.", "animgraph", { animgraph: "AnimGraph" })),
  version: field.required(
    field.number("Version", "The format's version.", FORMAT_VERSION, { min: 1, max: FORMAT_VERSION, integer: true }),
  ),
  character: field.text("Character", "The character's glTF file, relative to the document."),
  packedClips: field.text("Packed Clips", "Written by `animgraph pack`: the file that holds the clips."),
  scale: field.number("Scale", "Metres per unit of the character's file.", 1, { min: 1e-6, max: 1e6, step: 0.01 }),
  up,
  facing,
  parameters: field.map("Parameters", "The values that the game sets, by name.", parameter),
  clips: field.map("Clips", "Clips by id. An id with no entry is the character's animation of that name.", clip),
  clipSets: field.map(
    "Clip Sets",
    "Other clips for the same graph, by the name of a weapon, a stance or an enemy type.",
    field.map(
      "Clip Set",
      "By a clip's id, the clip that replaces it.",
      field.required(field.reference("Replacement", "The clip that plays in its place.", "clip")),
    ),
  ),
  skeletons: field.map("Skeletons", "The skeletons that clips come from, by name.", skeleton),
  masks: field.map("Masks", "Masks that several nodes can share, by name.", maskWeights),
  rootMotion: field.record("Root motion", "Moves the character by its clips' own movement.", {
    joint: field.reference("Joint", "The joint that carries the character's movement.", "joint"),
    x: field.boolean("Sideways", "Extracts movement along X.", true),
    y: field.boolean("Height", "Extracts movement along Y.", false),
    z: field.boolean("Forward", "Extracts movement along Z.", true),
    yaw: field.boolean("Turning", "Extracts turning about Y.", true),
  }),
  footLock: field.json("Foot Lock", "Keeps planted feet still through every fade, with a Foot Lock after the root."),
  ragdoll: field.json("Ragdoll", "The bodies that the ragdoll nodes simulate."),
  mirror: field.record("Mirror", "Left and right pairs, each written once and either way round.", {
    joints: field.map(
      "Joints",
      "Joints that swap in a mirrored pose.",
      field.reference("Partner", "The joint on the other side.", "joint"),
    ),
    events: field.map(
      "Events",
      "Event and marker names that swap in a mirrored clip.",
      field.text("Partner", "The name on the other side."),
    ),
  }),
  root: field.required(field.json("Root", "The blend tree or state machine whose output is the character's pose.")),
  layout: field.json("Layout", "Whatever only the editor needs. The runtime ignores it."),
};

/** The keys of a node, in the order they are written. The node's definition describes what is inside them. */
export const nodeFields = {
  type: field.required(field.text("Type", "The node's palette name in kebab-case.")),
  disabled: field.boolean("Disabled", "Switches the node off.", false),
  attributes: field.map("Attributes", "The node's settings.", field.json("Attribute", "A setting.")),
  inputs: field.map("Inputs", "What feeds each input.", field.json("Input", 'A wire, "node.port", or a literal.')),
  actions: { ...actions, help: "For a state: what to do once it has faded in, or out." },
  entry: field.reference("Entry", "For a state machine: the state that it starts in.", "state"),
  nodes: field.map("Nodes", "The nodes inside a container, by name.", field.json("Node", "A node.")),
  transitions: unlimited(
    field.list(
      "Transitions",
      "For a state machine. Of equal priorities the earlier wins.",
      field.record("Transition", "A way from one state to another.", transitionFields),
    ),
  ),
};

/** The top of a document after checking, with defaults filled in. */
export type Settings = Values<typeof documentFields>;
export type ClipSettings = typeof clip.default;
