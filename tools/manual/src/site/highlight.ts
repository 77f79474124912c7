import hljs from 'highlight.js';
import type { Language } from 'highlight.js';
import { escapeHtml } from './paths.js';

const PLAN: Language = {
  keywords:
    'behaviour template routine profile setting remember message define use for like keep while ' +
    'unless at start end when after every on if otherwise become restart send set add do choose ' +
    'score chance wait until repeat and or not is',
  contains: [hljs.HASH_COMMENT_MODE, hljs.QUOTE_STRING_MODE, hljs.NUMBER_MODE],
};

const ZFXMAP: Language = {
  keywords: 'zfxmap sector portal entity brush patch polygon mesh texture row end',
  contains: [hljs.C_LINE_COMMENT_MODE, hljs.QUOTE_STRING_MODE, hljs.C_NUMBER_MODE],
};

/** Skips comments, strings, tags, entities and members, and takes any other whole name. */
const NAME = /<span class="hljs-(?:comment|string)">[^<]*|<[^>]*>|&#?\w+;|\.(?:<[^>]*>)?\w+|(\w+)/g;

export type Highlighter = (
  code: string,
  language: string,
  addressOf: (name: string) => string | undefined,
) => string;

/** Gives code as HTML, in which each name that has an address is a link. */
export function createHighlighter(): Highlighter {
  hljs.registerLanguage('plan', () => PLAN);
  hljs.registerLanguage('zfxmap', () => ZFXMAP);

  return (code, language, addressOf) => {
    if (!hljs.getLanguage(language)) return escapeHtml(code);
    const html = hljs.highlight(code, { language }).value;
    if (!/^[jt]sx?$/.test(language)) return html;
    return html.replace(NAME, (text, name: string | undefined) => {
      const address = name && addressOf(name);
      return address ? `<a href="${address}">${text}</a>` : text;
    });
  };
}
