import { ZfxError } from '@zfx/core';
import type { LevelChoice } from '../game-types.js';

export interface ListedLevel extends LevelChoice {
  /** None for an arena that the app holds itself. */
  readonly url?: string | undefined;
}

/** What a server's `server.json` says, with whole URLs. */
export interface Server {
  /** The folder of that file. */
  readonly home: string;
  readonly connect: string;
  readonly levels: readonly ListedLevel[];
  readonly opened: string | undefined;
}

/** Seconds. A firewall that drops packets would keep a request waiting for minutes. */
const PATIENCE = 15;
const LOOPBACK = /^(?:localhost|127\.\d+\.\d+\.\d+|\[::1\])$/;

/**
 * Reads an address as a person would type or paste it.
 * @returns The folder in which that server's `server.json` is.
 */
export function homeOf(address: string, page: string): string {
  const text = address.trim().replace(/^ws(s?):/i, 'http$1:');
  const hasScheme = /^[a-z][\w+.-]*:\/\//i.test(text);
  const url = parseUrl(hasScheme ? text : `http://${text}`);
  if (!url || !/^https?:$/.test(url.protocol) || /\s/.test(text)) {
    const message = `"${address}" is not a server's address, such as play.example.org or localhost:7420`;
    throw new ZfxError('deathmatch/bad-address', message);
  }
  if (page.startsWith('https:') && url.protocol === 'http:' && !LOOPBACK.test(url.hostname)) {
    if (!hasScheme) return homeOf(`https://${text}`, page);
    const message = `a page from https cannot reach ${url.origin}; open that address itself, or put the server behind TLS`;
    throw new ZfxError('deathmatch/bad-address', message);
  }
  const folder = url.pathname.replace(/\/(?:[^/]+\.(?:html|json)|connect)?$/, '');
  return `${url.origin}${folder}/`;
}

/** The page's own address, with what another player needs and nothing else. */
export function linkTo(match: string, home: string, page: string): string {
  const url = new URL(page);
  url.hash = '';
  url.search = new URLSearchParams({ match }).toString();
  if (home !== new URL('.', page).href) url.searchParams.set('server', home);
  return url.href;
}

/** Takes an id, or a link from any page. */
export function readLink(text: string): { match: string | undefined; address?: string } {
  const url = /^https?:\/\//i.test(text.trim()) ? parseUrl(text.trim()) : undefined;
  if (!url) return { match: text.trim() || undefined };
  const { searchParams } = url;
  return {
    match: searchParams.get('match') ?? undefined,
    address: searchParams.get('server') ?? new URL('.', url).href,
  };
}

/** Rejects with `deathmatch/no-server` if nothing there answers as a server does. */
export function fetchServer(home: string): Promise<Server> {
  const asking = new AbortController();
  // Seconds are counted one by one, so that a page which is held up does not blame the server.
  let seconds = 0;
  const timer = setInterval(() => ++seconds >= PATIENCE && asking.abort(), 1000);
  return askServer(home, asking.signal).finally(() => clearInterval(timer));
}

async function askServer(home: string, signal: AbortSignal): Promise<Server> {
  const response = await fetch(`${home}server.json`, { cache: 'no-cache', signal }).catch(() => {
    const message = `no server answers at ${home}; check the address and your connection, and that it is running`;
    throw new ZfxError('deathmatch/no-server', message);
  });
  const server = readServer(response.ok && (await response.json().catch(() => false)), home);
  if (server) return server;
  const message = `what answers at ${home} is not a Coldsnap server (status ${response.status}); start one with "zfx serve"`;
  throw new ZfxError('deathmatch/no-server', message);
}

function readServer(json: unknown, home: string): Server | undefined {
  const { connect, levels, opened } = Object(json) as Record<string, unknown>;
  const whole = (url: unknown): string | undefined =>
    typeof url === 'string' ? parseUrl(url, home)?.href : undefined;
  const socket = whole(connect);
  if (socket === undefined || !Array.isArray(levels)) return undefined;
  const listed = levels.flatMap((level) => {
    const { name, title, url } = Object(level) as Record<string, unknown>;
    if (typeof name !== 'string') return [];
    return { name, title: typeof title === 'string' && title ? title : name, url: whole(url) };
  });
  return {
    home,
    connect: socket,
    levels: listed,
    opened: listed.find(({ name }) => name === opened)?.name,
  };
}

function parseUrl(text: string, base?: string): URL | undefined {
  return URL.canParse(text, base) ? new URL(text, base) : undefined;
}
