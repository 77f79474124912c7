import { ZfxError } from '@zfx/core';
import type { Commented } from '../comments.js';
import type {
  BrushFace,
  EmbeddedTexture,
  FreePolygon,
  LevelDocument,
  LevelEntity,
  Patch,
  Portal,
  SurfaceFlags,
} from '../document.js';
import { CommentWriter, type Spot } from './comments.js';
import {
  FIRST_VERSION,
  IMAGE_ROLES,
  isBase64,
  MAX_SIZE,
  quote,
  SIGNATURE,
  VERSION_WITH_BRUSH_SECTORS,
  VERSION_WITH_TEXTURES,
} from './format.js';

/**
 * Writes a document as `.zfxmap` text. Numbers keep every bit and text every character, so
 * `readLevelDocument` gives the same document back, but for line numbers.
 * @throws ZfxError `zfxmap/unwritable`, for a number that is NaN or infinite, or text too long to
 * be read back.
 */
export function writeLevelDocument(document: LevelDocument): string {
  return new Writer(document).text();
}

/** Nothing is numbered or aligned, so a change to one thing changes only its own lines. */
class Writer {
  readonly #document: LevelDocument;
  readonly #lines: string[] = [];
  #indent = '';
  /** Of the innermost open block, or of the document. */
  #comments: CommentWriter | undefined;
  /** What is being written, for an error. */
  #subject: { readonly what: string; readonly line: number | undefined } | undefined;

  constructor(document: LevelDocument) {
    this.#document = document;
  }

  text(): string {
    const { game, format, sectors = [], portals = [], entities, textures = [] } = this.#document;
    this.#comments = commentsOf(this.#document);
    this.#line(`${SIGNATURE} ${versionFor(this.#document)}`, {});
    if (game !== undefined) this.#line(`game ${quote(game)}`, { key: 'game' });
    if (format !== undefined) this.#line(`format ${quote(format)}`, { key: 'format' });
    if (sectors.length > 0) this.#lines.push('');
    for (const sector of sectors) {
      const { name, ambient, line } = sector;
      this.#subject = { what: 'a sector', line };
      this.#single(sector, `sector ${quote(name)}${this.#option('ambient', ambient)}`);
    }
    for (const portal of portals) this.#portal(portal);
    for (const entity of entities) this.#entity(entity);
    for (const texture of textures) this.#texture(texture);
    this.#lines.push('');
    this.#line('end', { atEnd: true });
    if (this.#lines.reduce((size, line) => size + line.length + 1, 0) > MAX_SIZE) {
      throw this.#unwritable('it would be larger than the limit of 256 MB');
    }
    return `${this.#lines.join('\n')}\n`;
  }

  #texture(texture: EmbeddedTexture): void {
    const { name, fullbright, line } = texture;
    this.#lines.push('');
    this.#block(texture, `texture ${quote(name)}${fullbright ? ' fullbright' : ''}`, () => {
      for (const key of IMAGE_ROLES) {
        const image = texture[key];
        if (image === undefined) continue;
        if (!isBase64(image)) throw this.#unwritable('an image is not base64', line);
        this.#line(`${key} "${image}"`, { key });
      }
    });
  }

  #portal(portal: Portal): void {
    const { id, sector, mirror, targets, order, line } = portal;
    this.#subject = { what: 'a portal', line };
    let head = `portal ${this.#numbers([id])}${inSector(sector)}`;
    if (mirror) head += ' mirror';
    if (targets) head += ` targets ${this.#groups([targets])}`;
    if (order) head += ` order ${order}`;
    this.#lines.push('');
    this.#corners(portal, head);
  }

  #entity(entity: LevelEntity): void {
    const { properties, brushes, patches, polygons = [], meshes = [], sector } = entity;
    this.#lines.push('');
    this.#block(entity, `entity${inSector(sector)}`, () => {
      for (const [key, value] of properties) this.#line(`${quote(key)} ${quote(value)}`, { key });
      for (const brush of brushes) {
        this.#subject = { what: 'a brush', line: brush.line };
        this.#block(brush, `brush${inSector(brush.sector)}`, () =>
          brush.faces.forEach((face) => this.#face(face)),
        );
      }
      for (const patch of patches) this.#patch(patch);
      for (const polygon of polygons) this.#polygon(polygon);
      for (const { name, smoothing, line, ...mesh } of meshes) {
        this.#subject = { what: 'a mesh', line };
        const options = this.#option(
          'smoothing',
          smoothing === undefined ? undefined : [smoothing],
        );
        this.#block(mesh, `mesh ${quote(name)}${options}${inSector(mesh.sector)}`, () => {
          for (const polygon of mesh.polygons) this.#polygon(polygon);
        });
      }
    });
  }

  #face(face: BrushFace): void {
    const { points, texture, projection, flags, extra } = face;
    let text = `${this.#groups(points)} ${quote(texture)}`;
    if (projection.type === 'matrix') text += ` matrix ${this.#groups(projection.rows)}`;
    else {
      if (projection.type === 'valve') text += ` axes ${this.#groups(projection.axes)}`;
      text += this.#option('offset', projection.offset, 0);
      text += this.#option('rotation', [projection.rotation], 0);
      text += this.#option('scale', projection.scale, 1);
    }
    text += this.#option('flags', flags && flagNumbers(flags));
    this.#single(face, extra ? `${text} extra ${this.#groups([extra])}` : text);
  }

  #patch(patch: Patch): void {
    const { texture, rows, flags, subdivisions, line } = patch;
    this.#subject = { what: 'a patch', line };
    const options =
      this.#option('flags', flagNumbers(flags), 0) + this.#option('subdivisions', subdivisions);
    this.#block(patch, `patch ${quote(texture)}${options}${inSector(patch.sector)}`, () => {
      rows.forEach((row, index) => this.#line(`row ${this.#groups(row)}`.trimEnd(), { index }));
    });
  }

  #polygon(polygon: FreePolygon): void {
    this.#subject = { what: 'a polygon', line: polygon.line };
    this.#corners(polygon, `polygon ${quote(polygon.texture)}${inSector(polygon.sector)}`);
  }

  #corners(thing: Portal | FreePolygon, head: string): void {
    this.#block(thing, head, () =>
      thing.corners.forEach((corner, index) => this.#line(this.#groups([corner]), { index })),
    );
  }

  #block(thing: Commented, head: string, fill: () => void): void {
    const [indent, comments] = [this.#indent, this.#comments];
    this.#comments = commentsOf(thing);
    this.#line(`${head} {`, {});
    this.#indent += '  ';
    fill();
    this.#indent = indent;
    this.#line('}', { atEnd: true });
    this.#comments = comments;
  }

  /** A line of the open block's own. */
  #line(text: string, spot: Spot): void {
    const lines = this.#comments?.around(text, spot, spot.atEnd ?? false) ?? [text];
    // A comment above a closing brace is inside the block.
    const inset = text === '}' ? '  ' : '';
    for (const line of lines)
      this.#lines.push(this.#indent + (line.startsWith('//') ? inset : '') + line);
  }

  /** A thing that takes one line. */
  #single(thing: Commented, text: string): void {
    for (const line of commentsOf(thing)?.around(text, {}, true) ?? [text])
      this.#lines.push(this.#indent + line);
  }

  /** Nothing if there are no values, or all are the usual one. */
  #option(name: string, values: readonly number[] | undefined, usual?: number): string {
    return !values || values.every((value) => value === usual)
      ? ''
      : ` ${name} ${this.#numbers(values)}`;
  }

  #groups(groups: readonly (readonly number[])[]): string {
    return groups.map((values) => `(${this.#numbers(values)})`).join(' ');
  }

  #numbers(values: readonly number[]): string {
    if (values.every(Number.isFinite)) return values.join(' ');
    const cause = `${this.#subject?.what} has a number that is NaN or infinite`;
    throw this.#unwritable(cause, this.#subject?.line);
  }

  #unwritable(cause: string, line?: number): ZfxError {
    const place = { file: this.#document.file, line };
    return new ZfxError('zfxmap/unwritable', `cannot be saved as a .zfxmap: ${cause}`, place);
  }
}

/** The lowest that holds it, which the most readers take. */
function versionFor({ entities, textures }: LevelDocument): number {
  const hasSector = ({ sector }: { sector?: string }): boolean => sector !== undefined;
  if (entities.some(({ brushes, patches }) => brushes.some(hasSector) || patches.some(hasSector))) {
    return VERSION_WITH_BRUSH_SECTORS;
  }
  return textures?.length ? VERSION_WITH_TEXTURES : FIRST_VERSION;
}

function commentsOf({ comments }: Commented): CommentWriter | undefined {
  return comments && new CommentWriter(comments);
}

function inSector(sector: string | undefined): string {
  return sector === undefined ? '' : ` sector ${quote(sector)}`;
}

function flagNumbers({ contents, surface, value }: SurfaceFlags): number[] {
  return [contents, surface, value];
}
