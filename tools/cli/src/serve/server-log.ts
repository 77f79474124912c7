import { formatProblem, messageOf, type LogLevel, type Warning } from '@zfx/core';
import type { MatchServer } from '@zfx/deathmatch-rules';

/** `event` is a stable name, and `fields` are that event's. */
export type ServerLog = (level: LogLevel, event: string, fields?: object) => void;

const LEVELS: readonly LogLevel[] = ['debug', 'info', 'warn', 'error'];

/** One line of JSON to an event. */
export function createJsonLog(least: LogLevel, write: (line: string) => void): ServerLog {
  return (level, event, fields) => {
    if (LEVELS.indexOf(level) < LEVELS.indexOf(least)) return;
    const line = JSON.stringify({ time: new Date().toISOString(), level, event, ...fields });
    // JSON leaves these as they are, and a terminal or a reader of lines would obey them.
    write(line.replace(/[\p{Cc}\u2028\u2029]/gu, escape));
  };
}

function escape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

export function logWarning(log: ServerLog, warning: Warning): void {
  log('warn', 'warning', { code: warning.code, message: formatProblem(warning) });
}

export function logFault(log: ServerLog, error: unknown, match?: string): void {
  const stack = error instanceof Error ? error.stack : undefined;
  log('error', 'fault', { match, message: messageOf(error), stack });
}

export function logMatches(log: ServerLog, server: MatchServer, logChat: boolean): void {
  server.on('open', (fields) => log('info', 'match-open', fields));
  server.on('close', (fields) => log('info', 'match-close', fields));
  // A line's `level` is its severity.
  server.on('level', ({ match, level }) => log('info', 'game-start', { match, map: level }));
  server.on('end', ({ match, level, standings }) => {
    const scores = standings.map(({ name, team, score, isBot }) => ({ name, team, score, isBot }));
    log('info', 'game-end', { match, map: level, scores });
  });
  server.on('join', (fields) => log('info', 'join', fields));
  server.on('leave', (fields) => log('info', 'leave', fields));
  if (logChat) server.on('chat', (fields) => log('info', 'chat', fields));
  server.on('fault', ({ match, error }) => logFault(log, error, match));
}
