// Copies the starter app's source into this package's build, so that the published command has it.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { starterFiles } from '../dist/project.js';

const starter = '../../apps/starter';
for (const path of starterFiles(starter)) cpSync(join(starter, path), join('dist/starter', path));
