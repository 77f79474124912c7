/** Probes light only moving things, on which a step of 3% does not show. */
const PROBE_STEP = 8;
/** Of each probe's bytes, the last says whether it is in use. */
const PROBE_BYTES = 19;
/** Of the light map's bytes. The textures hide such steps. */
const BRIGHTNESS_STEP = 2;
const HUE_STEP = 3;
/** In whole images: an eighth of a texel of the largest texture, and of the light map. */
const UV_STEP = 2 ** -12;
const LIGHT_UV_STEP = 2 ** -14;

/** Rounds away what the eye cannot see of a level, so that its file packs smaller. */
export function coarsen({ vertices, light }) {
  const round = (value, step) => Math.round(value / step) * step;
  vertices.uvs = vertices.uvs.map((value) => round(value, UV_STEP));
  light.uvs = light.uvs.map((value) => round(value, LIGHT_UV_STEP));
  const texels = new Uint8ClampedArray(light.lightmap.data.buffer);
  for (let at = 0; at < texels.length; at += 4) {
    const green = texels[at + 1];
    texels[at + 1] = round(green, BRIGHTNESS_STEP);
    for (const i of [at, at + 2]) texels[i] = texels[at + 1] + round(texels[i] - green, HUE_STEP);
  }
  light.probes.data = light.probes.data.map((byte, i) =>
    i % PROBE_BYTES === PROBE_BYTES - 1 ? byte : Math.min(255, round(byte, PROBE_STEP)),
  );
}
