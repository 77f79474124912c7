import { ZfxError, type Warning } from './errors.js';
import { canonicalLanguage, matchLanguages } from './languages.js';
import type { Logger } from './log.js';
import { parseStrings, type Forms, type Tables } from './strings-file.js';
import { excerpt, type TextSource } from './text-file.js';

export interface StringTableOptions {
  /** The wanted language, or several with the best first, as `navigator.languages` has them. */
  readonly language?: string | readonly string[];
  /** The language that has every label. Default `en`. */
  readonly fallback?: string;
  /** Hears of bad lines, and once of each missing label. */
  readonly log?: Logger;
}

/** Text by label, in several languages. */
export interface StringTable {
  /** The loaded language that fits the wanted ones best, else the fallback. */
  readonly language: string;
  /** The loaded languages. */
  readonly languages: readonly string[];
  /**
   * Adds a file's texts, over any with the same label. A bad line is skipped with a warning.
   * `language` is for the lines above the file's first heading.
   */
  load(source: TextSource, options?: { file?: string; language?: string }): Warning[];
  /** Tags that are malformed or not loaded are passed over. */
  setLanguage(language: string | readonly string[]): void;
  /**
   * The text, with each `{name}` filled from `values`. Numbers are written in the text's language,
   * and `count` picks the plural form. A missing label gives itself, and is logged once.
   */
  get(label: string, values?: Readonly<Record<string, string | number>>): string;
  /** Whether `get` would find the label. */
  has(label: string): boolean;
}

interface ActiveLanguage {
  readonly tag: string;
  readonly plurals: Intl.PluralRules;
  readonly numbers: Intl.NumberFormat;
}

const PLACEHOLDER = /\{\{|\}\}|\{(\w+)\}/g;

/** Creates an empty string table. */
export function createStringTable(options: StringTableOptions = {}): StringTable {
  const { log } = options;
  const fallback = requireLanguage(options.fallback ?? 'en');
  const tables: Tables = new Map();
  const reported = new Set<string>();
  let wanted: string[] = [];
  let chain: ActiveLanguage[] = [];

  function setLanguage(language: string | readonly string[]): void {
    wanted = [language].flat().flatMap((tag) => canonicalLanguage(tag) ?? []);
    chain = matchLanguages([...wanted, fallback], [...tables.keys()]).map((tag) => ({
      tag,
      plurals: new Intl.PluralRules(tag),
      numbers: new Intl.NumberFormat(tag),
    }));
  }

  function warnOnce(message: string, code: string): void {
    if (!log || reported.has(message)) return;
    reported.add(message);
    log.warn(message, code);
  }

  function get(label: string, values?: Readonly<Record<string, string | number>>): string {
    for (const { tag, plurals, numbers } of chain) {
      const forms = tables.get(tag)?.get(label.normalize());
      const text = forms && pickForm(forms, plurals, values?.count);
      if (text === undefined) continue;
      if (!text.includes('{') && !text.includes('}')) return text;
      return text.replace(PLACEHOLDER, (whole, name?: string) => {
        if (name === undefined) return whole[0];
        const value = values && Object.hasOwn(values, name) ? values[name] : undefined;
        if (value !== undefined) return typeof value === 'number' ? numbers.format(value) : value;
        warnOnce(`${label} (${tag}) was given no value for ${whole}`, 'strings/missing-value');
        return whole;
      });
    }
    warnOnce(`there is no text for ${excerpt(label)}`, 'strings/missing-label');
    return label;
  }

  setLanguage(options.language ?? []);
  return {
    get language() {
      return chain[0]?.tag ?? fallback;
    },
    get languages() {
      return [...tables.keys()];
    },
    load(source, { file, language } = {}) {
      const parsed = parseStrings(source, {
        file,
        log,
        language: language === undefined ? undefined : requireLanguage(language),
      });
      for (const [tag, table] of parsed.tables) {
        tables.set(tag, new Map([...(tables.get(tag) ?? []), ...table]));
      }
      setLanguage(wanted);
      return parsed.warnings;
    },
    setLanguage,
    get,
    has: (label) => chain.some(({ tag }) => tables.get(tag)?.has(label.normalize())),
  };
}

function pickForm(
  forms: Forms,
  plurals: Intl.PluralRules,
  count: string | number | undefined,
): string | undefined {
  if (count === undefined) return forms.get('other');
  const number = Number(count);
  return forms.get(String(number)) ?? forms.get(plurals.select(number)) ?? forms.get('other');
}

function requireLanguage(tag: string): string {
  const language = canonicalLanguage(tag);
  if (language) return language;
  const message = `${excerpt(tag)} is not a language tag such as en or pt-BR`;
  throw new ZfxError('strings/bad-language', message);
}
