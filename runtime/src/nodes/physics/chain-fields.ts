import { field } from "../../format/fields/fields.ts";

const metres = { min: 0, max: 100, step: 0.005, unit: "m" };
const share = { min: 0, max: 1, step: 0.01 };

/** What each joint of a chain is like. The defaults are O3DE's, and make a loose rope. */
const jointFields = {
  stiffness: field.number("Stiffness", "The pull toward the animation. Try 50 for a tail, and 400 for an antenna.", 0, {
    min: 0,
    max: 10_000,
    step: 5,
  }),
  damping: field.number("Damping", "The share of its speed that it loses in 1/60 s. Try 0.05.", 0.001, share),
  gravityFactor: field.number("Gravity Factor", "How much of gravity it feels.", 1, { min: -100, max: 100, step: 0.1 }),
  coneLimit: field.number("Cone Limit", "The furthest that a joint bends from its animation.", 60, {
    min: 0,
    max: 180,
    step: 5,
    unit: "°",
  }),
  mass: field.number("Mass", "Multiplies stiffness and gravity. A heavy joint drags a light one.", 1, {
    min: 0.001,
    max: 1000,
    step: 0.1,
  }),
  radius: field.number("Radius", "How far it keeps from colliders.", 0.025, metres),
  friction: field.number("Friction", "The share of its speed that it loses on touching a collider.", 0, share),
};

export type JointSettings = { readonly [Id in keyof typeof jointFields]: number };

const chain = field.record("Chain", "A joint and all that hangs from it.", {
  root: field.reference("Root", "The first joint that swings. Its place follows the animation.", "joint"),
  ...jointFields,
  tipLength: field.number("Tip Length", "Above 0, the last joint swings too, as a bone this long.", 0, metres),
  colliderTags: field.text("Collider Tags", "The tags of the colliders that it meets, with commas. Empty means all."),
});

const override = field.record("Override", "What one joint has in place of its chain's settings.", {
  joint: field.reference("Joint", "A joint of a chain.", "joint"),
  pinned: field.boolean("Pinned", "Holds it where the animation has it.", false),
  ...Object.fromEntries(Object.entries(jointFields).map(([id, each]) => [id, { ...each, default: undefined }])),
});

const collider = field.record("Collider", "A sphere, or with an End Joint a capsule.", {
  joint: field.reference("Joint", "The joint that carries it.", "joint"),
  offset: field.vector("Offset", "From the joint, along the character's axes in the bind pose.", [0, 0, 0], "m"),
  radius: field.number("Radius", "Its size.", 0.1, metres),
  endJoint: field.reference(
    "End Joint",
    "Makes it a capsule that reaches to this joint, which may be the same.",
    "joint",
  ),
  endOffset: field.vector("End Offset", "From the end joint, as Offset is.", [0, 0, 0], "m"),
  tag: field.text("Tag", "A name for chains to choose it by."),
});

export const chainFields = {
  chains: field.list("Chains", "The tails, ears and straps that swing.", chain),
  overrides: field.list("Overrides", "Joints that differ from the rest of their chain.", override),
  colliders: field.list("Colliders", "Spheres and capsules that chains stay out of.", collider),
};
