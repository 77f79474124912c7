// Writes files, so that the page does not stall.
import type { EmbeddedTexture, Level, LevelDocument, LevelTexture } from '@zfx/level';
import { writeLevelDocument } from '@zfx/level/document';
import { embedTexture } from '@zfx/level/textures';
import { serve } from '../workers/calls.js';
import { MirrorCopy, type MirrorUpdate } from '../workers/mirror.js';
import type { exportGlb } from './export-glb.js';
import type { exportLevel } from './export-level.js';

const copy = new MirrorCopy();

const jobs = {
  mirror: (update: MirrorUpdate): void => copy.update(update),
  /** A blob goes to the page, and on into storage, without being copied. */
  text: (id: number): Blob => new Blob([writeLevelDocument(copy.get(id) as LevelDocument)]),
  embed: ([name, texture]: [string, LevelTexture]): EmbeddedTexture => embedTexture(name, texture),
  level: async (level: Level): ReturnType<typeof exportLevel> =>
    (await import('./export-level.js')).exportLevel(level),
  glb: async (input: Parameters<typeof exportGlb>): ReturnType<typeof exportGlb> =>
    (await import('./export-glb.js')).exportGlb(...input),
};

export type FileJobs = typeof jobs;

serve(jobs);
