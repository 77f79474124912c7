import { attribute, vec4 } from '@zfx/render-device/shader';
import * as z from '../src/index.js';
import { image, scenes, square } from './support/stage.js';

const RED = [255, 0, 0, 255];
const GREEN = [0, 255, 0, 255];
const BLUE = [0, 0, 255, 255];
const MAGENTA = [255, 0, 255, 255];
const WHITE = [255, 255, 255, 255];
const BLACK = [0, 0, 0, 255];

const solid = (rgba) => z.createTexture(image(1, rgba));
const unlit = (map, more) => ({ material: z.createUnlitMaterial({ map, ...more }) });
const raw = (options) => ({ material: z.createRawMaterial(options) });
const textUrl = (text) => `data:text/plain,${encodeURIComponent(text)}`;

/** One square in each quarter: top left, top right, bottom left, bottom right. */
function quarters(scene, ...meshes) {
  const geometry = square(1);
  return meshes.map((options, i) =>
    z.createMesh(scene, { geometry, position: [(i % 2) - 0.5, 0.5 - (i >> 1), 0], ...options }),
  );
}

/** A fragment stage that gives this colour, in both languages. */
const fragment = (wgsl, glsl) => ({
  wgsl: `@fragment fn shade(in: Varyings) -> @location(0) vec4f {\n  return ${wgsl};\n}`,
  glsl: { fragment: `in vec2 vUv; out vec4 color; void main() {\n  color = ${glsl};\n}` },
});

/** A vertex stage that moves each mesh along X by its data. */
const SLIDING = {
  wgsl: `@vertex fn place(given: Attributes, @builtin(instance_index) instance: u32) -> Varyings {
    let object = currentObject(instance);
    let at = object.world * vec4f(given.position, 1) + vec4f(object.data.x, 0, 0, 0);
    return Varyings(view.viewProjection * at, at.xyz, given.normal, given.uv, object.color);
  }`,
  glsl: {
    vertex: `#version 300 es
    out vec3 vPosition; out vec3 vNormal; out vec2 vUv; out vec4 vColor;
    void main() {
      Object object = currentObject();
      vPosition = (object.world * vec4(position, 1)).xyz + vec3(object.data.x, 0, 0);
      vNormal = normal; vUv = uv; vColor = object.color;
      gl_Position = view.viewProjection * vec4(vPosition, 1);
    }`,
  },
};

export const draw = scenes({
  defaultPair({ scene }) {
    scene.ambient = { sky: [0.25, 0.25, 0.25] };
    z.createDirectionalLight(scene, { position: [0, Math.sqrt(3), 1] });
    const plain = raw({ color: [1, 0.5, 1] });
    quarters(
      scene,
      plain,
      { ...plain, color: [0, 1, 0], scale: [1, 1, 3] },
      raw({ map: solid(RED), ambient: [0, 0, 0], emissive: [0, 0, 0.25] }),
      { ...raw(), opacity: 0.5, scale: [-1, 1, 1] },
    );
  },

  async ownStages({ scene, renderer, camera }) {
    scene.ambient = { sky: [1, 1, 1] };
    const tinted = raw({
      uniforms: { tint: [0, 0, 0, 1] },
      textures: { paint: solid([255, 255, 0, 255]) },
      source: fragment(
        'textureSample(textures.paint, textures.paint_sampler, in.uv) * uniforms.tint',
        'texture(textures.paint, vUv) * uniforms.tint',
      ),
    });
    const loaded = await z.loadShaderSource({
      wgsl: textUrl(SLIDING.wgsl),
      glsl: { vertex: textUrl(SLIDING.glsl.vertex) },
    });
    const built = raw({
      color: [0.5, 0, 0],
      uniforms: { blue: 0.25 },
      source: ({ view, object, material, uniforms }) => ({
        position: view.viewProjection.mul(
          vec4(object.pointToWorld(attribute('position', 'vec3')), 1),
        ),
        color: material.color.add(vec4(0, 0, uniforms.blue, 0)),
      }),
    });
    const [, sliding] = quarters(
      scene,
      tinted,
      { ...raw({ source: loaded }), position: [-2.5, 0.5, 0], color: [0, 0, 1], cullMargin: 3 },
      built,
    );
    sliding.setData(3);
    await renderer.prepare(camera);
    tinted.material.set({ uniforms: { tint: [0.5, 1, 1, 1] } });
  },

  rawShadows({ scene }) {
    z.createShadowMap(z.createDirectionalLight(scene, { position: [0, 1, 1] }), { size: 256 });
    const material = z.createPhongMaterial({ specular: [0, 0, 0] });
    z.createMesh(scene, { geometry: square(), material });
    const caster = { geometry: square(0.4), cullMargin: 1 };
    z.createMesh(scene, { ...caster, ...raw(), position: [-0.6, 0.5, 1] });
    z.createMesh(scene, { ...caster, ...raw({ source: SLIDING }), position: [0, 0.5, 1] }).setData(
      0.6,
    );
  },

  async brokenShaders({ scene, renderer, camera, device }) {
    const good = fragment('vec4f(1)', 'vec4(1)');
    const lacking = device.adapter.backend === 'webgpu' ? { glsl: good.glsl } : { wgsl: good.wgsl };
    quarters(
      scene,
      unlit(solid(GREEN)),
      raw({ label: 'lava', source: fragment('noSuchName', 'noSuchName') }),
    );
    const rejection = await renderer.prepare(camera).catch((error) => error.message);
    quarters(scene, unlit(solid(GREEN)), raw({ label: 'half done', source: lacking }));
    return rejection;
  },

  async keys({ scene }) {
    z.createMesh(scene, {
      ...unlit(solid(BLUE)),
      geometry: square(),
      position: [0, 0, -1],
      order: 1,
    });
    const file = z.imageToPng(image(2, GREEN, MAGENTA));
    const pool = z.createTexturePool({ filter: 'nearest' });
    const half = { colorKeys: [{ color: '#f0f', alpha: 0.5 }] };
    await pool.load(file, half);
    quarters(
      scene,
      unlit(await pool.load(file, { colorKeys: ['#f0f'] })),
      unlit(await pool.load(file, half)),
      unlit(await pool.load(file)),
      unlit(await z.loadTexture(file, { colorKeys: ['#f0f'], wrap: 'clamp-to-edge' })),
    );
  },

  async files({ scene, device }) {
    z.createDirectionalLight(scene, { position: [-1, 0, 1] });
    const heard = [];
    const onError = (error) => heard.push(error.message);
    const picture = z.imageToPng(image(2, RED, GREEN, BLUE, WHITE));
    // It rises by one texel's width for each texel to the right, so it faces the light.
    const ramp = z.imageToPng(image(2, BLACK, WHITE));
    const normalMap = await z.loadTexture(ramp, { heights: { relief: 1 }, wrap: 'clamp-to-edge' });
    const width = device.limits.maxTextureSize + 1;
    const wide = z.imageToPng({ width, height: 1, data: new Uint8Array(width * 4) });
    quarters(
      scene,
      unlit(await z.loadTexture(URL.createObjectURL(picture), { filter: 'nearest' })),
      { material: z.createPhongMaterial({ normalMap, specular: [0, 0, 0] }) },
      unlit(await z.loadTexture('no/such.png', { onError })),
      unlit(await z.loadTexture(new File([wide], 'wide.png'))),
    );
    return heard;
  },

  chrome({ scene, camera }) {
    const map = z.createTexture(image(2, RED, GREEN, BLUE, WHITE), { filter: 'nearest' });
    const ball = { ...unlit(map, { uv: z.chromeUv }), geometry: z.sphereGeometry(1) };
    z.createMesh(scene, ball).setEuler(1, 2, 3);
    camera.setPosition(3, 2, -4).lookAt([0, 0, 0]);
  },

  slanted({ scene }) {
    // Each pixel covers one stripe across, and eight texels down.
    const texels = Array.from({ length: 32 * 32 }, (_, i) => (i & 2 ? WHITE : BLACK));
    const stripes = image(32, ...texels);
    const uvTransform = [0.5, 8, 0, 0];
    quarters(
      scene,
      unlit(z.createTexture(stripes, { anisotropy: 16 }), { uvTransform }),
      unlit(z.createTexture(stripes, { anisotropy: 1 }), { uvTransform }),
      unlit(z.createTexture(stripes, { filter: 'pixelated' }), { uvTransform: [0.25, 0.25, 0, 0] }),
    );
  },

  glossAndMist({ scene }) {
    z.createDirectionalLight(scene, { position: [0, 0, 1] });
    scene.fog = { color: [0, 0, 1], density: 0.1 };
    const gloss = (rgba) => ({
      material: z.createPhongMaterial({ color: [0, 0, 0], specularMap: solid(rgba), fog: false }),
    });
    quarters(scene, gloss(RED), gloss(BLACK), { ...unlit(solid(RED)), position: [-0.5, -0.5, -5] });
  },

  canvases(stage) {
    const { scene, device, renderer } = stage;
    const cameras = Array.from({ length: 8 }, (_, i) => {
      const canvas = Object.assign(document.createElement('canvas'), { width: 8 + i, height: 8 });
      const target = device.createSurface(canvas, { autoResize: false });
      const color = [i & 1, (i >> 1) & 1, i >> 2];
      z.createMesh(scene, { ...unlit(), geometry: square(), position: [i * 9, 0, 0], color });
      stage.owned.push(target);
      return z.createCamera(scene, { target, position: [i * 9, 0, 1], background: '#888' });
    });
    renderer.render(cameras);
    const context = new OffscreenCanvas(8, 1).getContext('2d');
    cameras.forEach(({ target }, i) => context.drawImage(target.canvas, 4, 4, 1, 1, i, 0, 1, 1));
    return [...context.getImageData(0, 0, 8, 1).data];
  },
});
