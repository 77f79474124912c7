import MarkdownIt, { type Token } from 'markdown-it';
import { isExternal, listLinks, resolveLink, type Target } from '../links.js';
import type { Page } from '../pages.js';
import { createHighlighter } from './highlight.js';
import { escapeHtml, fileUrl, linkTo, pageUrl } from './paths.js';
import type { Export } from './reference.js';

/** A name of one word, such as `field` or `Level`, too often means something else. */
const DISTINCT_NAME = /[a-z\d][A-Z]|^[A-Z]+_/;

/** What is in a namespace is written after its name: a bare `lookAt` is not `mat4.lookAt`. */
const NAMESPACE = /\.|^@zfx\/zfx3d\//;

export interface Formatter {
  /** What the rendered pages link to, other than pages. */
  readonly linkedFiles: ReadonlyMap<string, Target>;
  /** Renders a page, or some of its tokens, to stand at `url`. */
  markdown(page: Page, url: string, tokens?: Token[]): string;
  code(text: string, language: string, url: string): string;
}

export function createFormatter(
  root: string,
  pages: readonly Page[],
  exports: readonly Export[],
): Formatter {
  const highlight = createHighlighter();
  const linkedFiles = new Map<string, Target>();
  const homes = new Map<string, string | undefined>();
  for (const { name, module, url } of exports) {
    if (DISTINCT_NAME.test(name) && !NAMESPACE.test(module))
      homes.set(name, homes.has(name) ? undefined : url);
  }

  function addressOf(name: string, from: string): string | undefined {
    const home = homes.get(name);
    return home && linkTo(from, home);
  }

  function code(text: string, language: string, url: string): string {
    const html = highlight(text, language, (name) => addressOf(name, url));
    return `<div class="code"><pre tabindex="0"><code>${html}</code></pre></div>\n`;
  }

  function relink(page: Page, address: string, url: string): string {
    if (isExternal(address)) return address;
    const target = resolveLink(root, page.path, address);
    // The checks report it, and a page that is being written can still be looked at.
    if (target.kind === 'missing') return address;
    const isPage = pages.some(({ path }) => path === target.path);
    if (!isPage) linkedFiles.set(target.path, target);
    const link = linkTo(url, isPage ? pageUrl(target.path) : fileUrl(target));
    return target.anchor ? `${link}#${target.anchor}` : link;
  }

  function markdown(page: Page, url: string, tokens = page.tokens): string {
    const { renderer, options } = new MarkdownIt();
    const { rules } = renderer;
    let isInLink = false;
    const links = new Map(listLinks(page).map(({ token, address }) => [token, address]));
    const addressAt = (token: Token): string => escapeHtml(relink(page, links.get(token)!, url));

    rules.link_open = (list, at) => ((isInLink = true), `<a href="${addressAt(list[at])}">`);
    rules.link_close = () => ((isInLink = false), '</a>');
    rules.image = (list, at) =>
      `<img src="${addressAt(list[at])}" alt="${escapeHtml(list[at].content)}" loading="lazy">`;
    rules.fence = (list, at) => code(list[at].content, list[at].info.trim().split(' ')[0], url);
    rules.code_inline = (list, at) => {
      const { content } = list[at];
      const name = /^(?:await )?(\w+)(?:\(.*\))?$/.exec(content)?.[1];
      const address = name && !isInLink && addressOf(name, url);
      const html = `<code>${escapeHtml(content)}</code>`;
      return address ? `<a class="api" href="${address}">${html}</a>` : html;
    };
    rules.heading_close = (list, at) => {
      const anchor = `<a class="anchor" href="#${list[at - 2].attrGet('id')}" aria-label="Link to this section"></a>`;
      return `${list[at].tag === 'h1' ? '' : anchor}</${list[at].tag}>\n`;
    };
    rules.table_open = () => '<div class="table"><table>\n';
    rules.table_close = () => '</table></div>\n';
    rules.html_block = (list, at) => list[at].content.replace(/<!--[^]*?-->/g, '');
    return renderer.render(tokens, options, {});
  }

  return { linkedFiles, markdown, code };
}
