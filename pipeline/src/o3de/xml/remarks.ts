import type { StoredObject } from "./stored-object.ts";

/** Something that did not carry over as it was. */
export interface Remark {
  /** Names the node, transition, parameter or group. */
  readonly place: string;
  readonly message: string;
}

/** Adds a remark about the thing at hand. */
export type Tell = (message: string) => void;

export class Remarks {
  readonly list: Remark[] = [];

  about(place: string): Tell {
    return (message) => void this.list.push({ place, message });
  }
}

export const quote = (text: string) => JSON.stringify(text);

/** What only O3DE's own editor draws with. */
const COSMETIC = /^(visualizeColor|isVisEnabled|isCollapsed|(start|end)Offset[XY])$/;

export function unreadSettings(source: StoredObject): [field: string, member: StoredObject][] {
  return source.unread().filter(([field]) => !COSMETIC.test(field));
}

/** Call it once all that carries over has been read, so that a field we do not know is never dropped in silence. */
export function tellUnread(source: StoredObject, tell: Tell): void {
  const named = unreadSettings(source).map(([field, { value }]) => (value === "" ? field : `${field} (${value})`));
  if (named.length > 0) tell(`Left out, having no counterpart here: ${named.join(", ")}.`);
}
