import { messageOf } from '@zfx/core';
import { createClient, listRooms, type RoomListing } from '@zfx/network';
import { sampleName, sampleTransport, showState } from '../connect.js';
import { byId, element } from '../dom.js';
import { CHAT_ROOMS, PROTOCOL } from '../protocol.js';
import { showChat } from './panel.js';

const LOBBY_REFRESH_MILLISECONDS = 2000;

const transport = sampleTransport();
const [lobby, talk] = [byId('lobby'), byId('talk')];
const name = byId<HTMLInputElement>('name');

/** The server opens a room that is not there, so hosting and joining are the same. */
function enter(title: string): void {
  const room = CHAT_ROOMS + title;
  const client = createClient({ transport, protocol: PROTOCOL, name: name.value, room });
  const exit = (): void => {
    client.dispose();
    [lobby.hidden, talk.hidden] = [false, true];
    void refreshLobby();
  };
  showState(client);
  showChat(client, exit);
  byId('leave').onclick = exit;
  byId('title').textContent = title;
  [lobby.hidden, talk.hidden] = [true, false];
  byId('line').focus();
}

function roomRow({ name, clients }: RoomListing): HTMLElement {
  const title = name.slice(CHAT_ROOMS.length);
  const join = element(
    'button',
    { ariaLabel: `Join ${title}`, onclick: () => enter(title) },
    'Join',
  );
  return element('li', {}, element('b', {}, title), element('span', {}, `${clients} here`), join);
}

let shown = '';

async function refreshLobby(): Promise<void> {
  if (lobby.hidden) return;
  const rooms = await listRooms({ transport, protocol: PROTOCOL }).catch(messageOf);
  const isList = typeof rooms !== 'string';
  if (!lobby.hidden) document.body.dataset.state = isList ? 'ready' : 'error';
  // Redrawing an unchanged list would take the focus from its buttons.
  if (JSON.stringify(rooms) === shown) return;
  shown = JSON.stringify(rooms);
  const rows = isList
    ? rooms.filter(({ name }) => name.startsWith(CHAT_ROOMS)).map(roomRow)
    : [element('li', { className: 'failed' }, `No list: ${rooms}`)];
  byId('rooms').replaceChildren(...rows);
}

name.value = sampleName();
byId('host').onsubmit = (event) => {
  event.preventDefault();
  enter(byId<HTMLInputElement>('new-room').value.trim() || `${name.value}'s room`);
};
setInterval(() => document.hidden || void refreshLobby(), LOBBY_REFRESH_MILLISECONDS);
void refreshLobby();
