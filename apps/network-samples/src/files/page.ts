import { createClient, SERVER_ID } from '@zfx/network';
import { createFileTransfers, type Transfer } from '@zfx/network/files';
import { showChat } from '../chat/panel.js';
import { sampleName, sampleTransport, showState } from '../connect.js';
import { byId, element } from '../dom.js';
import { MAX_FILE_BYTES, PROTOCOL } from '../protocol.js';
import { createRow } from './row.js';

const transport = sampleTransport();
const client = createClient({ transport, protocol: PROTOCOL, name: sampleName(), room: 'files' });
const files = createFileTransfers(client, { maxFileBytes: MAX_FILE_BYTES });
const recipient = byId<HTMLSelectElement>('recipient');
const picker = byId<HTMLInputElement>('picker');
const redraws = new WeakMap<Transfer, () => void>();

function show(transfer: Transfer): void {
  const { row, redraw } = createRow(client, transfer);
  redraws.set(transfer, redraw);
  byId('transfers').prepend(row);
}

function send(chosen: FileList | null | undefined): void {
  for (const file of chosen ?? []) show(files.send(Number(recipient.value), file.name, file));
}

function listRecipients(): void {
  const chosen = recipient.value;
  const others = [...client.members.values()].filter(({ id }) => id !== client.id);
  const option = (id: number, text: string): HTMLElement =>
    element('option', { value: `${id}`, selected: `${id}` === chosen }, text);
  recipient.replaceChildren(
    option(SERVER_ID, 'Everyone, by way of the server'),
    ...others.map(({ id, name }) => option(id, `#${id} ${name}`)),
  );
}

files.on('offer', show);
files.on('change', (transfer) => redraws.get(transfer)?.());
client.on('join', listRecipients);
client.on('leave', listRecipients);
byId('choose').onclick = () => picker.click();
picker.onchange = () => {
  send(picker.files);
  picker.value = '';
};
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  event.preventDefault();
  send(event.dataTransfer?.files);
};
showState(client);
showChat(client, () => client.dispose());
