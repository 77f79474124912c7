import type { Client } from '@zfx/network';
import type { IncomingTransfer, Transfer } from '@zfx/network/files';
import { nameOf } from '../chat/panel.js';
import { element } from '../dom.js';

function formatBytes(bytes: number): string {
  if (bytes < 1000) return `${Math.round(bytes)} B`;
  return bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

const button = (text: string, onclick: () => void): HTMLElement =>
  element('button', { onclick }, text);

function actionsOf(transfer: Transfer): HTMLElement[] {
  const { state, direction, name } = transfer;
  const incoming = direction === 'receiving' ? (transfer as IncomingTransfer) : undefined;
  if (incoming && state === 'offered') {
    return [button('Accept', () => incoming.accept()), button('Decline', () => incoming.decline())];
  }
  if (state === 'offered' || state === 'running')
    return [button('Cancel', () => transfer.cancel())];
  if (!incoming?.data) return [];
  // As this type, the browser saves the file and never opens it as one of our pages.
  const href = URL.createObjectURL(new Blob([incoming.data], { type: 'application/octet-stream' }));
  return [element('a', { className: 'button', href, download: name }, 'Save')];
}

/** A transfer's line in the list. */
export function createRow(
  client: Client,
  transfer: Transfer,
): { row: HTMLElement; redraw: () => void } {
  const { name, size, peer, direction } = transfer;
  const party = `${direction === 'sending' ? 'to' : 'from'} #${peer} ${nameOf(client, peer)}`;
  const heading = element('span', {}, element('b', {}, name), ` ${formatBytes(size)} ${party}`);
  const actions = element('span', { className: 'actions' });
  const bar = element('progress', { max: Math.max(1, size) });
  const status = element('small');
  const row = element('li', {}, heading, actions, bar, status);
  let [since, drawnAt] = [0, 0];

  function redraw(): void {
    const { state, transferred, sha256, error } = transfer;
    const now = performance.now();
    if (row.className !== state) {
      [row.className, since] = [state, now];
      actions.replaceChildren(...actionsOf(transfer));
    } else if (now - drawnAt < 100) return;
    drawnAt = now;
    const rate = (transferred * 1000) / Math.max(1, now - since);
    bar.value = state === 'done' ? bar.max : transferred;
    status.textContent = {
      offered: direction === 'sending' ? 'Waiting for an answer' : 'Nothing comes until you accept',
      running: `${formatBytes(transferred)} at ${formatBytes(rate)}/s`,
      done: `Intact. SHA-256 ${sha256}`,
      declined: 'Declined',
      cancelled: 'Cancelled',
      failed: error?.message ?? '',
    }[state];
  }

  redraw();
  return { row, redraw };
}
