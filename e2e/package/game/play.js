/** Steps at 60 frames a second and draws once. Gives the metres covered, and the share of the picture that is lit. */
export function play(hero, model, speed, frames, draw) {
  hero.set("speed", speed);
  const start = model.root.position.z;
  for (let frame = 0; frame < frames; frame++) {
    hero.update(1 / 60);
    model.applyRootMotion();
    model.applyPose();
  }
  draw();
  const picture = new OffscreenCanvas(64, 64).getContext("2d");
  picture.drawImage(document.querySelector("canvas"), 0, 0, 64, 64);
  const lit = picture.getImageData(0, 0, 64, 64).data.filter((value, at) => at % 4 === 1 && value > 20);
  return { metres: model.root.position.z - start, lit: lit.length / 64 ** 2 };
}
