import { expect, test } from 'vitest';
import { checkPackage } from '../src/check-package.js';

const readme = (install, example = "import { a } from '@zfx/a';") =>
  `# @zfx/a\n\n\`\`\`sh\n${install}\n\`\`\`\n\n\`\`\`js\n${example}\n\`\`\`\n`;

function check({ manifest, ...changes } = {}) {
  const whole = { name: '@zfx/a', description: 'A', license: 'MIT', dependencies: { ws: '8' } };
  const files = {
    'package.json': JSON.stringify({ ...whole, ...manifest }),
    LICENSE: 'MIT',
    'README.md': readme('npm install ../zfx-packages/zfx-a.tgz'),
    'dist/index.js': "import 'node:fs'; import './b.js'; export * from 'ws/lib'; // import 'x'",
    ...changes,
  };
  return checkPackage(new Map(Object.entries(files).filter(([, text]) => text !== undefined)));
}

test('a whole package passes', () => {
  expect(check()).toEqual([]);
});

test.for([
  ['the licence is missing', { LICENSE: undefined }],
  ['README.md is missing', { 'README.md': undefined }],
  ['no install line', { 'README.md': readme('npm test') }],
  ['no example', { 'README.md': readme('npm install zfx-a.tgz', '') }],
  ['from a registry', { 'README.md': readme('npm install zfx-a.tgz @zfx/b') }],
  [
    'imports @zfx/b, which its install line lacks',
    {
      'README.md': readme(
        'npm install zfx-a.tgz',
        "import { a } from '@zfx/a'; import '@zfx/b/c';",
      ),
    },
  ],
  ['dist/a.d.ts imports @zfx/b,', { 'dist/a.d.ts': "export const a: import('@zfx/b').B;" }],
  ['nothing in dist imports the dependency ws', { 'dist/index.js': '' }],
  ["three is another engine's", { manifest: { peerDependencies: { three: '*' } } }],
  [
    'must be optional',
    {
      manifest: { dependencies: { 'node-datachannel': '1' } },
      'dist/index.js': "await import('node-datachannel');",
    },
  ],
])('it finds: %s', ([words, changes]) => {
  expect(check(changes)).toEqual([expect.stringContaining(words)]);
});
