import type { Level } from '@zfx/level';
import { readCompiledLevel } from '@zfx/level/compiled';
import { serve } from '../workers/calls.js';
import { readOwnFile } from '../workers/own-file.js';

const jobs = {
  textures: async (url: string): Promise<Level['textures']> =>
    readCompiledLevel(await readOwnFile(url)).textures,
};

export type ArenaJobs = typeof jobs;

serve(jobs);
