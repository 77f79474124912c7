import { createWebSocketTransport, type Client, type Transport } from '@zfx/network';
import { element } from './dom.js';

const NAMES = 'Auk Bison Crane Dingo Egret Fox Gecko Heron Ibis Jay Koala Lynx Marten Newt Otter';

/** Reaches the server that served the page. `?datachannel=off` keeps to the WebSocket. */
export function sampleTransport(): Transport {
  const dataChannel = new URLSearchParams(location.search).get('datachannel') !== 'off';
  return createWebSocketTransport('../connect', { dataChannel });
}

/** From `?name=`, or else an animal's. */
export function sampleName(): string {
  const names = NAMES.split(' ');
  const given = new URLSearchParams(location.search).get('name');
  return given ?? names[Math.floor(Math.random() * names.length)];
}

/** Keeps the page's bar saying how the connection is, until the client is disposed of. */
export function showState(client: Client): void {
  const status = element('output', { id: 'connection' });
  const problem = element('p', { id: 'problem', role: 'alert' });
  const bar = document.querySelector('header') ?? document.body;
  for (const old of document.querySelectorAll('#connection, #problem')) old.remove();
  bar.append(status);
  document.body.append(problem);

  function update(): void {
    const { state, error, id, roundTrip, hasDatagrams } = client;
    const route = hasDatagrams ? 'WebSocket + data channel' : 'WebSocket';
    status.dataset.state = state;
    status.textContent = {
      connecting: 'Connecting…',
      connected: `#${id} · ${route} · ${Math.round(roundTrip * 1000)} ms`,
      reconnecting: 'Reconnecting…',
      closed: 'Disconnected',
    }[state];
    const next = state === 'reconnecting' ? 'Trying again…' : 'Reload to try again.';
    const text = error ? `Not connected: ${error.message.replace(/([^?.])$/, '$1.')} ${next}` : '';
    // A screen reader would read an alert out again each time that it was set.
    if (problem.textContent !== text) problem.textContent = text;
    document.body.dataset.state = state === 'connecting' ? 'loading' : error ? 'error' : 'ready';
    if (state !== 'closed') return;
    clearInterval(timer);
    removeEventListener('pagehide', leave);
  }

  // Otherwise the server would hold a closed tab's place, as it does when a line breaks.
  const leave = (): void => client.dispose();
  addEventListener('pagehide', leave);
  addEventListener('pageshow', ({ persisted }) => persisted && location.reload());
  const timer = setInterval(update, 250);
  client.on('state', update);
  update();
}
