import { json, notFound, type Reply, type Request } from '../http/reply.js';
import type { LevelFile } from './level-file.js';

/** The path of the WebSocket, from the page. */
export const CONNECT = 'connect';

export interface GameSite<Level extends LevelFile> {
  readonly levels: readonly Level[];
  /** The level that a match against bots starts on. */
  readonly opened: string | undefined;
  download(level: Level, request: Request): Promise<Reply>;
  /** Whether another site's page may read the list and the levels. */
  allows(origin: string): boolean;
}

const pathOf = (name: string): string => `levels/${name}.zfxlevel`;

/** Answers `server.json` and the levels that it lists. Other paths are the app's. */
export async function answerGame<Level extends LevelFile>(
  site: GameSite<Level>,
  request: Request,
): Promise<Reply | undefined> {
  const { path, raw } = request;
  if (path !== 'server.json' && !path.startsWith('levels/')) return undefined;
  const reply = path === 'server.json' ? describe(site) : await download(site, request);
  const { origin } = raw.headers;
  if (origin === undefined || !site.allows(origin)) return reply;
  return { ...reply, headers: { ...reply.headers, 'access-control-allow-origin': origin } };
}

function describe({ levels, opened }: GameSite<LevelFile>): Reply {
  return json(200, {
    connect: CONNECT,
    levels: levels.map(({ name, title, isArena }) =>
      isArena ? { name, title } : { name, title, url: pathOf(encodeURIComponent(name)) },
    ),
    opened: opened ?? null,
  });
}

async function download<Level extends LevelFile>(
  site: GameSite<Level>,
  request: Request,
): Promise<Reply> {
  const level = site.levels.find(({ name }) => pathOf(name) === request.path);
  return level ? site.download(level, request) : notFound();
}
