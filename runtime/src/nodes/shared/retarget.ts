import { field } from "../../format/fields/fields.ts";

export const retarget = field.boolean(
  "Retarget",
  "Fits clips of another skeleton to the character's proportions and rest pose. Off copies their tracks as they are.",
  true,
);
