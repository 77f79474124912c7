import { dirname, isAbsolute, join } from 'node:path';
import { decodeText, messageOf, ZfxError, type LogLevel } from '@zfx/core';
import type { MatchRequest } from '@zfx/deathmatch-rules';
import type { Limits } from '@zfx/network';
import * as v from 'valibot';
import { HIGHEST_PORT } from '../http/address-options.js';
import { DEFAULT_SERVE_PORT } from '../http/listen.js';
import { readNamedFile } from '../read-file.js';
import { ARENA_NAMES } from './level-file.js';

const VERSION = 1;
const DAY = 86_400;
/** Enough bots that a lone player has a game. */
const DEFAULT_MATCH: MatchRequest = { fillTo: 6 };

export interface ServerConfig {
  readonly host: string;
  readonly port: number;
  /** Arenas' names and paths. */
  readonly levels: readonly string[];
  readonly defaults: MatchRequest;
  /** Those that are always open, by id. */
  readonly matches: Readonly<Record<string, MatchRequest>>;
  readonly maxMatches: number;
  readonly allowCreate: boolean;
  readonly plan?: string;
  readonly origins: readonly string[];
  readonly trustedProxies: readonly string[];
  readonly limits?: Partial<Limits>;
  readonly webrtc?: { port?: number; bindAddress?: string; publicAddress?: string };
  readonly drainSeconds: number;
  readonly logLevel: LogLevel;
  readonly logChat: boolean;
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** The match server and the network check what is inside. */
const object = <T>(): v.GenericSchema<T> => v.custom<T>(isObject, 'an object');
const word = v.pipe(v.string('text'), v.trim(), v.nonEmpty('text that is not empty'));
const words = v.array(word, 'a list');
const flag = v.boolean('true or false');

function whole(min: number, max: number): v.GenericSchema<number> {
  const fits = (value: unknown): boolean =>
    typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max;
  return v.custom<number>(fits, `a whole number from ${min} to ${max}`);
}

const MATCH_ID = /^[A-Za-z0-9][\w-]{0,31}$/;

const KEYS = {
  version: v.optional(v.literal(VERSION, String(VERSION))),
  host: v.optional(word, '127.0.0.1'),
  port: v.optional(whole(0, HIGHEST_PORT), DEFAULT_SERVE_PORT),
  levels: v.optional(v.pipe(words, v.nonEmpty('at least one level')), [...ARENA_NAMES]),
  defaults: v.optional(object<MatchRequest>(), {}),
  matches: v.optional(
    v.pipe(
      object<Record<string, unknown>>(),
      v.record(
        v.pipe(v.string(), v.regex(MATCH_ID, 'an id of up to 32 letters, digits and dashes')),
        object<MatchRequest>(),
      ),
    ),
    { main: {} },
  ),
  maxMatches: v.optional(whole(1, 1024), 16),
  allowCreate: v.optional(flag, true),
  plan: v.optional(word),
  origins: v.optional(words, ['*']),
  trustedProxies: v.optional(words, []),
  limits: v.optional(object<Partial<Limits>>()),
  webrtc: v.optional(
    v.strictObject(
      {
        port: v.optional(whole(1, HIGHEST_PORT)),
        bindAddress: v.optional(word),
        publicAddress: v.optional(word),
      },
      'an object with only port, bindAddress and publicAddress',
    ),
  ),
  drainSeconds: v.optional(whole(0, DAY), 25),
  logLevel: v.optional(
    v.picklist(['debug', 'info', 'warn', 'error'], 'debug, info, warn or error'),
    'info',
  ),
  logChat: v.optional(flag, false),
};

/** Fills in the defaults. Throws `cli/bad-config`, naming the key. */
export function resolveConfig(given: unknown, file?: string): ServerConfig {
  const bad = (message: string): ZfxError => new ZfxError('cli/bad-config', message, { file });
  if (!isObject(given)) throw bad('a config is one JSON object, as { "version": 1 }');
  if (typeof given.version === 'number' && given.version > VERSION) {
    const message = `it is of version ${given.version}, and this server reads ${VERSION}; update @zfx/cli`;
    throw new ZfxError('cli/unsupported-version', message, { file });
  }
  const unknown = Object.keys(given).find((key) => !Object.hasOwn(KEYS, key));
  if (unknown !== undefined) {
    throw bad(`there is no key "${unknown}"; there are ${Object.keys(KEYS).join(', ')}`);
  }
  const result = v.safeParse(v.object(KEYS), given);
  if (!result.success) {
    const [issue] = result.issues;
    const shown = JSON.stringify(issue.input).slice(0, 40);
    throw bad(`"${v.getDotPath(issue)}" is ${shown}; give ${issue.message}`);
  }
  return { ...result.output, defaults: { ...DEFAULT_MATCH, ...result.output.defaults } };
}

/** Paths in the file start at its folder. */
export async function readConfig(file: string): Promise<ServerConfig> {
  const config = resolveConfig(parseJson(decodeText(await readNamedFile(file)), file), file);
  const beside = (path: string): string => (isAbsolute(path) ? path : join(dirname(file), path));
  return {
    ...config,
    levels: config.levels.map((level) => (ARENA_NAMES.includes(level) ? level : beside(level))),
    plan: config.plan && beside(config.plan),
  };
}

function parseJson(text: string, file: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    const [, why, at] = /^(.*?)(?: in JSON at position (\d+).*)?$/s.exec(messageOf(cause)) ?? [];
    const line = at ? text.slice(0, Number(at)).split('\n').length : undefined;
    const message = `this is not JSON (${why.replace(/\s+/g, ' ')})`;
    throw new ZfxError('cli/bad-config', message, { file, line, cause });
  }
}
