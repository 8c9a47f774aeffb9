import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

/** Degrees around and above the model, and the part of its height that is in frame. */
const VIEWS = {
  side: { around: -90, above: 3, centre: 0.6, span: 1.34, aspect: 0.7 },
  front: { around: 0, above: 3, centre: 0.6, span: 1.34, aspect: 0.66 },
  quarter: { around: -35, above: 10, centre: 0.6, span: 1.34, aspect: 0.7 },
  back: { around: 155, above: 10, centre: 0.6, span: 1.34, aspect: 0.7 },
  face: { around: -20, above: 0, centre: 0.91, span: 0.22, aspect: 0.9 },
};
const BACKGROUND = "#262a33";
const LABEL_HEIGHT = 22;

export interface SheetRequest {
  readonly clips?: string[];
  readonly views: (keyof typeof VIEWS)[];
  readonly frames: number;
  readonly columns: number;
  readonly height: number;
  readonly width?: number;
}

declare global {
  interface Window {
    /** Returns the sheet as a PNG data URL. */
    drawSheet(request: SheetRequest): Promise<string>;
  }
}

function chooseClips(all: THREE.AnimationClip[], names: string[] | undefined): THREE.AnimationClip[] {
  if (all.length === 0) throw new Error("The file has no clips. Give a file with animations.");
  const named = (name: string) => {
    const clip = all.find((candidate) => candidate.name === name);
    if (!clip) throw new Error(`There is no clip "${name}". Choose from: ${all.map((each) => each.name).join(", ")}.`);
    return clip;
  };
  return names?.map(named) ?? all;
}

function isHeld({ tracks }: THREE.AnimationClip): boolean {
  return tracks.every((track) => track.values.every((value, at) => value === track.values[at % track.getValueSize()]));
}

/** Lights ride with the camera, so that every view is lit alike. */
function createStage(model: THREE.Object3D): { scene: THREE.Scene; camera: THREE.OrthographicCamera } {
  const camera = new THREE.OrthographicCamera();
  const addLight = (colour: string, intensity: number, from: THREE.Vector3Tuple) => {
    const light = new THREE.DirectionalLight(colour, intensity);
    light.position.set(...from);
    camera.add(light, light.target);
  };
  addLight("#fff4e6", 2.2, [2, 2.5, 2.5]);
  addLight("#b8ccff", 1.2, [-3, 1, -1.5]);
  model.traverse((object) => {
    object.frustumCulled = false;
  });
  const scene = new THREE.Scene().add(model, camera, new THREE.HemisphereLight("#ffffff", "#4a4038", 1.1));
  return { scene, camera };
}

window.drawSheet = async ({ clips: names, views: viewNames, frames, columns, height, width: wanted }) => {
  const { scene: model, animations } = await new GLTFLoader().loadAsync("/model.glb");
  const clips = chooseClips(animations, names);
  const stature = new THREE.Box3().setFromObject(model).max.y;
  const followed = model.getObjectByProperty("isBone", true) ?? model;
  const { scene, camera } = createStage(model);
  const mixer = new THREE.AnimationMixer(model);
  const renderer = new THREE.WebGLRenderer({ antialias: true, alpha: true });

  const views = viewNames.map((name) => ({ ...VIEWS[name], width: wanted ?? Math.round(height * VIEWS[name].aspect) }));
  const frameWidth = views.reduce((sum, view) => sum + view.width, 0);
  const framesInRow = frames * columns;
  // Held poses need one frame each, and go last so that the strips stay in columns.
  const strips = [
    ...clips.filter((clip) => !isHeld(clip)).map((clip) => ({ clip, count: frames })),
    ...clips.filter(isHeld).map((clip) => ({ clip, count: 1 })),
  ];
  const sheet = document.createElement("canvas");
  sheet.width = frameWidth * framesInRow;
  sheet.height = Math.ceil(strips.reduce((sum, { count }) => sum + count, 0) / framesInRow) * (height + LABEL_HEIGHT);
  const pen = sheet.getContext("2d");
  if (!pen) throw new Error("The sheet is too large. Ask for fewer clips or frames.");
  pen.fillStyle = BACKGROUND;
  pen.fillRect(0, 0, sheet.width, sheet.height);
  pen.font = "600 13px sans-serif";

  let drawn = 0;
  for (const { clip, count } of strips) {
    const top = Math.floor(drawn / framesInRow) * (height + LABEL_HEIGHT) + LABEL_HEIGHT;
    let left = (drawn % framesInRow) * frameWidth;
    drawn += count;
    pen.fillStyle = "#d5d9e2";
    pen.fillText(`${clip.name}  ${clip.duration.toFixed(2)} s`, left + 10, top - 4);
    mixer.stopAllAction().clipAction(clip).play();
    for (const { around, above, centre, span, width } of views) {
      const aspect = width / height;
      const half = (stature * span) / 2;
      Object.assign(camera, { left: -half * aspect, right: half * aspect, top: half, bottom: -half, far: 8 * stature });
      camera.updateProjectionMatrix();
      renderer.setSize(width, height);
      const floor = Math.min(height, Math.round(height * (0.5 + centre / span)));
      pen.fillStyle = "#343946";
      pen.fillRect(left, top + floor, width * count, height - floor);

      for (let frame = 0; frame < count; frame++, left += width) {
        mixer.setTime((clip.duration * frame) / count);
        const target = followed.getWorldPosition(new THREE.Vector3()).setY(stature * centre);
        const { degToRad } = THREE.MathUtils;
        camera.position.setFromSphericalCoords(4 * stature, degToRad(90 - above), degToRad(around)).add(target);
        camera.lookAt(target);
        renderer.render(scene, camera);
        pen.drawImage(renderer.domElement, left, top);
      }
    }
  }
  return sheet.toDataURL("image/png");
};
