import { aabb } from '@zfx/zfx3d';
import {
  boxGeometry,
  createDirectionalLight,
  createMesh,
  createNode,
  createPhongMaterial,
  createPlanarShadow,
  createShadowMap,
  createShadowVolumes,
  imageToPng,
  sphereGeometry,
} from '../src/index.js';
import { createModel, prepareModel } from '../src/model/index.js';
import {
  channel,
  each,
  identities,
  material,
  modelData,
  node,
  partOf,
  slider,
} from './support/model-data.js';
import { image, scenes, square } from './support/stage.js';

/** Three columns: a pose on the GPU, the same pose from the CPU's vertices, and a later pose. */
async function columns({ renderer, scene }, data, clip, times) {
  scene.ambient = { sky: [0.3, 0.3, 0.3] };
  scene.background = [0, 0, 0.2];
  createDirectionalLight(scene, { position: [1, 2, 2] });
  const asset = await prepareModel(renderer, data);
  const models = [times[0], times[0], times[1]].map((time, i) => {
    const model = createModel(
      createNode(scene, { position: [i * 2 - 2, 0, 0] }).setEuler(0.2, 1, 0),
      asset,
    );
    model.play(clip, { time });
    return model;
  });
  const box = models[0].getTightBounds(aabb.create());
  const scale = 0.85 / Math.hypot(...aabb.getHalfExtents([], box));
  for (const model of models)
    model.setScale(scale).setPosition(...aabb.getCenter([], box).map((value) => -value * scale));
  for (const mesh of models[1].meshes) {
    createMesh(mesh.parent, { geometry: mesh.posedGeometry, material: mesh.style.material });
    mesh.setStyle({ visible: false });
  }
  return asset.warnings;
}

const pngOf = async (texels) => ({
  name: 'image',
  bytes: new Uint8Array(await imageToPng(texels).arrayBuffer()),
});

export const draw = scenes({
  file: (stage, { data, clip, times }) => columns(stage, data, clip, times),

  /** Eight joints a vertex under uneven scales, and six morph targets that turn normals too. */
  everything(stage) {
    const ball = sphereGeometry(1, { segments: 16 });
    const { positions } = ball;
    const joints = [0, 1, 2, 3, 4, 5, 6, 7];
    const weights = Float32Array.from({ length: ball.vertexCount * 8 }, (_, i) =>
      i % 8 === 6 ? Math.max(0, positions[(i >> 3) * 3 + 1]) * 8 : 1,
    );
    const morphTargets = [0, 1, 2, 3, 4, 5].map((target) => ({
      positions: positions.map((value, i) =>
        i % 3 === target % 3 && value > 0.5 ? value * 0.2 : 0,
      ),
      normals: positions.map((value, i) => (i % 3 === 0 && value > 0 ? -0.3 : 0)),
    }));
    const morphs = morphTargets.map((_, i) => ({ name: `${i}`, weight: 0 }));
    const part = partOf(ball, { joints: each(ball, joints, Uint16Array), weights, morphTargets });
    const data = modelData({
      nodes: [
        ...joints.map((i) => node(`${i}`, -1, { scale: [1, 1 + i / 4, 0.5] })),
        node('ball', -1, { mesh: 0, skin: 0 }),
      ],
      meshes: [{ name: '', parts: [part], morphs }],
      skins: [{ name: '', joints, inverseBinds: identities(8) }],
      clips: [
        {
          name: '',
          duration: 1,
          channels: [
            channel(6, 'translation', [0, 1], [0, 0, 3, 0, 0, -3]),
            channel(8, 'morphWeights', [0, 1], [1, 0, 1, 1, -1, 1, 0, 0, 0, 0, 0, 0]),
          ],
        },
      ],
    });
    return columns(stage, data, 0, [0, 0.9]);
  },

  /** Light comes from the left at 45 degrees, so a cube one metre up shades a metre to its right. */
  async shadow({ renderer, scene }, kind) {
    const light = createDirectionalLight(scene, { position: [-1, 0, 1] });
    createMesh(scene, { geometry: square(), material: createPhongMaterial(), castShadow: false });
    const asset = await prepareModel(renderer, slider(boxGeometry(0.3), [0, 0.6, 0]));
    const models = [1, -1].map((y) =>
      createModel(scene, asset, { position: [-0.5, 0, 1], scale: [1, y, 1] }),
    );
    if (kind === 'map') createShadowMap(light, { size: 256, distance: 8 });
    else if (kind === 'volume') createShadowVolumes(light, { strength: 1, method: 'depth-fail' });
    else
      for (const { meshes } of models)
        createPlanarShadow(meshes[0], { light, plane: [0, 0, 1, 0], strength: 1 });
    renderer.render(scene.children.find((child) => 'projection' in child));
    for (const model of models) model.play('slide', { loop: false });
    scene.update(1);
  },

  /** Four squares, each with a material that needs more than a plain one has. */
  async maps({ renderer, scene }) {
    const [red, green, blue, white, black] = [
      [255, 0, 0, 255],
      [0, 255, 0, 255],
      [0, 0, 255, 255],
      [255, 255, 255, 255],
      [0, 0, 0, 255],
    ];
    const tga = Uint8Array.of(
      0,
      0,
      2,
      0,
      0,
      0,
      0,
      0,
      0,
      0,
      0,
      0,
      2,
      0,
      1,
      0,
      24,
      32,
      ...black.slice(0, 3),
      ...white.slice(0, 3),
    );
    const images = [
      await pngOf(image(2, red, green, blue, white)),
      { name: 'mask.tga', bytes: tga },
      { name: 'broken.png', bytes: Uint8Array.of(1, 2, 3) },
    ];
    const map = { image: 0, pixelated: true };
    const materials = [
      material({ maps: { color: { ...map, rotation: Math.PI / 2, offset: [0, 1] } } }),
      material({ maps: { color: { ...map, uvSet: 1 }, emissive: map }, emissive: [0, 1, 0] }),
      material({ maps: { opacity: { image: 1, pixelated: true } }, alphaMode: 'mask' }),
      material({
        maps: { color: { image: 2 }, emissive: { image: 2 } },
        emissive: [1, 1, 1],
        color: [1, 0, 1, 0.1],
      }),
    ];
    const quad = square(1);
    const asset = await prepareModel(
      renderer,
      modelData({
        images,
        materials,
        meshes: materials.map((_, i) => ({
          name: '',
          parts: [partOf(quad, { material: i, uvs2: each(quad, [0.25, 0.75]) })],
        })),
        nodes: materials.map((_, i) =>
          node('', -1, { mesh: i, translation: [(i % 2) - 0.5, 0.5 - (i >> 1), 0] }),
        ),
      }),
    );
    createModel(scene, asset);
    return asset.warnings;
  },
});
