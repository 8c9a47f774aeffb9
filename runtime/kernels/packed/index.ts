// A module of its own, fetched with packed clips. It works in the core's memory, so it must have no static data.
export { beginBits, wereBitsEnough } from "./bits";
export { readSeries } from "./series";
export { readTracks } from "./tracks";
