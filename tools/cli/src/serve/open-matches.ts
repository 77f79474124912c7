import { watchPlan, type WatchedPlan } from '@zfx/ai/node';
import { formatPlanProblem } from '@zfx/ai/plans';
import { ZfxError } from '@zfx/core';
import {
  createMatchServer,
  type MatchServer,
  type MatchServerOptions,
} from '@zfx/deathmatch-rules';
import { botVocabulary, loadBots, type Brain } from '@zfx/deathmatch-rules/bots';
import type { ServerConfig } from './config.js';
import type { PreparedLevel } from './prepare-level.js';
import { logMatches, logWarning, type ServerLog } from './server-log.js';

/** A match server with bots and the config's matches. Nobody can reach it yet. */
export async function openMatches(
  prepared: readonly PreparedLevel[],
  config: ServerConfig,
  log: ServerLog,
  onUnplayable?: MatchServerOptions['onUnplayable'],
): Promise<MatchServer> {
  const { defaults, maxMatches, allowCreate, limits } = config;
  const levels = Object.fromEntries(prepared.map(({ name, level }) => [name, level]));
  const plan = config.plan === undefined ? undefined : await watchBotPlan(config.plan, log);
  let server: MatchServer | undefined;
  try {
    const bots = await loadBots({
      levels: Object.values(levels),
      plan,
      onWarning: (warning) => logWarning(log, warning),
    });
    server = createMatchServer({
      levels,
      bots,
      defaults,
      maxMatches,
      allowCreate,
      limits,
      onUnplayable,
    });
    void server.network.closed.then(() => plan?.dispose());
    for (const warning of server.warnings) logWarning(log, warning);
    logMatches(log, server, config.logChat);
    for (const id of Object.keys(config.matches)) openMatch(server, id, config);
    return server;
  } catch (error) {
    server?.dispose();
    plan?.dispose();
    throw error;
  }
}

function openMatch(server: MatchServer, id: string, { matches }: ServerConfig): void {
  try {
    server.createMatch(matches[id], id);
  } catch (cause) {
    if (!(cause instanceof ZfxError)) throw cause;
    throw new ZfxError(cause.code, `match "${id}": ${cause.message}`, { cause });
  }
}

function watchBotPlan(file: string, log: ServerLog): Promise<WatchedPlan<Brain>> {
  return watchPlan(file, botVocabulary(), {
    onSave(problems, isTaken) {
      const messages = problems.map((problem) => formatPlanProblem(problem));
      log(isTaken ? 'info' : 'warn', 'plan', { file, isTaken, problems: messages });
    },
  });
}
