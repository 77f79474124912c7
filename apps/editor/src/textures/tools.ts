import type { LevelTexture } from '@zfx/level';
import { standInTexture } from '@zfx/level/geometry';
import type { TextureSource } from './types.js';

const SIZE = 64;
const STRIPE = 16;
/** Texels to a dot of a letter. */
const DOT = 2;

type Color = readonly [red: number, green: number, blue: number];

const TOOLS: Record<string, [Color, hint: string]> = {
  caulk: [[176, 96, 150], 'A wall that is not drawn'],
  clip: [[186, 70, 70], 'Stops players, and nothing else'],
  hint: [[170, 160, 60], 'Asks the compiler to divide space along this face'],
  origin: [[60, 150, 110], 'Marks what its entity turns about'],
  skip: [[110, 104, 170], 'A face that is not drawn'],
  trigger: [[200, 126, 44], 'The volume of a trigger'],
};
const LIQUIDS = ['lava', 'slime', 'water'] as const;

/** Five rows of three dots, a row to an octal digit. */
const LETTERS: Record<string, string> = {
  a: '25755',
  c: '34443',
  e: '74647',
  g: '34553',
  h: '55755',
  i: '72227',
  k: '55655',
  l: '44447',
  n: '75555',
  o: '25552',
  p: '65644',
  r: '65655',
  s: '34216',
  t: '72222',
  u: '55557',
};

/** The textures that tell the compiler something, and plain liquids. */
export function toolTextures(): TextureSource[] {
  const source = (
    name: string,
    collection: string,
    hint: string,
    paint: () => LevelTexture,
  ): TextureSource => ({
    entry: { name, origin: 'tool', collection, hint, width: SIZE, height: SIZE },
    texture: { ...paint(), path: name },
  });
  return [
    ...Object.entries(TOOLS).map(([name, [color, hint]]) =>
      source(name, 'Tools', hint, () => paintLabel(name, color)),
    ),
    ...LIQUIDS.map((kind) =>
      source(`*${kind}`, 'Liquids', `Fills its brush with ${kind}`, () =>
        standInTexture(kind, kind),
      ),
    ),
  ];
}

function paintLabel(word: string, color: Color): LevelTexture {
  const [left, top] = [(SIZE - (word.length * 4 - 1) * DOT) / 2, (SIZE - 5 * DOT) / 2];
  const data = new Uint8Array(SIZE * SIZE * 4).fill(255);
  for (let y = 0; y < SIZE; y++) {
    for (let x = 0; x < SIZE; x++) {
      const [column, row] = [Math.floor((x - left) / DOT), Math.floor((y - top) / DOT)];
      const dots = Number(LETTERS[word[column >> 2]]?.[row] ?? 0);
      if (dots & (4 >> (column & 3))) continue;
      const shade = row >= -2 && row < 7 ? 0.6 : (x + y) % STRIPE < STRIPE / 2 ? 1 : 0.88;
      for (let i = 0; i < 3; i++) data[(y * SIZE + x) * 4 + i] = color[i] * shade;
    }
  }
  return { width: SIZE, height: SIZE, data, path: word, cutout: false, fullbright: false };
}
