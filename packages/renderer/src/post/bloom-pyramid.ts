import type { BindGroup, Blend, Buffer, ClearValues } from '@zfx/render-device';
import type { Texture, TextureBinding } from '@zfx/render-device';
import type { Shader } from '@zfx/render-device/shader';
import {
  bloomGroup,
  extractShader,
  MAX_LEVELS,
  shrinkShader,
  spreadShader,
} from './bloom-shaders.js';
import type { BloomSettings } from './bloom.js';
import { DISCARD } from './chain.js';
import type { EffectRun } from './effect.js';
import { screenProgram } from './post-context.js';
import type { Picture, PostContext, ScreenProgram } from './post-context.js';

const BLOCK = bloomGroup.types.bloom;
/** The glow is shared evenly among the octaves from this share of the picture's height to its radius. */
const FINEST = 1 / 256;
/** A level's glow reaches about this many of its texels. */
const REACH = 2;

const within = (value: number, low: number, high: number): number =>
  Math.min(value > low ? value : low, high);

/** Ever smaller copies of the bright part of one camera's picture. */
export class BloomPyramid implements EffectRun {
  readonly #context: PostContext;
  readonly #settings: BloomSettings;
  readonly #height: number;
  readonly #programs: ScreenProgram[];
  readonly #values = new Float32Array(BLOCK.byteLength / 4);
  readonly #buffer: Buffer;
  readonly #levels: Picture[] = [];
  /** Each reads what comes before the level of its number. */
  readonly #groups: BindGroup[];
  readonly #result: TextureBinding;
  /** Of the levels that have any weight. */
  #count = 0;

  constructor(context: PostContext, settings: BloomSettings, source: Texture) {
    const { device, sampler } = context;
    const levels = this.#levels;
    const program = (key: string, build: () => Shader, blend?: Blend): ScreenProgram =>
      context.programs.acquire(key, () => {
        const shader = build();
        const pipeline = device.createPipeline({ label: shader.label, shader, blend });
        return screenProgram(pipeline, bloomGroup);
      });
    this.#context = context;
    this.#settings = settings;
    this.#height = source.height;
    this.#programs = [
      program('extract', extractShader),
      program('shrink', shrinkShader),
      program('spread', spreadShader, 'premultiplied'),
    ];
    const { byteLength } = BLOCK;
    const buffer = device.createBuffer({ usage: 'uniform', byteLength, retain: false });
    let { width, height } = source;
    do {
      width = Math.ceil(width / 2);
      height = Math.ceil(height / 2);
      levels.push(context.createPicture('bloom', width, height));
    } while (height > REACH && levels.length < MAX_LEVELS);
    this.#buffer = buffer;
    this.#groups = [source, ...levels.map((level) => level.texture)].map((texture) =>
      device.createBindGroup(bloomGroup, { bloom: { buffer }, source: { texture, sampler } }),
    );
    this.#result = { texture: levels[0].texture, sampler };
  }

  write(out: Float32Array, offsets: readonly number[]): void {
    const { strength, threshold, limit } = this.#settings;
    const values = this.#values;
    out[offsets[0]] = within(strength, 0, 1e3);
    out[offsets[1]] = values[BLOCK.offsets.range] = within(threshold, 0, 1e5);
    out[offsets[1] + 1] = values[BLOCK.offsets.range + 1] = within(limit, 0, 1e5);
    this.#count = this.#weighLevels();
    this.#buffer.write(values);
  }

  texture(): TextureBinding {
    return this.#result;
  }

  draw(): void {
    const count = this.#count;
    for (let level = 0; level < count; level++) {
      this.#drawLevel(level, this.#programs[level === 0 ? 0 : 1], level, DISCARD);
    }
    for (let level = count - 2; level >= 0; level--) {
      this.#drawLevel(level, this.#programs[2], level + 2, undefined);
    }
  }

  compile(): Promise<unknown> {
    const { target } = this.#levels[0];
    return Promise.all(this.#programs.map(({ pipeline }) => pipeline.prepare(target)));
  }

  dispose(): void {
    for (const resource of [...this.#groups, ...this.#levels, this.#buffer]) resource.dispose();
    for (const program of this.#programs) this.#context.programs.release(program);
  }

  /**
   * Weights go by a level's reach against the picture's height, so the glow looks the same at any
   * resolution. @returns How many levels have any weight.
   */
  #weighLevels(): number {
    const radius = within(this.#settings.radius, 2 * FINEST, 1);
    const octaves = Math.log2(radius / FINEST);
    let remaining = 1;
    let level = 0;
    for (; level + 1 < this.#levels.length; level++) {
      const reach = (REACH * (2 << level)) / this.#height;
      const beyond = Math.min(Math.log2(radius / reach) / octaves, 1);
      if (beyond <= 0) break;
      this.#values[BLOCK.offsets.levels + level * 4] = beyond / remaining;
      remaining = beyond;
    }
    return level + 1;
  }

  #drawLevel(
    level: number,
    { pipeline }: ScreenProgram,
    group: number,
    clear: ClearValues | undefined,
  ): void {
    const pass = this.#context.device.beginPass(this.#levels[level].target, clear);
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, this.#groups[group]);
    pass.draw(3, 1, 0, level);
    pass.end();
  }
}
