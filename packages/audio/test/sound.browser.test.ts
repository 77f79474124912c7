import { describe } from 'vitest';
import files from './rendered/files.js';
import mixing from './rendered/mixing.js';
import space from './rendered/space.js';
import voices from './rendered/voices.js';
import { useRenderer } from './listening.js';

// One browser renders them all.
const requests = [];
const render = useRenderer(requests);

describe('space', () => space(render));
describe('voices', () => voices(render));
describe('mixing', () => mixing(render));
describe('files', () => files(render, requests));
