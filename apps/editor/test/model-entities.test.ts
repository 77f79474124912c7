import { readLevelDocument } from '@zfx/level/document';
import { describe, expect, test } from 'vitest';
import { createEditor } from '../src/model/index.js';
import { addBox, chosen, expectRefusal, keyOf, made, reloaded } from './model-scenes.js';

describe('entities', () => {
  test('keys are checked by their definitions, and any text stays as it is', () => {
    const e = createEditor();
    const id = made(e, e.addEntity('light*', [0, 0, 0], { radius: '200', _flicker: '1' }));
    expectRefusal(e, () => e.setKey('light', 'bright'), /"light" must be a number/);
    expectRefusal(e, () => e.setKey('_shadowsource', '7'), /one of 0, 1/);
    expectRefusal(e, () => e.setKey('origin', '1 2'), /three numbers/);
    expectRefusal(e, () => e.setKey('classname', 'worldspawn'), /one worldspawn/);
    expectRefusal(e, () => e.setKey('classname', 'light', [e.world().id]), /worldspawn/);
    expectRefusal(e, () => e.renameKey('radius', 'origin'), /already/);
    expectRefusal(e, () => e.addEntity('func_door', [0, 0, 0]), /made of brushes/);
    const text = '<b>"a"\\n\n} // é';
    for (const key of ['__proto__', 'constructor']) made(e, e.setKey(key, text));
    e.setKey('radius', '');
    e.setFlag(4, true);
    expect(keyOf(e, id, 'classname')).toBe('light');
    expect(reloaded(e).entities[1].properties.slice(2)).toEqual([
      ['_flicker', '1'],
      ['__proto__', text],
      ['constructor', text],
      ['spawnflags', '4'],
    ]);
  });

  test('they turn with the selection: a spawn point, a spot light and a door', () => {
    const e = createEditor();
    const spawn = made(e, e.addEntity('info_player_start', [64, 0, 24]));
    const spot = made(e, e.addEntity('light', [0, 0, 0], { angle: '40', mangle: '0 -30 0' }));
    const leaf = addBox(e, [0, 0, 0, 64, 8, 96]);
    const door = made(e, e.convertToDoor({ axis: 0, distance: -56, time: 0.7 }));
    e.select([spawn, spot, leaf]);
    e.rotate(2, 90, [0, 0, 0]);
    const keys = () => [
      keyOf(e, spawn, 'angle'),
      keyOf(e, spot, 'mangle'),
      keyOf(e, spot, 'angle'),
    ];
    expect([keyOf(e, spawn, 'origin'), ...keys()]).toEqual(['0 64 24', '90', '90 -30 0', '40']);
    expect(e.doorSettings(door)).toEqual({ axis: 1, distance: -56, time: 0.7 });
    e.mirror(1);
    expect([...keys(), e.doorSettings(door)!.distance]).toEqual(['270', '270 -30 0', '40', 56]);
    e.select([spawn]);
    e.setKey('angle', '0');
    e.mirror(0);
    expect(keyOf(e, spawn, 'angle')).toBe('180');
  });

  test('linking names the target, and renaming it keeps the link', () => {
    const e = createEditor();
    addBox(e, [0, 0, 0, 8, 8, 8]);
    const from = made(e, e.convertToEntity('func_button'));
    addBox(e, [64, 0, 0, 72, 8, 8]);
    const to = made(e, e.convertToDoor());
    e.select([...e.childrenOf(from), ...e.childrenOf(to)]);
    e.linkSelected();
    expect(keyOf(e, to, 'targetname')).toBe('door1');
    e.rename(to, 'Gate');
    expect([keyOf(e, from, 'target'), e.links.value]).toEqual([
      'Gate',
      [{ from, to, key: 'target' }],
    ]);
  });

  test('groups nest, open and vanish, and layers lock and hide, in TrenchBroom’s keys', () => {
    const e = createEditor();
    e.addLayer('Props');
    const layer = e.currentLayer.value;
    const brush = addBox(e, [0, 0, 0, 8, 8, 8]);
    const inner = made(e, e.group('inner'));
    const light = made(e, e.addEntity('light', [0, 0, 64]));
    e.select([inner, light]);
    const outer = made(e, e.group('outer'));
    expect(Object.fromEntries(e.document.value.entities.at(-1)!.properties)).toEqual({
      classname: 'func_group',
      _tb_type: '_tb_group',
      _tb_name: 'outer',
      _tb_id: '3',
      _tb_layer: '1',
    });
    expect([keyOf(e, light, '_tb_group'), keyOf(e, light, '_tb_layer')]).toEqual(['3', undefined]);
    expect(e.targetOf(brush)).toBe(outer);
    expectRefusal(e, () => e.moveInto(inner), /into itself/);
    e.enterGroup(outer);
    expect(e.targetOf(brush)).toBe(inner);
    e.leaveGroup();
    e.setLayer(layer, { locked: true });
    expect([chosen(e), e.isEditable(brush)]).toEqual([[], false]);
    expectRefusal(e, () => e.addEntity('light', [0, 0, 0]), /layer is locked/);
    e.setLayer(layer, { locked: false, hidden: true });
    expect([e.hidden.value.has(light), e.layers.value[1].hidden]).toEqual([true, true]);
    e.removeLayer(layer);
    e.select([brush, light]);
    e.deleteSelection();
    expect(e.document.value.entities).toHaveLength(1);
  });
});

test('each problem names its objects, and its fix ends it', () => {
  const { document } = readLevelDocument(`zfxmap 1
sector "a"
sector "a"
portal 1 sector "b" targets (9) { (0 0 0) (8 0 0) (8 0 8) }
portal 1 { (0 8 0) (8 8 0) (8 8 8) }
portal 2 { (0 0 0) (8 0 0) (2 0 2) (0 0 8) }
entity { "classname" "worldspawn"
  brush { (0 0 0) (0 1 0) (0 0 1) "t" }
  polygon "t" { (0 0 0 0 0) (1 0 0 0 0) }
  mesh "m" { }
}
entity { "classname" "worldspawn" }
entity { "classname" "func_group" }
entity { "classname" "func_wall" }
entity { "origin" "0 0 0" }
entity { "classname" "monster_moth" }
entity { "classname" "light"
  "light" "very"
  "target" "nobody" }
end`);
  const e = createEditor({ document });
  for (const x of [0, 0, 100.02]) addBox(e, [x, 0, 0, 164, 64, 64]);
  addBox(e, [0, 100, 0, 8, 164, 64]);
  e.convertToDoor();
  e.setKey('targetname', 'lonely');
  const codes = () => e.problems.value.map(({ code }) => code).sort();
  expect(codes()).toEqual(
    `bad-value duplicate-brush duplicate-portal duplicate-sector empty-group empty-mesh invalid-brush
    invalid-polygon invalid-portal missing-portal missing-target never-opens no-classname no-shape
    no-spawn off-grid second-world unknown-class unknown-sector`.split(/\s+/),
  );
  for (const { code, fix } of e.problems.value) {
    if (!fix) continue;
    expect(fix.apply(), code).toBe(true);
    expect(codes()).not.toContain(code);
  }
  const spawn = made(e, e.addEntity('info_player_start', [32, 32, 32]));
  expect(e.problems.value.map(({ code }) => code)).toEqual(['buried-spawn', 'unknown-class']);
  expect(e.problems.value[0].ids).toEqual([spawn]);
});
