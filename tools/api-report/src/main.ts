import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { checkApi } from './check.js';

try {
  const { values, positionals } = parseArgs({
    options: { update: { type: 'boolean', default: false } },
    allowPositionals: true,
  });
  const problems = checkApi(resolve(positionals[0] ?? '.'), values);
  for (const problem of problems) console.error(problem);
  if (problems.length > 0) process.exitCode = 1;
  else console.log('The API reports match the code, and the published types compile.');
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
