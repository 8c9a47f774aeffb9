// Written by `npm run docs:nodes` from the nodes' definitions.
// biome-ignore-all format: generated

/** By type id, the attributes and ports of each built-in node. */
export interface BuiltInNodes {
  "bind-pose": {
    attributes: {  };
    ports: { inputs: never; outputs: "pose" };
  };
  "blend-tree": {
    attributes: {  };
    ports: { inputs: never; outputs: "pose" };
  };
  "curve": {
    attributes: { curve?: string };
    ports: { inputs: never; outputs: "value" };
  };
  "entry": {
    attributes: {  };
    ports: { inputs: never; outputs: "pose" };
  };
  "exit-node": {
    attributes: {  };
    ports: { inputs: never; outputs: "pose" };
  };
  "external-pose": {
    attributes: { mask?: string | Record<string, number> };
    ports: { inputs: "pose" | "weight"; outputs: "pose" };
  };
  "float-constant": {
    attributes: { constantValue?: number };
    ports: { inputs: never; outputs: "output" };
  };
  "hub": {
    attributes: {  };
    ports: { inputs: never; outputs: "pose" };
  };
  "motion": {
    attributes: { clips?: Array<{ clip: string; weight?: number }>; loop?: boolean; playSpeed?: number; reverse?: boolean; mirrorMotion?: boolean; retarget?: boolean; inPlace?: boolean; motionExtraction?: boolean; emitEvents?: boolean; indexingMode?: "randomize" | "random-no-repeat" | "sequential"; nextMotionAfterLoop?: boolean; rewindOnZeroWeight?: boolean };
    ports: { inputs: "playSpeed" | "inPlace"; outputs: "pose" | "motion" };
  };
  "motion-frame": {
    attributes: { normalizedTime?: number; emitEventsFromStart?: boolean };
    ports: { inputs: "motion" | "time"; outputs: "pose" };
  };
  "motion-matching": {
    attributes: { clips?: Array<{ clip: string }>; hip?: string; leftFoot?: string; rightFoot?: string; tags?: Array<string>; mirror?: boolean; skipGestures?: boolean; lockFeet?: boolean; findFootsteps?: boolean; halfLife?: number; searchInterval?: number; blendTime?: number; pull?: number; slowestRate?: number; fastestRate?: number; weights?: { path?: number; facing?: number; feet?: number; hip?: number }; leftToe?: string; rightToe?: string; leftThigh?: string; leftKnee?: string; rightThigh?: string; rightKnee?: string; skipTwistJoints?: boolean };
    ports: { inputs: "velocity" | "facing" | "tag"; outputs: "pose" };
  };
  "parameters": {
    attributes: { mask?: Array<string> };
    ports: { inputs: never; outputs: never };
  };
  "pass-through": {
    attributes: {  };
    ports: { inputs: never; outputs: "pose" };
  };
  "reference": {
    attributes: { animGraph?: string; parameterMask?: Array<{ name: string; type: "float" | "int" | "bool" | "trigger" | "vector2" | "vector3" | "vector4" | "rotation" | "color" | "string" | "tag" }> };
    ports: { inputs: "pose"; outputs: "pose" };
  };
  "sample-clip": {
    attributes: { clip?: string; loop?: boolean; playbackSpeed?: number; rootMotionAmount?: number };
    ports: { inputs: "start" | "loop" | "speed"; outputs: "pose" | "onStarted" | "onFinished" };
  };
  "state-machine": {
    attributes: { alwaysStartInEntryState?: boolean };
    ports: { inputs: "pose"; outputs: "pose" };
  };
  "blend-n": {
    attributes: { thresholds?: Array<number>; syncMode?: "disabled" | "full-clip" | "event-track"; eventFilterMode?: "leader-node-only" | "follower-node-only" | "both-nodes" | "most-active" | "none" };
    ports: { inputs: "pose0" | "pose1" | "pose2" | "pose3" | "pose4" | "pose5" | "pose6" | "pose7" | "pose8" | "pose9" | "weight"; outputs: "pose" };
  };
  "blend-space-1d": {
    attributes: { clips?: Array<{ clip: string; position?: number; speed?: number; synced?: boolean }>; evaluator?: "none" | "move-speed" | "front-back-velocity" | "left-right-velocity" | "travel-distance" | "travel-direction" | "travel-slope" | "turn-angle" | "turn-speed"; syncMode?: "disabled" | "full-clip" | "event-track"; syncLeaderMotion?: string; eventFilterMode?: "most-active-motion-only" | "all-currently-active-motions" | "none"; loop?: boolean; playSpeed?: number; retarget?: boolean; inPlace?: boolean };
    ports: { inputs: "x" | "playSpeed" | "inPlace"; outputs: "pose" };
  };
  "blend-space-2d": {
    attributes: { clips?: Array<{ clip: string; x?: number; y?: number; speed?: number; synced?: boolean }>; xEvaluator?: "none" | "move-speed" | "front-back-velocity" | "left-right-velocity" | "travel-distance" | "travel-direction" | "travel-slope" | "turn-angle" | "turn-speed"; yEvaluator?: "none" | "move-speed" | "front-back-velocity" | "left-right-velocity" | "travel-distance" | "travel-direction" | "travel-slope" | "turn-angle" | "turn-speed"; syncMode?: "disabled" | "full-clip" | "event-track"; syncLeaderMotion?: string; eventFilterMode?: "most-active-motion-only" | "all-currently-active-motions" | "none"; loop?: boolean; playSpeed?: number; retarget?: boolean; inPlace?: boolean };
    ports: { inputs: "x" | "y" | "playSpeed" | "inPlace"; outputs: "pose" };
  };
  "blend-two": {
    attributes: { syncMode?: "disabled" | "full-clip" | "event-track"; eventFilterMode?: "leader-node-only" | "follower-node-only" | "both-nodes" | "most-active" | "none"; extractionMode?: "blend" | "source" | "target"; mask?: string | Record<string, number>; rotationSpace?: "local" | "model" };
    ports: { inputs: "pose1" | "pose2" | "weight"; outputs: "pose" };
  };
  "blend-two-legacy": {
    attributes: { additiveBlend?: boolean; syncMode?: "disabled" | "full-clip" | "event-track"; eventFilterMode?: "leader-node-only" | "follower-node-only" | "both-nodes" | "most-active" | "none"; extractionMode?: "blend" | "source" | "target"; mask?: string | Record<string, number> };
    ports: { inputs: "pose1" | "pose2" | "weight"; outputs: "pose" };
  };
  "blend-two-additive": {
    attributes: { syncMode?: "disabled" | "full-clip" | "event-track"; eventFilterMode?: "leader-node-only" | "follower-node-only" | "both-nodes" | "most-active" | "none"; extractionMode?: "blend" | "source" | "target"; mask?: string | Record<string, number>; rotationSpace?: "local" | "model" };
    ports: { inputs: "pose1" | "pose2" | "weight"; outputs: "pose" };
  };
  "morph-target": {
    attributes: { morphTarget?: string };
    ports: { inputs: "pose" | "morphWeight"; outputs: "pose" };
  };
  "pose-mask": {
    attributes: { mask0?: string | Record<string, number>; outputEvents0?: boolean; mask1?: string | Record<string, number>; outputEvents1?: boolean; mask2?: string | Record<string, number>; outputEvents2?: boolean; mask3?: string | Record<string, number>; outputEvents3?: boolean };
    ports: { inputs: "basePose" | "pose0" | "pose1" | "pose2" | "pose3"; outputs: "pose" };
  };
  "pose-mask-legacy": {
    attributes: { mask1?: string | Record<string, number>; outputEvents1?: boolean; mask2?: string | Record<string, number>; outputEvents2?: boolean; mask3?: string | Record<string, number>; outputEvents3?: boolean; mask4?: string | Record<string, number>; outputEvents4?: boolean };
    ports: { inputs: "pose0" | "pose1" | "pose2" | "pose3"; outputs: "pose" };
  };
  "pose-subtract": {
    attributes: { syncMode?: "disabled" | "full-clip" | "event-track"; eventFilterMode?: "leader-node-only" | "follower-node-only" | "both-nodes" | "most-active" | "none" };
    ports: { inputs: "pose1" | "pose2"; outputs: "pose" };
  };
  "sample-blendspace-1d": {
    attributes: { clips?: Array<{ clip: string; position?: number; speed?: number; synced?: boolean }>; loop?: boolean; playbackSpeed?: number; rootMotionAmount?: number };
    ports: { inputs: "start" | "loop" | "speed" | "lerp"; outputs: "pose" | "onStarted" | "onFinished" };
  };
  "accum-transform": {
    attributes: { node?: string; translationAxis?: "x" | "y" | "z"; rotationAxis?: "x" | "y" | "z"; scalingAxis?: "x" | "y" | "z" | "all"; translateSpeed?: number; rotateSpeed?: number; scaleSpeed?: number; invertTranslation?: boolean; invertRotation?: boolean; invertScale?: boolean };
    ports: { inputs: "pose" | "translation" | "rotation" | "scale"; outputs: "pose" };
  };
  "fabrik": {
    attributes: { rootNode?: string; endNode?: string; endEffector?: string; alignTo?: string; bendDirNode?: string; enableRotationGoal?: boolean; relativeBendDir?: boolean; extractBendDir?: boolean; iterations?: number; precision?: number; closeGap?: boolean };
    ports: { inputs: "pose" | "goalPos" | "goalRot" | "bendDir" | "weight"; outputs: "pose" };
  };
  "foot-lock": {
    attributes: { leftFoot?: string; leftToe?: string; rightFoot?: string; rightToe?: string; hip?: string; leftThigh?: string; leftKnee?: string; rightThigh?: string; rightKnee?: string; skipTwistJoints?: boolean };
    ports: { inputs: "pose" | "weight"; outputs: "pose" };
  };
  "footplant-ik": {
    attributes: { leftFoot?: string; leftToe?: string; rightFoot?: string; rightToe?: string; hip?: string; footplantMethod?: "motion-events" | "automatic"; raycastLength?: number; heightOffset?: number; maxHipAdjustment?: number; maxFootAdjustment?: number; legBlendSpeed?: number; footBlendSpeed?: number; hipBlendSpeed?: number; hipAdjustment?: boolean; locking?: boolean; leftThigh?: string; leftKnee?: string; rightThigh?: string; rightKnee?: string; skipTwistJoints?: boolean };
    ports: { inputs: "pose" | "footHeight" | "rayLength" | "maxHipAdj" | "maxFootAdj" | "legBlendSpeed" | "footBlendSpeed" | "hipBlendSpeed" | "adjustHip" | "lockFeet" | "weight"; outputs: "pose" };
  };
  "get-transform": {
    attributes: { node?: string; transformSpace?: "local" | "model" | "world" };
    ports: { inputs: "pose"; outputs: "outputTranslation" | "outputRotation" | "outputScale" };
  };
  "ground-legs": {
    attributes: { body?: string; legs?: Array<{ top?: string; foot?: string; toe?: string }>; pitch?: number; roll?: number; leanOnTwoLegs?: boolean; maxSlope?: number; maxStep?: number; bodyBlendSpeed?: number };
    ports: { inputs: "pose" | "weight"; outputs: "pose" };
  };
  "look-at": {
    attributes: { node?: string; postRotation?: number[]; enableLimits?: boolean; yawPitchMin?: number[]; yawPitchMax?: number[]; constraintRotation?: number[]; enableSmoothing?: boolean; followSpeed?: number };
    ports: { inputs: "pose" | "goalPos" | "weight"; outputs: "pose" };
  };
  "motion-warp": {
    attributes: { event?: string; maxStretch?: number; ignoreHeight?: boolean };
    ports: { inputs: "pose" | "targetPos" | "targetFacing" | "maxStretch" | "enabled"; outputs: "pose" };
  };
  "orientation-warp": {
    attributes: { leftFoot?: string; leftToe?: string; rightFoot?: string; rightToe?: string; hip?: string; chest?: string; maxAngle?: number; lockFeet?: boolean; leftThigh?: string; leftKnee?: string; rightThigh?: string; rightKnee?: string; skipTwistJoints?: boolean };
    ports: { inputs: "pose" | "velocity" | "weight"; outputs: "pose" };
  };
  "set-transform": {
    attributes: { node?: string; transformSpace?: "local" | "model" | "world" };
    ports: { inputs: "pose" | "translation" | "rotation" | "scale"; outputs: "pose" };
  };
  "stride-warp": {
    attributes: { leftFoot?: string; leftToe?: string; rightFoot?: string; rightToe?: string; hip?: string; minScale?: number; maxScale?: number; tempoShare?: number; lockFeet?: boolean; leftThigh?: string; leftKnee?: string; rightThigh?: string; rightKnee?: string; skipTwistJoints?: boolean };
    ports: { inputs: "pose" | "velocity" | "weight"; outputs: "pose" };
  };
  "transform": {
    attributes: { node?: string; minTranslation?: number[]; maxTranslation?: number[]; minRotation?: number[]; maxRotation?: number[]; minScale?: number[]; maxScale?: number[] };
    ports: { inputs: "pose" | "translation" | "rotation" | "scale"; outputs: "pose" };
  };
  "two-link-ik": {
    attributes: { endNode?: string; endEffector?: string; alignTo?: string; bendDirNode?: string; enableRotationGoal?: boolean; relativeBendDir?: boolean; extractBendDir?: boolean; rootNode?: string; middleNode?: string; skipTwistJoints?: boolean; hinge?: boolean };
    ports: { inputs: "pose" | "goalPos" | "goalRot" | "bendDir" | "weight"; outputs: "pose" };
  };
  "activate-ragdoll-joints": {
    attributes: { simulatedJoints?: string | Record<string, number>; faceUpClip?: string; faceDownClip?: string };
    ports: { inputs: "pose" | "activate"; outputs: "pose" };
  };
  "ragdoll-strength-modifier": {
    attributes: { strengthInputType?: "keep" | "overwrite" | "multiply"; strength?: number; dampingRatioInputType?: "keep" | "overwrite"; dampingRatio?: number; modifiedJoints?: string | Record<string, number> };
    ports: { inputs: "pose" | "strength" | "dampingRatio"; outputs: "pose" };
  };
  "simulated-object": {
    attributes: { chains?: Array<{ root?: string; stiffness?: number; damping?: number; gravityFactor?: number; coneLimit?: number; mass?: number; radius?: number; friction?: number; tipLength?: number; colliderTags?: string }>; overrides?: Array<{ joint?: string; pinned?: boolean; stiffness?: number; damping?: number; gravityFactor?: number; coneLimit?: number; mass?: number; radius?: number; friction?: number }>; colliders?: Array<{ joint?: string; offset?: number[]; radius?: number; endJoint?: string; endOffset?: number[]; tag?: string }>; stiffnessFactor?: number; gravityFactor?: number; dampingFactor?: number; iterations?: number; collisions?: boolean };
    ports: { inputs: "pose" | "stiffnessFactor" | "gravityFactor" | "dampingFactor" | "active"; outputs: "pose" };
  };
  "bool-logic": {
    attributes: { logicFunction?: "and" | "or" | "xor" | "nand" | "nor" | "xnor" | "not-x" | "not-y"; defaultValue?: boolean; floatResultWhenTrue?: number; floatResultWhenFalse?: number };
    ports: { inputs: "x" | "y"; outputs: "float" | "bool" };
  };
  "bool-to-event": {
    attributes: {  };
    ports: { inputs: "bool"; outputs: "onTrue" | "onFalse" };
  };
  "float-condition": {
    attributes: { conditionFunction?: "is-equal" | "is-greater" | "is-less" | "is-greater-or-equal" | "is-less-or-equal" | "is-not-equal"; defaultValue?: number; resultWhenTrue?: number; resultWhenFalse?: number; trueReturnMode?: "return-value" | "return-x" | "return-y"; falseReturnMode?: "return-value" | "return-x" | "return-y" };
    ports: { inputs: "x" | "y"; outputs: "float" | "bool" };
  };
  "float-switch": {
    attributes: { valueCase0?: number; valueCase1?: number; valueCase2?: number; valueCase3?: number; valueCase4?: number };
    ports: { inputs: "case0" | "case1" | "case2" | "case3" | "case4" | "decisionValue"; outputs: "result" };
  };
  "pose-switch": {
    attributes: { crossFade?: number };
    ports: { inputs: "pose0" | "pose1" | "pose2" | "pose3" | "pose4" | "pose5" | "pose6" | "pose7" | "pose8" | "pose9" | "decisionValue"; outputs: "pose" };
  };
  "direction-to-weight": {
    attributes: {  };
    ports: { inputs: "directionX" | "directionY"; outputs: "weight" };
  };
  "float-math1": {
    attributes: { mathFunction?: "sine" | "cosine" | "tan" | "square" | "square-root" | "absolute" | "floor" | "ceil" | "one-over-x" | "inverse-square-root" | "natural-log" | "log-base-10" | "exponent" | "fraction" | "sign" | "is-positive" | "is-negative" | "is-near-zero" | "random-float" | "radians-to-degrees" | "degrees-to-radians" | "smooth-step-0-1" | "arc-cosine" | "arc-sine" | "arc-tan" | "negate" };
    ports: { inputs: "x"; outputs: "result" };
  };
  "float-math2": {
    attributes: { mathFunction?: "add" | "subtract" | "multiply" | "divide" | "average" | "random-float" | "mod" | "minimum" | "maximum" | "power"; defaultValue?: number };
    ports: { inputs: "x" | "y"; outputs: "result" };
  };
  "range-remapper": {
    attributes: { inputMin?: number; inputMax?: number; outputMin?: number; outputMax?: number };
    ports: { inputs: "x"; outputs: "result" };
  };
  "rotation-compose": {
    attributes: { composeMode?: "euler" | "axis-angle" };
    ports: { inputs: "pitch" | "yaw" | "roll"; outputs: "rotation" };
    chooser: "composeMode";
    portsBy: { "euler": { inputs: "pitch" | "yaw" | "roll"; outputs: "rotation" }; "axis-angle": { inputs: "axis" | "angle"; outputs: "rotation" } };
  };
  "rotation-decompose": {
    attributes: { decomposeMode?: "euler" | "axis-angle" };
    ports: { inputs: "rotation"; outputs: "pitch" | "yaw" | "roll" };
    chooser: "decomposeMode";
    portsBy: { "euler": { inputs: "rotation"; outputs: "pitch" | "yaw" | "roll" }; "axis-angle": { inputs: "rotation"; outputs: "axis" | "angle" } };
  };
  "rotation-limit": {
    attributes: { twistAxis?: "x" | "y" | "z"; minAngles?: number[]; maxAngles?: number[] };
    ports: { inputs: "inputRotation"; outputs: "rotation" };
  };
  "rotation-math2": {
    attributes: { mathFunction?: "rotate" | "inverse-rotate"; defaultValue?: number[] };
    ports: { inputs: "x" | "y"; outputs: "rotation" };
  };
  "smoothing": {
    attributes: { interpolationSpeed?: number; useStartValue?: boolean; startValue?: number; snapTolerance?: number };
    ports: { inputs: "dest"; outputs: "result" };
  };
  "vector2-compose": {
    attributes: {  };
    ports: { inputs: "x" | "y"; outputs: "vector" };
  };
  "vector2-decompose": {
    attributes: {  };
    ports: { inputs: "vector"; outputs: "x" | "y" };
  };
  "vector3-compose": {
    attributes: {  };
    ports: { inputs: "x" | "y" | "z"; outputs: "vector" };
  };
  "vector3-decompose": {
    attributes: {  };
    ports: { inputs: "vector"; outputs: "x" | "y" | "z" };
  };
  "vector3-math1": {
    attributes: { mathFunction?: "length" | "square-length" | "normalize" | "zero" | "floor" | "ceil" | "abs" | "random-vector-0-1" | "random-vector-1-1" | "random-direction" | "negate" };
    ports: { inputs: "x"; outputs: "vector3" | "float" };
  };
  "vector3-math2": {
    attributes: { mathFunction?: "dot-product" | "cross-product" | "add" | "subtract" | "multiply" | "divide" | "angle-degrees"; defaultValue?: number[] };
    ports: { inputs: "x" | "y"; outputs: "vector3" | "float" };
  };
  "vector4-compose": {
    attributes: {  };
    ports: { inputs: "x" | "y" | "z" | "w"; outputs: "vector" };
  };
  "vector4-decompose": {
    attributes: {  };
    ports: { inputs: "vector"; outputs: "x" | "y" | "z" | "w" };
  };
  "final-output": {
    attributes: {  };
    ports: { inputs: "pose"; outputs: never };
  };
  "mirror-pose": {
    attributes: {  };
    ports: { inputs: "pose" | "enabled"; outputs: "pose" };
  };
  "raycast": {
    attributes: {  };
    ports: { inputs: "rayStart" | "rayEnd"; outputs: "position" | "normal" | "intersected" };
  };
  "send-event": {
    attributes: { eventName?: string; payload?: unknown };
    ports: { inputs: "activate"; outputs: never };
  };
  "slot": {
    attributes: { clips?: Array<{ clip: string; sections?: Array<{ name: string; time?: number; next?: string; ends?: boolean }> }>; fadeIn?: number; fadeOut?: number; mask?: string | Record<string, number> };
    ports: { inputs: "pose"; outputs: "pose" };
  };
}
