// What the monkey types and presses.

export const plainNumbers = "0 1 2 0.5 0.25 -1 3 10 0.01 90".split(" ");

export const awkwardNumbers = [
  ..."NaN 1e999 -1e999 Infinity 1e308 -1e308 1e39 1e-320 -0 1e9 4294967296 0x10 1,5 -- 1.2.3".split(" "),
  "",
];

export const plainWords = "speed Walk Run Idle hips head step blend motion state look a".split(" ");

export const awkwardWords = [
  ..."__proto__ constructor toString hasOwnProperty NaN 1e999 null undefined 0 12 * a.b a/b ../up C:\\new".split(" "),
  '<img src=x onerror="console.error(1)">',
  "</script><b>bold</b>",
  `"double" 'single' \`back\``,
  "${name} $& %s {{x}}",
  "[(*+?\\",
  '{"__proto__": {"a": 1}}',
  "[1e999, null]",
  "Any State",
  "  spaces  ",
  "",
  "e\u0301te\u0301",
  "\u00e9t\u00e9",
  "走る 🏃 \u202eשלום",
  "long".repeat(500),
];

export const shortcuts = [
  ..."z z z y Shift+Z c c x v v v d a g g Enter f k s".split(" ").map((key) => `ControlOrMeta+${key}`),
  ..."Shift+A Shift+C Shift+D Shift+G Shift+T Alt+Delete Alt+Shift+A Alt+Shift+D Alt+Shift+W Alt+Shift+S".split(" "),
  ..."c f j k l m p t w x . , ? F2 Delete Backspace Enter Escape Space Tab Shift+Tab Home End PageUp".split(" "),
  ..."ArrowLeft ArrowRight ArrowUp ArrowDown Shift+ArrowLeft Shift+ArrowRight".split(" "),
];
