import { createServer, type Server } from 'node:http';
import { ZfxError } from '@zfx/core';
import type { MatchServer } from '@zfx/deathmatch-rules';
import { attachWebSockets, isLoopbackOrigin } from '@zfx/network/node';
import { AppFiles } from '../http/app-files.js';
import { listen, urlHost } from '../http/listen.js';
import { answerWith, json, type Reply, type Request } from '../http/reply.js';
import type { ServerConfig } from './config.js';
import { answerGame, CONNECT, type GameSite } from './game-site.js';
import { findLevel } from './level-file.js';
import { createMetrics } from './metrics.js';
import { openMatches } from './open-matches.js';
import { prepareLevel, type PreparedLevel, type PrepareOptions } from './prepare-level.js';
import { logFault, logWarning, type ServerLog } from './server-log.js';

export interface GameServerOptions extends PrepareOptions {
  /** The build of the game's page. */
  readonly appFolder: string;
  readonly config: ServerConfig;
  readonly log: ServerLog;
}

export interface GameServer {
  readonly url: string;
  readonly matches: MatchServer;
  /** Lets running games end, for as long as the config allows, and then stops. */
  drain(): Promise<void>;
  /** Stops at once. */
  dispose(): Promise<void>;
}

/** Milliseconds. A connection that sends no request is not kept. */
const HTTP_PATIENCE = {
  headersTimeout: 10_000,
  requestTimeout: 15_000,
  connectionsCheckingInterval: 5000,
};
/** Milliseconds that a download may stall. WebSockets have their own. */
const IDLE_TIMEOUT = 60_000;
/** Any page can cause a refusal, so each origin is logged once, and only so many. */
const MAX_LOGGED_ORIGINS = 100;

/** The dedicated server: the page, its levels, the matches, /healthz and /metrics on one port. */
export async function startGameServer(options: GameServerOptions): Promise<GameServer> {
  const { config, log } = options;
  const levels = await prepareLevels(options);
  const matches = await openMatches(levels, config, log);
  const http = createServer(HTTP_PATIENCE).setTimeout(IDLE_TIMEOUT);
  const dispose = async (): Promise<void> => {
    matches.dispose();
    await new Promise((resolve) => http.close(resolve).closeAllConnections());
  };
  try {
    const answer = createRoutes(options, levels, matches);
    http.on(
      'request',
      answerWith(answer, (error) => logFault(log, error)),
    );
    await acceptPlayers(http, matches, options);
    const { address, port } = await listen(http, config.host, config.port);
    // As when no more files can be opened. Those who are connected play on.
    http.on('error', (error) => logFault(log, error));
    const drain = (): Promise<void> => matches.drain(config.drainSeconds).then(dispose);
    return { url: `http://${urlHost(address)}:${port}/`, matches, drain, dispose };
  } catch (error) {
    await dispose();
    throw error;
  }
}

async function prepareLevels(options: GameServerOptions): Promise<PreparedLevel[]> {
  const sources = [...new Set(options.config.levels)].map(findLevel);
  for (const source of sources) {
    const first = sources.find(({ name }) => name === source.name);
    if (first === source) continue;
    const message = `another level is called "${source.name}" too; rename one of the files`;
    throw new ZfxError('cli/same-name', message, { file: source.file });
  }
  const levels: PreparedLevel[] = [];
  for (const source of sources) {
    const level = await prepareLevel(source, options);
    for (const warning of level.warnings) logWarning(options.log, warning);
    levels.push(level);
  }
  return levels;
}

function createRoutes(
  { appFolder, config }: GameServerOptions,
  levels: readonly PreparedLevel[],
  matches: MatchServer,
): (request: Request) => Promise<Reply> {
  const app = new AppFiles(appFolder);
  const metrics = createMetrics(matches);
  const origins = config.origins.map((it) => (URL.canParse(it) ? new URL(it).origin : it));
  const site: GameSite<PreparedLevel> = {
    levels,
    opened: levels[0].isArena ? undefined : levels[0].name,
    download: (level, { raw }) => level.download.replyTo(raw),
    allows: (origin) =>
      origins.includes('*') || origins.includes(origin) || isLoopbackOrigin(origin),
  };
  return async (request) => {
    if (request.path === 'healthz') return health(matches);
    if (request.path === 'metrics') {
      const type = 'text/plain; version=0.0.4';
      return { status: 200, type, body: await metrics.metrics() };
    }
    return (await answerGame(site, request)) ?? app.replyTo(request);
  };
}

function health(server: MatchServer): Reply {
  const { matches, people } = server.counters();
  const { draining } = server.network;
  return json(draining ? 503 : 200, { status: draining ? 'draining' : 'ok', matches, people });
}

async function acceptPlayers(
  http: Server,
  matches: MatchServer,
  { config, log }: GameServerOptions,
): Promise<void> {
  const { origins, trustedProxies, webrtc } = config;
  const dataChannels =
    webrtc && (await (await import('@zfx/network/node/webrtc')).createDataChannels(webrtc));
  const refused = new Set<string>();
  const onRefusedOrigin = (origin: string): void => {
    if (refused.has(origin) || refused.size >= MAX_LOGGED_ORIGINS) return;
    refused.add(origin);
    log('warn', 'refused-origin', { origin, message: 'to let it in, list it in "origins"' });
  };
  const path = `/${CONNECT}`;
  attachWebSockets(matches.network, http, {
    path,
    origins,
    trustedProxies,
    dataChannels,
    onRefusedOrigin,
  });
}
