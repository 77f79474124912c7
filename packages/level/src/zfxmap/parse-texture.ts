import type { EmbeddedTexture } from '../document.js';
import { IMAGE_ROLES, isBase64 } from './format.js';
import { notInBlock, readBlock, readOptions } from './grammar.js';
import type { Lexer } from './lexer.js';

export function parseTexture(lexer: Lexer): EmbeddedTexture {
  const { line } = lexer;
  const name = lexer.text("the texture's name");
  const options = readOptions(lexer, 'texture', { fullbright: () => true });
  const images: Partial<Record<(typeof IMAGE_ROLES)[number], string>> = {};
  readBlock(lexer, 'texture', line, () => {
    const word = lexer.peekWord();
    const key = IMAGE_ROLES.find((role) => role === word);
    if (!key) throw notInBlock(lexer, IMAGE_ROLES.join(', '));
    if (key in images) throw lexer.error('repeated', `the texture has "${key}" twice`);
    lexer.skipWord();
    const image = (images[key] = lexer.text('an image'));
    if (!isBase64(image)) throw lexer.error('bad-image', `the ${key} image is not base64`);
    lexer.comments.mark(lexer.line, { key });
  });
  const { color } = images;
  if (color === undefined) throw lexer.error('bad-image', 'the texture has no color image', line);
  return { name, ...images, color, ...options, line };
}
