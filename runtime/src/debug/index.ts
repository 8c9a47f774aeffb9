// Records a character, replays it and explains it. A game that does not import this has none of it.
export { ChunkStream, type RecordingChunk, RecordingCopy } from "./recording/chunks.ts";
export { type Explanation, explainTransitions, type InterruptionBar, type Outcome } from "./explain/explain.ts";
export type { ConditionReport, TriggerHistory } from "./explain/explain-condition.ts";
export { type EditedReplay, type EditedReplayOptions, replayEdited } from "./recording/replay-edited.ts";
export type { Rename } from "./recording/rename.ts";
export { type EditorLink, type EditorLinkOptions, linkToEditor } from "./live-link/link-to-editor.ts";
export { Recorder } from "./recording/recorder.ts";
export type { Recording, RecordingLimits } from "./recording/recording.ts";
export {
  type FrameSpan,
  type Lanes,
  type RecordedEvent,
  type RecordedStateChange,
  Tracks,
  type TransitionSpan,
  type ValueSpan,
} from "./recording/tracks.ts";
export type { TransitionName } from "./recording/transition-name.ts";
export type { GroundAnswer } from "./recording/ground-answers.ts";
export type { Call } from "../graph/instance/observer.ts";
export { compareTest, type TestDifference } from "./test-files/compare-test.ts";
export { createTest, type TestOptions } from "./test-files/create-test.ts";
export { playTest, updateTest } from "./test-files/play-test.ts";
export { readTest } from "./test-files/read-test.ts";
export {
  type RecordedTest,
  type TestInput,
  type TestResult,
  type Tolerances,
  writeTest,
} from "./test-files/test-file.ts";
export { type JointShare, jointShares } from "./poses/joint-shares.ts";
export { type MotionCheckOptions, MotionChecks, type MotionFinding } from "./motion/motion-checks.ts";
export {
  type DatabaseReadings,
  inspectMatching,
  inspectTakes,
  type MatchCandidate,
  type MatchFrame,
  type MatchReadings,
  type MatchSearch,
  type PathPoint,
  type TakeReadings,
} from "../nodes/sources/matching/inspect-matching.ts";
export { nodeMatrices } from "./poses/node-pose.ts";

// The editor's end of the live link.
export { type FoundGame, findGames } from "./live-link/find-games.ts";
export { type ConnectionListener, GameConnection } from "./live-link/game-connection.ts";
export { compileGraphFiles, type GraphFiles } from "./live-link/graph-files.ts";
export { linkLimits } from "./live-link/protocol.ts";
export { channelTransport, type LinkEnd, type LinkTransport, serverTransport } from "./live-link/transport.ts";
