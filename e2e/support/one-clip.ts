/** A graph that plays one clip, with root motion from the joint "root". */
export const playing = (clip: string) => ({
  format: "animgraph",
  version: 1,
  rootMotion: { joint: "root" },
  root: {
    type: "state-machine",
    entry: "play",
    nodes: { play: { type: "motion", attributes: { clips: [{ clip }] } } },
  },
});
