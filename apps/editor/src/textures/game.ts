// Painting the game's textures takes seconds, so they are taken from its built arenas.
import hearth from '@zfx/deathmatch-content/arenas/hearth.zfxlevel?url';
import orrery from '@zfx/deathmatch-content/arenas/orrery.zfxlevel?url';
import type { LevelTexture } from '@zfx/level';
import { Caller } from '../workers/calls.js';
import type { ArenaJobs } from './arena-worker.js';
import type { TextureSource } from './types.js';

const ARENA_URLS = [orrery, hearth];

/** Faces are mapped by these before the images arrive. A test holds them to the arenas. */
const SIZES: Record<string, [width: number, height: number]> = {
  stone: [256, 256],
  slate: [256, 256],
  coping: [256, 64],
  tiles: [256, 256],
  paving: [256, 256],
  snow: [256, 256],
  ice: [192, 192],
  glacier: [192, 192],
  frieze: [64, 64],
  runes: [128, 32],
  fluted: [16, 16],
  coffer: [128, 128],
  brass: [64, 32],
  lantern: [64, 64],
  furnace: [128, 128],
  door: [256, 256],
  chart: [384, 384],
  pad: [128, 128],
  '{lancet': [128, 256],
  '{railing': [64, 64],
  '{banner_ember': [64, 192],
  '{banner_aurora': [64, 192],
  '*teleport_frost': [64, 64],
  sky_aurora: [1024, 1024],
};

export type ReadArena = (url: string) => Promise<ReadonlyMap<string, LevelTexture>>;

export function gameTextures(readArena: ReadArena = readInWorker): TextureSource[] {
  const arenas = new Map<string, ReturnType<ReadArena>>();
  async function read(name: string): Promise<LevelTexture> {
    for (const url of ARENA_URLS) {
      if (!arenas.has(url)) arenas.set(url, readArena(url));
      const textures = await arenas.get(url)!.catch((error: unknown) => {
        arenas.delete(url);
        throw error;
      });
      const texture = textures.get(name);
      if (texture) return { ...texture, path: name };
    }
    throw new Error(`no arena has the texture "${name}"`);
  }
  return Object.entries(SIZES).map(([name, [width, height]]) => ({
    entry: { name, origin: 'game', collection: 'Coldsnap', width, height },
    read: () => read(name),
  }));
}

async function readInWorker(url: string): ReturnType<ReadArena> {
  const worker = new Caller<ArenaJobs>(
    () => new Worker(new URL('./arena-worker.js', import.meta.url), { type: 'module' }),
  );
  try {
    return await worker.call('textures', new URL(url, location.href).href);
  } finally {
    worker.stop();
  }
}
