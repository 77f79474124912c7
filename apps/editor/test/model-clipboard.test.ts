import type { MapPoint, Portal } from '@zfx/level';
import { readLevelDocument, writeLevelDocument } from '@zfx/level/document';
import { describe, expect, test } from 'vitest';
import { brushVolume } from '../src/geometry/index.js';
import { createEditor, type Editor } from '../src/model/index.js';
import { addQuad, all, chosen, expectRefusal, keyOf, made } from './model-scenes.js';

const volume = (e: Editor) => all(e, 'brush').reduce((sum, { node }) => sum + brushVolume(node), 0);

describe('the clipboard', () => {
  test('a copy gets its own groups, names and portal ids, which point within it', () => {
    const e = createEditor();
    const relay = made(
      e,
      e.addEntity('trigger_relay', [0, 0, 0], { target: 'A', killtarget: 'far' }),
    );
    const lamp = made(e, e.addEntity('light', [0, 0, 0], { targetname: 'a' }));
    e.select([relay, lamp]);
    const group = made(e, e.group());
    const portals = [0, 100, 200].map((x) => (addQuad(e, x), made(e, e.convertToPortal())));
    e.setPortal(portals[0], { targets: [2, 3] });
    e.select([group, portals[0], portals[1]]);
    const text = e.copy()!;
    made(e, e.paste(text, { offset: [0, 512, 0] }));
    const [copy, ...copies] = chosen(e);
    const [relay2, lamp2] = e.childrenOf(copy);
    const keys = [
      keyOf(e, relay2, 'target'),
      keyOf(e, relay2, 'killtarget'),
      keyOf(e, lamp2, 'targetname'),
    ];
    expect([keys, e.childrenOf(group)]).toEqual([
      ['a2', 'far', 'a2'],
      [relay, lamp],
    ]);
    const numbers = copies.map((id) => e.item(id)!.node as Portal).map((p) => [p.id, p.targets]);
    expect(numbers).toEqual([
      [4, [5]],
      [5, undefined],
    ]);

    const other = createEditor();
    other.paste(text);
    expect(other.links.value.map(({ key }) => key)).toEqual(['target', 'view']);
    expect(other.document.value.portals![0].targets).toEqual([2]);
  });

  const BRUSH = `// brush 0
{
( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) a [ 0 -1 0 0 ] [ 0 0 -1 0 ] 0 1 1
( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) a [ 1 0 0 0 ] [ 0 0 -1 0 ] 0 1 1
( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) a [ -1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1
( 64 0 0 ) ( 0 0 64 ) ( 0 64 0 ) a [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1
}`;
  const MAP = `// entity 0\n{\n"classname" "worldspawn"\n"message" "theirs"\n${BRUSH}\n}
{\n"classname" "func_group"\n"_tb_type" "_tb_layer"\n"_tb_id" "1"\n"_tb_layer_locked" "1"\n${BRUSH}\n}
{\n"classname" "light"\n"_tb_layer" "1"\n}`;

  test.each([
    ['bare brushes', BRUSH, 1],
    ['a map with a layer', MAP, 3],
    ['a BOM and CRLF', `\ufeff${MAP.replaceAll('\n', '\r\n')}`, 3],
    ['UTF-16', new Uint8Array(Buffer.from(`\ufeff${BRUSH}`, 'utf16le')), 1],
  ])('pastes TrenchBroom’s text: %s', (_, text, count) => {
    const e = createEditor({ document: { entities: [] } });
    made(e, e.paste(text));
    expect([chosen(e).length, e.layers.value.length, e.world().node.properties.length]).toEqual([
      count,
      1,
      1,
    ]);
    expect(volume(e)).toBeCloseTo((Math.min(count, 2) * 64 ** 3) / 6);
  });

  test('refuses other text, a newer version and a cut-off one, with the cause', () => {
    const e = createEditor();
    addQuad(e);
    const text = e.copy()!;
    expectRefusal(e, () => e.paste('Dear diary'), /holds no brushes/);
    expectRefusal(e, () => e.paste(text.replace('zfxmap 1', 'zfxmap 99')), /version/);
    expectRefusal(e, () => e.paste(text.slice(0, -12)), /^Line \d+/);
    expectRefusal(e, () => e.copy('map'), /cannot hold polygons/);
  });

  test('a prefab of version 1 loads, selected, into the active sector of any level', () => {
    const prefab = `zfxmap 1

sector "hall"

entity {
  "classname" "worldspawn"
  polygon "default" sector "hall" {
    (-32 -32 0 2 0)
    (32 -32 0 3 0)
    (32 32 0 3 -1)
    (-32 32 0 2 -1)
  }
}

end
`;
    const e = createEditor();
    e.addSector('hall');
    addQuad(e, 128, 40);
    expect(writeLevelDocument(e.prefab()!)).toBe(
      writeLevelDocument(readLevelDocument(prefab).document),
    );
    const other = createEditor();
    other.addSector('cave');
    const at: MapPoint = [320, 2, 16];
    const id = made(other, other.paste(prefab, { at }));
    expect([other.sectorOf(id), other.document.value.sectors!.length]).toEqual(['cave', 1]);
    expect(other.boundsOf(id)).toEqual({ min: [288, -32, 16], max: [352, 32, 16] });
  });
});
