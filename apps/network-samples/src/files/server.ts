import type { Room } from '@zfx/network';
import { createFileTransfers, type IncomingTransfer } from '@zfx/network/files';
import { MAX_FILE_BYTES } from '../protocol.js';

/** The server holds a file in memory while it shares it, so it takes few, and not for ever. */
const MAX_SHARED_FILES = 2;
const SHARE_SECONDS = 600;

/** Passes files from one client to another, and offers those sent to the server to everyone else. */
export function hostFiles(room: Room): void {
  const files = createFileTransfers(room, { maxFileBytes: MAX_FILE_BYTES });
  let sharing = 0;

  async function share(upload: IncomingTransfer): Promise<void> {
    const transfers = [upload] as { cancel(): void }[];
    const stopTimer = room.timeline.after(SHARE_SECONDS, () => {
      for (const transfer of transfers) transfer.cancel();
    });
    upload.accept();
    await upload.finished;
    const { data, name, peer } = upload;
    if (data) {
      const others = [...room.peers.keys()].filter((id) => id !== peer);
      const downloads = others.map((id) => files.send(id, name, data));
      transfers.push(...downloads);
      await Promise.all(downloads.map(({ finished }) => finished));
    }
    stopTimer();
  }

  files.on('offer', (upload) => {
    if (sharing === MAX_SHARED_FILES) return upload.decline();
    sharing++;
    void share(upload).then(() => sharing--);
  });
}
