import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { stripVTControlCharacters } from 'node:util';
import { expect, inject, onTestFinished } from 'vitest';
import { readManifest, ROOT, tarballName } from '../../src/published.js';
import { run } from '../../src/run.js';

/** What npm and vitest add for the checkout. The user's own npm settings stay. */
const INHERITED =
  /^(NODE_(ENV|OPTIONS|PATH)|INIT_CWD|VITEST.*|npm_(?!config_).*|npm_config_local_prefix)$/;

const ENV = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !INHERITED.test(name))),
  PATH: process.env.PATH.split(delimiter)
    .filter((folder) => !folder.startsWith(ROOT))
    .join(delimiter),
};

const COMPILER_OPTIONS = {
  target: 'ES2022',
  module: 'NodeNext',
  strict: true,
  skipLibCheck: false,
  types: [],
};

/** As a README names it. */
export const tarball = (name) => `../zfx-packages/${tarballName(`@zfx/${name}`)}`;

/** A tool from the registry, at the version that the repository uses. */
export const tool = (name) => `${name}@${readManifest(join(ROOT, 'node_modules', name)).version}`;

/** A new folder outside the checkout, with the files of `projects/<sources>` if that is given. */
export function createProject(name, sources) {
  const folder = join(inject('home'), name);
  mkdirSync(folder);
  if (sources)
    cpSync(new URL(`../../projects/${sources}`, import.meta.url), folder, { recursive: true });
  const write = (path, text) => writeFileSync(join(folder, path), text);
  write('package.json', '{ "private": true, "type": "module" }\n');
  const exec = (program, args, env, cwd = folder) =>
    run(program, args, { cwd, env: { ...ENV, ...env } });
  const bin = (program) => join(folder, 'node_modules/.bin', program);

  return {
    folder,
    write,
    exec,
    bin,
    read: (path) => readFileSync(join(folder, path), 'utf8'),
    node: (...args) => exec(process.execPath, args),

    /** Fails if npm looks for one of our packages on a registry. */
    async npm(args, env) {
      const registry = inject('registry');
      const flags = [`--@zfx:registry=${registry}`, '--prefer-offline', '--no-audit', '--no-fund'];
      try {
        return await exec('npm', [...args, ...flags], env);
      } finally {
        expect(await (await fetch(`${registry}asked`)).json(), 'asked of the registry').toEqual([]);
      }
    },

    /** Our packages, wherever npm has put them. A second copy of one is listed twice. */
    installed() {
      const { packages } = JSON.parse(this.read('package-lock.json'));
      const names = Object.keys(packages).flatMap((path) => /@zfx\/([^/]+)$/.exec(path)?.[1] ?? []);
      return names.sort();
    },

    /** Checks the project's code and our declaration files, and writes JavaScript beside it. */
    compile(options, files = readdirSync(folder).filter((file) => file.endsWith('.ts'))) {
      const compilerOptions = { ...COMPILER_OPTIONS, ...options };
      write('tsconfig.json', JSON.stringify({ compilerOptions, files }));
      return exec(bin('tsc'), []);
    },

    /** Starts a server for one test, and gives the first address that it prints. */
    async serve(program, args) {
      const child = spawn(program, args, { cwd: folder, env: ENV });
      const exited = once(child, 'exit');
      const stop = async () => {
        child.kill();
        await exited;
      };
      onTestFinished(stop);
      let complaints = '';
      child.stderr.on('data', (text) => (complaints += text));
      for await (const line of createInterface(child.stdout)) {
        const [url] = /(?:http|ws):\/\/[^\s"]+/.exec(stripVTControlCharacters(line)) ?? [];
        if (!url) continue;
        setImmediate(() => child.stdout.resume());
        return { url, stop, complaints: () => complaints };
      }
      throw new Error(`${program} stopped: ${complaints}`);
    },
  };
}
