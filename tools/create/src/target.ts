import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { ZfxError } from '@zfx/core';

/** Fits a package, a folder on any system and a part of a URL. */
const NAME = /^[a-z0-9]+(-[a-z0-9]+)*$/;
const MAX_NAME_LENGTH = 64;
/** What a folder may hold and still count as empty. */
const HARMLESS = ['.git', '.DS_Store', 'Thumbs.db'];
const WORKSPACE_GROUPS = ['packages', 'tools'];

/** Where a project goes. */
export interface Target {
  readonly folder: string;
  readonly name: string;
}

export interface Surroundings {
  readonly cwd: string;
  /** ZFX's own, if the command runs in it. There, a bare name means a new app. */
  readonly repository?: string | undefined;
}

/** Works out what the user means, and refuses it unless it is free. Nothing is written. */
export function findTarget(
  given: string,
  { cwd, repository }: Surroundings,
): Target & { readonly isApp: boolean } {
  const isBare = !/[\\/]|^\.\.?$/.test(given);
  if (isBare) checkName(given);
  const folder = isBare && repository ? join(repository, 'apps', given) : resolve(cwd, given);
  const name = basename(folder);
  checkName(name);
  const isApp = repository !== undefined && isAppOf(repository, folder);
  checkEmpty(folder);
  return { folder, name, isApp };
}

function checkName(name: string): void {
  if (NAME.test(name) && name.length <= MAX_NAME_LENGTH) return;
  const words = name.slice(0, MAX_NAME_LENGTH).normalize('NFD').replace(/\p{M}/gu, '');
  const example =
    words
      .toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.join('-') ?? 'my-game';
  const message =
    `${JSON.stringify(name)} cannot name a project. Use up to ${MAX_NAME_LENGTH} lower-case ` +
    `letters, digits and hyphens, as in ${example}.`;
  throw new ZfxError('create/bad-name', message);
}

function isAppOf(repository: string, folder: string): boolean {
  const route = relative(realpathSync(repository), throughLinks(folder));
  const [group, name, ...deeper] = route.split(sep);
  if (group === '..' || isAbsolute(route)) return false;
  if (group !== 'apps' || name === undefined || deeper.length > 0) {
    const message =
      "this is inside ZFX's repository. Give a bare name for an app in apps/, or a folder " +
      'outside, as in ../my-game.';
    throw new ZfxError('create/bad-place', message, { file: folder });
  }
  const taken = WORKSPACE_GROUPS.find((each) => existsSync(join(repository, each, name)));
  if (taken === undefined) return true;
  const message = `@zfx/${name} is the name of ${taken}/${name}. Choose another.`;
  throw new ZfxError('create/bad-name', message);
}

/** The real path of something that need not exist yet. */
function throughLinks(path: string): string {
  if (existsSync(path) || dirname(path) === path) return realpathSync(path);
  return join(throughLinks(dirname(path)), basename(path));
}

function checkEmpty(folder: string): void {
  if (!existsSync(folder)) return;
  const refuse = (what: string): never => {
    const message = `${what}, so nothing was written. Name a new or empty folder.`;
    throw new ZfxError('create/not-empty', message, { file: folder });
  };
  if (!statSync(folder).isDirectory()) refuse('this is a file');
  const [first, ...rest] = readdirSync(folder).filter((entry) => !HARMLESS.includes(entry));
  if (first === undefined) return;
  refuse(`it holds ${first}${rest.length > 0 ? ` and ${rest.length} more` : ''}`);
}
