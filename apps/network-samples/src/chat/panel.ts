import { SERVER_ID, type Client } from '@zfx/network';
import { byId, element } from '../dom.js';
import { CHAT, MAX_LINE_CHARACTERS } from '../protocol.js';

const MAX_LINES = 500;

export function nameOf(client: Client, id: number): string {
  return id === SERVER_ID ? 'Server' : (client.members.get(id)?.name ?? '');
}

/** Joins the page's log, roster and input to a client. */
export function showChat(client: Client, exit: () => void): void {
  const [log, input] = [byId('log'), byId<HTMLInputElement>('line')];
  log.replaceChildren();

  function print(line: HTMLElement): void {
    const isAtEnd = log.scrollTop + log.clientHeight >= log.scrollHeight - 4;
    log.append(line);
    if (log.children.length > MAX_LINES) log.firstChild?.remove();
    if (isAtEnd) log.scrollTop = log.scrollHeight;
  }
  const notice = (text: string): void => print(element('li', { className: 'notice' }, text));

  function tag(id: number): HTMLElement {
    const made = element('b', {}, element('small', {}, `#${id}`), ` ${nameOf(client, id)}`);
    made.style.color = `hsl(${(id * 137.5 + 35) % 360} 75% 72%)`;
    return made;
  }

  function showRoster(): void {
    const ids = [...client.members.keys()];
    const rows = ids.map((id) => element('li', {}, tag(id), id === client.id ? ' (you)' : ''));
    byId('roster').replaceChildren(...rows);
  }

  client.listen(CHAT, ({ sender, payload }) => {
    print(
      element('li', {}, tag(sender), ' ', element('bdi', {}, new TextDecoder().decode(payload))),
    );
  });
  client.on('welcome', ({ id, cause, unconfirmed }) => {
    if (cause === 'restarted') notice('The server has restarted.');
    if (cause === 'expired') notice('You were away for too long, and have joined again.');
    if (unconfirmed > 0) notice('The last that you sent may not have arrived.');
    notice(`You are #${id}.`);
  });
  client.on('join', ({ id, name }) => {
    // Those who were here first come before our own join.
    if (id !== client.id && client.members.has(client.id)) notice(`#${id} ${name} joined.`);
    showRoster();
  });
  client.on('leave', ({ id, name }) => {
    notice(`#${id} ${name} left.`);
    showRoster();
  });

  input.maxLength = MAX_LINE_CHARACTERS;
  input.form!.onsubmit = (event) => {
    event.preventDefault();
    const line = input.value.trim();
    if (line === '/exit') exit();
    else if (line && !client.send(CHAT, new TextEncoder().encode(line))) return;
    input.value = '';
  };
}
