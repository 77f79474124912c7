import type { ModelMap } from '../model/importing.js';
import { withoutComment } from './names.js';
import { parseNumber } from './numbers.js';

export interface MapStatement {
  readonly name: string;
  readonly settings: Omit<ModelMap, 'image'>;
  /** Of a reflection map: `sphere`, or a side of a cube. */
  readonly type: string | undefined;
}

const OPTION_WITH_WORD = /^-(blend[uv]|cc|clamp|imfchan|type|texres|colorspace)$/;
const OPTION_WITH_NUMBERS = /^-(bm|boost|mm|[ost])$/;
const MOST_NUMBERS: Partial<Record<string, number>> = { '-bm': 1, '-boost': 1, '-mm': 2 };

/** Reads what follows `map_Kd` and its like: a name that may hold spaces, with options around it. */
export function parseMapStatement(statement: string): MapStatement | undefined {
  const text = withoutComment(statement).replaceAll('\t', ' ');
  const words = [...text.matchAll(/"[^"]*"|\S+/g)];
  const options = new Map<string, string[]>();
  let start = -1;
  let end = -1;
  for (let i = 0; i < words.length; i++) {
    const option = words[i][0].toLowerCase();
    const values: string[] = [];
    if (OPTION_WITH_WORD.test(option) && i + 1 < words.length) {
      values.push(words[++i][0].toLowerCase());
    } else if (OPTION_WITH_NUMBERS.test(option)) {
      while (values.length < (MOST_NUMBERS[option] ?? 3) && isNumber(words[i + 1]?.[0])) {
        values.push(words[++i][0]);
      }
    }
    if (values.length > 0) {
      options.set(option, values);
    } else {
      if (start < 0) start = words[i].index;
      end = words[i].index + words[i][0].length;
    }
  }
  if (start < 0) return undefined;
  const name = text.slice(start, end).replace(/^"([^"]*)"$/, '$1');
  return { name, settings: toSettings(options), type: options.get('-type')?.[0] };
}

function isNumber(word = ''): boolean {
  return Number.isFinite(Math.fround(parseNumber(word) ?? NaN));
}

function toSettings(options: ReadonlyMap<string, string[]>): MapStatement['settings'] {
  const numbers = (option: string): (number | undefined)[] =>
    options.get(option)?.map(parseNumber) ?? [];
  const [strength] = numbers('-bm');
  const [scaleU = 1, scaleV = 1] = numbers('-s');
  const [offsetU = 0, offsetFromBottom = 0] = numbers('-o');
  const offsetV = 1 - scaleV - offsetFromBottom;
  return {
    ...((scaleU !== 1 || scaleV !== 1) && { scale: [scaleU, scaleV] }),
    ...((offsetU !== 0 || offsetV !== 0) && { offset: [offsetU, offsetV] }),
    ...(options.get('-clamp')?.[0] === 'on' && { wrapU: 'clamp', wrapV: 'clamp' }),
    ...(strength !== undefined && { strength }),
  };
}
