import { createDropSource, type FileSource } from '@zfx/assets';
import { byId } from '../shared/dom.js';

/** Takes files and folders that are dropped anywhere on the page. */
export function listenToDrops(onDrop: (files: Promise<FileSource>) => void): void {
  const cover = byId('drop-cover');
  const hasFiles = (event: DragEvent): boolean => !!event.dataTransfer?.types.includes('Files');
  addEventListener('dragover', (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    cover.hidden = false;
  });
  addEventListener('dragleave', (event) => {
    if (!event.relatedTarget) cover.hidden = true;
  });
  addEventListener('drop', (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    cover.hidden = true;
    onDrop(createDropSource(event.dataTransfer!));
  });
}
