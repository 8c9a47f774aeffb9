/** Rows of keys, each with what they do. */
export type Legend = readonly (readonly [keys: readonly string[], action: string])[];

function add<Tag extends keyof HTMLElementTagNameMap>(parent: Element, tag: Tag, textContent = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent }));
}

/** Puts a key legend and a list of readings on the page. Returns a function that adds a reading and gives its element. */
export function addPanels(keyLegend: Legend): (label: string) => HTMLElement {
  const readings = add(document.body, "dl");
  readings.className = "panel readings";
  const legend = add(document.body, "ul");
  legend.className = "panel legend";
  for (const [keys, action] of keyLegend) {
    const item = add(legend, "li");
    for (const key of keys) add(item, "kbd", key);
    item.append(action);
  }
  return (label) => {
    add(readings, "dt", label);
    return add(readings, "dd");
  };
}
