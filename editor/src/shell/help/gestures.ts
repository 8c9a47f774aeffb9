/** What the mouse does, by where: each row is a result and its gestures. Keys come from the table of commands. */
export const gestures: Readonly<Record<string, readonly (readonly [does: string, ...how: string[]])[]>> = {
  "Mouse on the canvas": [
    ["Zoom", "Wheel"],
    ["Pan", "Middle-drag", "Right-drag", "Space+drag"],
    ["Select with a box", "Drag"],
    ["Add to the selection", "Shift+click"],
    ["Add a node, or open a menu", "Right-click"],
    ["Enter a tree or a machine", "Double-click"],
    ["Make a wire", "Drag pin to pin"],
    ["Add a node that fits", "Drag pin to canvas"],
    ["Insert a node", "Drop it on a wire"],
    ["Break a wire or a transition", "Alt+click"],
    ["Make a transition", "Drag from a state's rim"],
    ["Use a clip or a parameter", "Drag it in"],
  ],
  "Mouse in the viewport": [
    ["Orbit", "Drag"],
    ["Pan", "Right-drag"],
    ["Zoom", "Wheel"],
  ],
};
