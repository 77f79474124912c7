// Preloaded by the tests' processes, and by every worker thread that they start.
import { register } from 'node:module';

register('./source-hooks.js', import.meta.url);
