// glTF-Transform's resample and meshopt: the best that a web game has without us.
import { gzipSync } from "node:zlib";
import { Logger, NodeIO } from "@gltf-transform/core";
import { ALL_EXTENSIONS } from "@gltf-transform/extensions";
import { meshopt, prune, resample } from "@gltf-transform/functions";
import { MeshoptDecoder, MeshoptEncoder } from "meshoptimizer";

export const gzipped = (bytes: Uint8Array) => gzipSync(bytes, { level: 9 }).length;

const io = new NodeIO()
  .setLogger(new Logger(Logger.Verbosity.ERROR))
  .registerExtensions(ALL_EXTENSIONS)
  .registerDependencies({ "meshopt.decoder": MeshoptDecoder, "meshopt.encoder": MeshoptEncoder });

/** A file of a model's clips alone, and its gzipped size less that of the skeleton, which our file does not hold. */
export async function packByPeer(file: string): Promise<{ bytes: Uint8Array; size: number }> {
  await Promise.all([MeshoptDecoder.ready, MeshoptEncoder.ready]);
  const model = await io.read(file);
  const root = model.getRoot();
  const tidy = () => prune({ propertyTypes: ["Accessor", "Material", "Texture"] });
  for (const mesh of root.listMeshes()) mesh.dispose();
  await model.transform(tidy(), resample(), meshopt({ encoder: MeshoptEncoder }));
  const bytes = await io.writeBinary(model);
  for (const animation of root.listAnimations())
    for (const part of [...animation.listChannels(), ...animation.listSamplers(), animation]) part.dispose();
  await model.transform(tidy());
  return { bytes, size: gzipped(bytes) - gzipped(await io.writeBinary(model)) };
}
