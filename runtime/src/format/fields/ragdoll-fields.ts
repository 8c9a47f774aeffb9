// A document's `ragdoll`. The core takes it as plain JSON, so that only a graph with a ragdoll node downloads this.
import { field, type Values } from "./fields.ts";

const range = (label: string, help: string) =>
  field.vector(label, `${help} The least and the most, from the neutral pose.`, [-45, 45], "°");

const limits = field.record("Limits", "How far the body turns in its parent.", {
  twistAxis: field.vector(
    "Twist Axis",
    "Along the bone, in the joint's axes. By default, along the capsule.",
    [0, 0, 0],
  ),
  bendAxis: field.vector("Bend Axis", "What it bends about, in the joint's axes.", [1, 0, 0]),
  neutral: field.vector("Neutral Pose", "A quaternion that turns the joint from its rest pose.", [0, 0, 0, 1]),
  bend: range("Bend", "The turn about the bend axis, by the right-hand rule."),
  side: range("Side", "The turn about the twist axis crossed with the bend axis."),
  twist: range("Twist", "The turn about the twist axis."),
});

const body = field.record("Body", "A capsule that moves with a joint.", {
  from: field.vector("From", "The centre of one end, in the joint's axes.", [0, 0, 0], "m"),
  to: field.vector("To", "The centre of the other end. For a ball, it is the same.", [0, 0, 0], "m"),
  radius: field.required(field.number("Radius", "How thick it is.", 0, { min: 0, max: 1000, step: 0.01, unit: "m" })),
  mass: field.number("Mass", "How heavy it is.", 1, { min: 0.001, max: 1e6, step: 0.1, unit: "kg" }),
  parent: field.reference("Parent", "The body that it is joined to. By default, the nearest above it.", "joint"),
  passesThrough: field.list(
    "Passes Through",
    "Bodies that it does not collide with, besides those that it is joined to or overlaps at rest.",
    field.required(field.reference("Body", "The joint of the other body.", "joint")),
  ),
  limits,
});

export const ragdollFields = {
  front: field.vector("Front", "The way that the chest or belly faces while the character stands.", [0, 0, 1]),
  bodies: field.map("Bodies", "The bodies, by the name of each one's joint.", body),
  riders: field.map(
    "Riders",
    "Joints that are below no body, such as IK controls, with the body that carries each.",
    field.required(field.reference("Body", "The joint of the body that carries it.", "joint")),
  ),
};

/** A `ragdoll` after checking, with defaults filled in. */
export type RagdollSettings = Values<typeof ragdollFields>;
export type BodySettings = typeof body.default;
