import { createBlobSource, createHttpSource, type FileSource } from '@zfx/assets';
import { messageOf } from '@zfx/core';
import type { Level } from '@zfx/level';
import type { Renderer } from '@zfx/renderer';
import { openCourtyard, openLevel } from './navigation/levels.js';
import { LINK_COLORS } from './navigation/overlay.js';
import { createStage, type Stage } from './navigation/stage.js';

/** Navigation: click the mesh to send the runners there. Drag to turn, and scroll to zoom. */
export default async function sample(
  renderer: Renderer,
  page: { canvas: HTMLCanvasElement; panel: HTMLElement; signal: AbortSignal },
): Promise<(seconds: number) => void> {
  const { canvas, panel, signal } = page;
  const make = <Tag extends 'div' | 'label' | 'input' | 'output' | 'span'>(
    tag: Tag,
    properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ): HTMLElementTagNameMap[Tag] => Object.assign(document.createElement(tag), properties);
  const [tools, legend, readOut, note] = [
    make('div', { className: 'row' }),
    make('div', { className: 'row' }),
    make('output'),
    make('output'),
  ];
  const picker = make('input', { type: 'file', multiple: true });
  const roam = make('input', { type: 'checkbox', checked: true });
  const [pickerLabel, roamLabel] = [make('label'), make('label')];
  pickerLabel.append('Your map, with its textures: ', picker);
  roamLabel.append(roam, 'Roam');
  tools.append(roamLabel, pickerLabel, note);
  for (const [kind, color] of Object.entries(LINK_COLORS)) {
    const swatch = make('span', { textContent: '━ ' });
    swatch.style.color = color;
    legend.appendChild(make('span')).append(swatch, kind);
  }
  panel.append(readOut, legend, tools);

  let stage: Stage | undefined;
  const show = async (opening: Promise<Level>): Promise<void> => {
    picker.disabled = true;
    note.value = 'Opening the level…';
    try {
      const onProgress = ({ fraction }: { fraction: number }): void =>
        void (note.value = `Finding the ways: ${Math.round(fraction * 100)}%`);
      const next = await createStage(renderer, await opening, { onProgress, signal });
      stage?.dispose();
      stage = next;
      note.value = '';
    } catch (error) {
      note.value = messageOf(error);
    }
    picker.disabled = false;
  };
  const open = (files: FileSource, path: string): Promise<void> => show(openLevel(files, path));
  picker.onchange = () => {
    const files = [...(picker.files ?? [])];
    const map = files.find(({ name }) => /\.(map|zfxmap|bsp|zfxlevel)$/i.test(name)) ?? files.at(0);
    if (map) void open(createBlobSource(files), map.name);
  };
  await show(openCourtyard());
  // The file that `zfx play FILE` serves.
  const served = new URLSearchParams(location.search).get('open');
  if (served && /\.(map|zfxmap|bsp|zfxlevel)$/i.test(served))
    void open(createHttpSource('../files/'), served);
  signal.addEventListener('abort', () => stage?.dispose());

  let dragged = 0;
  canvas.style.touchAction = 'none';
  canvas.addEventListener('pointerdown', () => (dragged = 0), { signal });
  canvas.addEventListener(
    'pointermove',
    ({ buttons, shiftKey, movementX, movementY }) => {
      if (buttons === 0) return;
      dragged += Math.abs(movementX) + Math.abs(movementY);
      const [x, y] = [movementX / canvas.clientHeight, movementY / canvas.clientHeight];
      if (shiftKey || buttons !== 1) stage?.orbit.pan(x, y);
      else stage?.orbit.turn(x, y);
    },
    { signal },
  );
  canvas.addEventListener(
    'wheel',
    (event) => {
      event.preventDefault();
      stage?.orbit.zoom(Math.exp(-event.deltaY / 500));
    },
    { signal, passive: false },
  );
  canvas.addEventListener(
    'click',
    ({ offsetX, offsetY }) => {
      if (dragged < 5 && stage?.sendTo(offsetX, offsetY)) roam.checked = false;
    },
    { signal },
  );

  return (seconds) => {
    const summary = stage?.frame(seconds, roam.checked) ?? '';
    if (readOut.value !== summary) readOut.value = summary;
  };
}
