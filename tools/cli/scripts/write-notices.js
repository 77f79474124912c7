// The shipped apps have their libraries bundled in, so the libraries' licences must ship too.
import { existsSync, readdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

const NOTICE_FILE = /^(licen[cs]e|copying|notice|third-party-notices)\b/i;

const manifestOf = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

/** A package's `exports` may hide its manifest from `require.resolve`. */
function locate(name, from) {
  const homes = createRequire(join(from, 'package.json')).resolve.paths(name);
  return realpathSync(homes.map((home) => join(home, name)).find(existsSync));
}

const here = process.cwd();
const apps = readdirSync('dist/apps').map((app) => locate(`@zfx/${app}`, here));
const folders = new Set(apps);
const notices = [];
for (const folder of folders) {
  const { name, version, license, dependencies = {} } = manifestOf(folder);
  for (const dependency of Object.keys(dependencies)) folders.add(locate(dependency, folder));
  const texts = readdirSync(folder)
    .filter((file) => NOTICE_FILE.test(file))
    .map((file) => readFileSync(join(folder, file), 'utf8').trim());
  if (name.startsWith('@zfx/') && texts.length === 0) continue;
  notices.push([`==== ${name} ${version}: ${license}`, ...texts].join('\n\n'));
}

const preface = 'The apps in dist/apps may hold code of these packages.';
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', `${[preface, ...notices.sort()].join('\n\n')}\n`);
