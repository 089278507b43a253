// From the read buffer into a texture: OpenGL ES 3.0, section 3.8.5.
import { GL } from '../constants.ts';
import type { Context } from '../context.ts';
import { fail, failEnum, nameOf } from '../errors.ts';
import { Transfer } from '../layout.ts';
import { effectiveFormat, type Format, formats } from '../textures/formats.ts';
import { boundImage, checkBox, checkLevel, checkShape } from '../textures/targets.ts';
import { transfer } from './blit.ts';
import { type Attachment, isSameAttachment } from './objects.ts';
import { type Surface, surfaceOf } from './target.ts';

const CHANNELS = ['red', 'green', 'blue', 'alpha'] as const;

/** What an unsized format becomes: the first of these with as many bits as the source (table 3.17). */
const CANDIDATES = new Map<number, number[]>([
  [GL.RGB, [GL.RGB565, GL.RGB8]],
  [GL.RGBA, [GL.RGBA4, GL.RGB5_A1, GL.RGBA8]],
]);

function failToCopy(source: Format, internalformat: number): never {
  fail(GL.INVALID_OPERATION, `${nameOf(source.name)} cannot be copied into ${nameOf(internalformat)}`);
}

/** Channels may be dropped but not added (table 3.15), and the kind of number stays. */
function checkFormats(source: Format, target: Format): void {
  const suits =
    target.depth === 0 &&
    target.name !== GL.RGB9_E5 &&
    target.componentType === source.componentType &&
    target.isSrgb === source.isSrgb &&
    CHANNELS.every((channel) => target[channel] === 0 || source[channel] > 0);
  if (!suits) failToCopy(source, target.name);
}

function newFormat(source: Format, internalformat: number): Format {
  const isSized = formats.get(internalformat)?.isSized;
  const fits = (format: Format) =>
    CHANNELS.every((channel) => {
      const bits = format[channel];
      return bits === 0 || bits === source[channel] || (!isSized && bits > source[channel]);
    });
  const candidates = (CANDIDATES.get(internalformat) ?? [internalformat]).map((name) => formats.get(name)!);
  const format = candidates.find(fits) ?? failToCopy(source, internalformat);
  checkFormats(source, format);
  return format;
}

/** What is attached as the read buffer, unless that is the drawing buffer. Fails if it is `target`. */
function readAttachment({ framebuffers: { read } }: Context, target: Attachment): Attachment | null {
  const attachment = read && read.attachments[read.choice.read!];
  if (isSameAttachment(attachment, target))
    fail(GL.INVALID_OPERATION, 'feedback loop: the source and the destination are one image');
  return attachment;
}

function copy(
  c: Context,
  source: Surface,
  target: Attachment,
  [x, y, width, height]: number[],
  left = 0,
  bottom = 0,
): void {
  // Beyond this the corners would not fit in 32 bits.
  if (x >= source.width || y >= source.height) return;
  transfer(
    c,
    Transfer.copy,
    source,
    surfaceOf(target)!,
    [x, y, x + width, y + height],
    [left, bottom, left + width, bottom + height],
  );
}

export function copyTexImage2D(
  c: Context,
  target: number,
  level: number,
  internalformat: number,
  x: number,
  y: number,
  width: number,
  height: number,
  border: number,
): void {
  const { texture, face } = boundImage(c, target, 2);
  const asked = effectiveFormat(internalformat, GL.UNSIGNED_BYTE);
  if (!asked?.types.length) failEnum('internalformat', internalformat);
  const shape = { format: asked, width, height, depth: 1, isUnsized: CANDIDATES.has(internalformat) };
  checkShape(texture, level, shape);
  if (border !== 0) fail(GL.INVALID_VALUE, 'the border is not 0');
  const source = c.framebuffers.source();
  const format = newFormat(source.format, internalformat);
  const destination = { object: texture, level, face, layer: 0 };
  const attachment = readAttachment(c, destination);
  texture.define(level, face, { ...shape, format });
  // Defining one face of a cube may move the others, of which the source may be one.
  copy(c, attachment ? surfaceOf(attachment)! : source, destination, [x, y, width, height]);
}

function copyPart(
  c: Context,
  dimensions: 2 | 3,
  target: number,
  level: number,
  [left, bottom, layer]: number[],
  box: number[],
): void {
  const { texture, face } = boundImage(c, target, dimensions);
  checkLevel(texture, level);
  const shape = texture.level(level, face);
  checkBox(shape, left, bottom, layer, box[2], box[3], 1);
  const source = c.framebuffers.source();
  checkFormats(source.format, shape.format);
  const destination = { object: texture, level, face, layer };
  readAttachment(c, destination);
  copy(c, source, destination, box, left, bottom);
}

export function copyTexSubImage2D(
  c: Context,
  target: number,
  level: number,
  left: number,
  bottom: number,
  ...box: number[]
): void {
  copyPart(c, 2, target, level, [left, bottom, 0], box);
}

export function copyTexSubImage3D(
  c: Context,
  target: number,
  level: number,
  left: number,
  bottom: number,
  layer: number,
  ...box: number[]
): void {
  copyPart(c, 3, target, level, [left, bottom, layer], box);
}
