// The root npm scripts. They need only Node and npm: this file fetches pnpm, installs and builds.
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const env = {
  ...process.env,
  PATH: join(root, 'node_modules', '.bin') + delimiter + process.env.PATH,
  TURBO_TELEMETRY_DISABLED: '1',
  TURBO_NO_UPDATE_NOTIFIER: '1',
  // An `npm install --global` of this repository would hand its flag down to our own installs.
  npm_config_global: undefined,
  npm_config_location: undefined,
};

/** Runs a program to its end, and exits with its status if it fails. */
function run(program, args, { cwd = root, stdout = 'inherit' } = {}) {
  // On Windows, package binaries are .cmd files, which only a shell can start.
  const shell = process.platform === 'win32' && program !== process.execPath;
  const child = spawn(program, args, { cwd, env, shell, stdio: ['inherit', stdout, 'inherit'] });
  const forward = (signal) => child.kill(signal);
  process.on('SIGINT', forward).on('SIGTERM', forward);
  return new Promise((resolve) => {
    child.on('error', (error) => {
      console.error(`Could not start ${program}: ${error.message}`);
      process.exit(1);
    });
    child.on('exit', (status) => {
      process.off('SIGINT', forward).off('SIGTERM', forward);
      if (status !== 0) process.exit(status ?? 1);
      resolve();
    });
  });
}

// Preparation writes to standard error, so that standard output holds only the command's result.
const prepare = (program, args) => run(program, args, { stdout: process.stderr });

// npm moves to the root; a path that the user typed is relative to where they were.
const node = (script, args) =>
  run(process.execPath, [join(root, script), ...args], { cwd: process.env.INIT_CWD ?? root });

async function install() {
  // What `npm install` leaves lacks the workspace, and holds packages that nothing declares.
  if (existsSync(join(root, 'node_modules', '.package-lock.json'))) {
    rmSync(join(root, 'node_modules'), { recursive: true });
  }
  const stampFile = join(root, 'node_modules', '.zfx-installed');
  const stamp = createHash('sha256')
    .update(readFileSync(join(root, 'pnpm-lock.yaml')))
    .digest('hex');
  if (existsSync(stampFile) && readFileSync(stampFile, 'utf8') === stamp) return;
  const { packageManager } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  await prepare('npx', ['--yes', packageManager, 'install', '--frozen-lockfile', '--prod=false']);
  writeFileSync(stampFile, stamp);
}

const turbo = (...args) => prepare('turbo', ['run', ...args, '--output-logs=errors-only']);

/** Running and testing need no declaration files, which are a third of a build. */
const buildWithTypes = (...filters) => turbo('build', 'types', ...filters);

const installChromium = () => node('tools/test-browser/dist/install-chromium.js', []);

async function zfx(command, args) {
  await turbo('build', '--filter=@zfx/cli...');
  await node('tools/cli/dist/bin.js', [command, ...args]);
}

/** ESLint keeps the types of every project that it has seen, and all of them overflow Node's heap. */
const PROJECTS_PER_LINT = 4;

async function lint() {
  const projects = ['apps', 'packages', 'tools']
    .flatMap((home) => readdirSync(join(root, home)).map((name) => `${home}/${name}`))
    .filter((folder) => existsSync(join(root, folder, 'package.json')));
  const theRest = ['.', ...projects.map((folder) => `--ignore-pattern=${folder}/`)];
  const batches = [];
  while (projects.length > 0) batches.push(projects.splice(0, PROJECTS_PER_LINT));
  batches.push(theRest);
  const work = async () => {
    while (batches.length > 0) await run('eslint', ['--max-warnings=0', ...batches.shift()]);
  };
  await Promise.all([work(), work()]);
}

const commands = {
  build: () => buildWithTypes(),
  start: (args) => zfx('play', args),
  serve: (args) => zfx('serve', args),
  async dev(args) {
    // The apps run from source, but for kernels, arenas and what their Vite settings import.
    await turbo('build', '--filter=./packages/*', '--filter=@zfx/dev', '--filter=@zfx/vite');
    await node('tools/dev/dist/main.js', args);
  },
  async create(args) {
    await turbo('build', '--filter=@zfx/create...');
    await node('tools/create/dist/bin.js', ['--repository', root, ...args]);
  },
  async test(args) {
    await turbo('build');
    await installChromium();
    await run('vitest', ['run', ...args]);
  },
  async 'test:firefox'(args) {
    await turbo('build', '--filter=./apps/deathmatch', '--filter=@zfx/test-browser');
    await node('tools/test-browser/dist/install-firefox.js', []);
    await run('vitest', ['run', '--config=vitest.firefox.config.ts', ...args]);
  },
  async bench(args) {
    await turbo('build', '--filter=@zfx/bench...');
    await node('tools/bench/dist/main.js', args);
  },
  async pack(args) {
    await buildWithTypes();
    await node('tools/packaging/dist/main.js', ['pack', ...args]);
  },
  async prove(args) {
    await buildWithTypes();
    await installChromium();
    await run('vitest', ['run', '--root=tools/packaging', ...args]);
  },
  async 'prove:first-game'() {
    const tarballs = join(root, 'node_modules', '.cache', 'first-game');
    await commands.pack([tarballs]);
    await installChromium();
    await node('tools/create/scripts/prove-first-game.js', [tarballs]);
  },
  async 'embed-cli'() {
    await buildWithTypes('--filter=@zfx/cli...', '--filter=@zfx/packaging');
    await node('tools/packaging/dist/main.js', ['embed-cli']);
  },
  async check() {
    await turbo('build', 'types', 'typecheck');
    await run('prettier', ['--check', '.']);
    await lint();
    await node('tools/layers/dist/main.js', [root]);
    await node('tools/packaging/dist/main.js', ['check']);
    await node('tools/manual/dist/main.js', ['check', root]);
    await node('tools/api-report/dist/main.js', [root]);
  },
  async api() {
    await buildWithTypes('--filter=./packages/*', '--filter=@zfx/vite', '--filter=@zfx/api-report');
    await node('tools/api-report/dist/main.js', [root, '--update']);
  },
  async site(args) {
    await buildWithTypes();
    await node('tools/manual/dist/main.js', ['site', root, ...args]);
  },
  async 'check-site'() {
    await commands.site([]);
    await installChromium();
    await node('tools/manual/dist/main.js', ['check-site', root]);
  },
  format: () => run('prettier', ['--write', '--log-level=warn', '.']),
};

const [name, ...args] = process.argv.slice(2);
await install();
await commands[name](args);
