import { clamp } from '@zfx/core';
import {
  createMaterial,
  srgbToLinear,
  stemOf,
  type ImageTable,
  type MapRole,
  type ModelMap,
  type ModelMaterial,
  type Warnings,
} from '../model/importing.js';
import { parseMapStatement, type MapStatement } from './map-statement.js';
import type { MtlEntry } from './parse-mtl.js';
import { parseNumber } from './numbers.js';

type Color = [number, number, number];

const DEFAULT_GREY = 0.8;
const NORMAL_MAP_NAME = /normal|[\W_](n|nor|norm|nrm|nml|ddn)([\W_]|$)/i;
/** From CIE XYZ to linear sRGB, by rows. */
const XYZ_TO_RGB = [
  [3.2406, -1.5372, -0.4986],
  [-0.9689, 1.8758, 0.0415],
  [0.0557, -0.204, 1.057],
];

/** Reads an entry's statements as values, with a warning for each that is not one. */
class Statements {
  readonly #entry: MtlEntry;
  readonly #warnings: Warnings;

  constructor(entry: MtlEntry, warnings: Warnings) {
    this.#entry = entry;
    this.#warnings = warnings;
  }

  number(keyword: string): number | undefined {
    return this.#numbers(keyword)?.[0];
  }

  /** Linear. What is brighter than white is taken to be linear already. */
  color(keyword: string): Color | undefined {
    const values = this.#numbers(keyword);
    if (!values) return undefined;
    // Only emission is meant to pass 1, so whole numbers far above it count to 255.
    const isBytes = keyword !== 'ke' && values.every(Number.isInteger) && Math.max(...values) > 16;
    const [r, g = r, b = r] = isBytes ? values.map((value) => value / 255) : values;
    const color = /^xyz/i.test(this.#entry.statements.get(keyword)?.text ?? '')
      ? XYZ_TO_RGB.map(([x, y, z]) => Math.max(0, x * r + y * g + z * b))
      : [r, g, b].map((value) => (value < 1 ? srgbToLinear(value) : value));
    return color as Color;
  }

  /** The first of these statements that names a file. */
  map(...keywords: string[]): MapStatement | undefined {
    return keywords
      .map((keyword) => parseMapStatement(this.#entry.statements.get(keyword)?.text ?? ''))
      .find(Boolean);
  }

  warn(keyword: string, code: string, message: string): void {
    const { name, file, statements } = this.#entry;
    const line = statements.get(keyword)?.line;
    this.#warnings.add(`obj/${code}`, `material "${name}": ${message}`, { file, line });
  }

  #numbers(keyword: string): number[] | undefined {
    const text = this.#entry.statements.get(keyword)?.text;
    if (text === undefined) return undefined;
    const words = text
      .split('#')[0]
      .replace(/^(xyz|-halo)/i, '')
      .trim()
      .split(/\s+/, 3);
    const values = words.map((word) => parseNumber(word) ?? NaN);
    if (values.every((value) => Number.isFinite(Math.fround(value)))) return values;
    this.warn(keyword, 'bad-value', `"${keyword} ${text.slice(0, 40)}" is passed over`);
    return undefined;
  }
}

export function toMaterial(entry: MtlEntry, images: ImageTable, warnings: Warnings): ModelMaterial {
  const statements = new Statements(entry, warnings);
  const { maps, hasAlphaInColor } = readMaps(entry, statements, images);
  // Maya and others write black where a map takes the colour's place.
  const tint = (keyword: string, map: ModelMap | undefined): Color | undefined => {
    const color = statements.color(keyword);
    return map && !color?.some(Boolean) ? [1, 1, 1] : color;
  };
  const grey = srgbToLinear(DEFAULT_GREY);
  const [r, g, b] = (tint('kd', maps.color) ?? [grey, grey, grey]).map((value) => clamp(value));
  const ambient = statements.color('ka');
  const common = {
    name: entry.name,
    color: [r, g, b, readOpacity(statements)] as const,
    emissive: tint('ke', maps.emissive) ?? ([0, 0, 0] as const),
    maps,
    ...(ambient && { ambient }),
    ...(hasAlphaInColor && { alphaMode: 'blend' as const }),
  };

  const [roughness, metalness] = [statements.number('pr'), statements.number('pm')];
  if (roughness !== undefined || metalness !== undefined || maps.metalRoughness) {
    return createMaterial({
      ...common,
      shading: 'standard',
      specular: [1, 1, 1],
      roughness: clamp(roughness ?? 1),
      metalness: clamp(metalness ?? (maps.metalRoughness ? 1 : 0)),
    });
  }
  const hasHighlights = (statements.number('illum') ?? 2) >= 2;
  const specular = hasHighlights ? tint('ks', maps.specular) : undefined;
  const shininess = statements.number('ns');
  return createMaterial({
    ...common,
    ...(specular && { specular: specular.map((value) => clamp(value)) as Color }),
    ...(shininess !== undefined && { shininess: Math.max(0, shininess) }),
  });
}

function readOpacity(statements: Statements): number {
  const dissolve = statements.number('d');
  if (dissolve !== undefined) return clamp(dissolve);
  const transparency = statements.number('tr') ?? 0;
  // Exporters disagree about which way Tr counts, but none means its model to be invisible.
  return transparency >= 1 ? 1 : clamp(1 - transparency);
}

function readMaps(
  entry: MtlEntry,
  statements: Statements,
  images: ImageTable,
): { maps: ModelMaterial['maps']; hasAlphaInColor: boolean } {
  const maps: { [Role in MapRole]?: ModelMap } = {};
  const use = (role: MapRole, map: MapStatement | undefined): void => {
    if (map) maps[role] ??= { image: images.add(map.name, entry.file), ...map.settings };
  };
  const color = statements.map('map_kd');
  const opacity = statements.map('map_d', 'map_opacity');
  const hasAlphaInColor = opacity !== undefined && opacity.name === color?.name;
  use('color', color);
  use('opacity', hasAlphaInColor ? undefined : opacity);
  use('specular', statements.map('map_ks'));
  use('emissive', statements.map('map_ke', 'map_emissive'));
  use('occlusion', statements.map('map_ao'));
  use('normal', statements.map('norm', 'map_kn', 'map_normal'));

  // The format has only bump maps, so exporters put normal maps in their place.
  const bump = statements.map('map_bump', 'bump');
  const isNormalMap = entry.isFromBlender || NORMAL_MAP_NAME.test(stemOf(bump?.name ?? ''));
  use(isNormalMap ? 'normal' : 'height', bump);
  if (!maps.normal && !maps.height) use('height', statements.map('disp', 'map_disp'));

  const reflection = statements.map('refl', 'map_refl');
  if (reflection?.type === 'sphere') use('reflection', reflection);

  const [roughness, metalness] = [statements.map('map_pr'), statements.map('map_pm')];
  if (roughness && roughness.name === metalness?.name) {
    use('metalRoughness', roughness);
  } else if (roughness ?? metalness) {
    const message = 'roughness and metalness maps are used only if they are one image';
    statements.warn(roughness ? 'map_pr' : 'map_pm', 'unused-map', message);
  }
  return { maps, hasAlphaInColor };
}
