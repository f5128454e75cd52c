import { asArray, asObject, asString, type JsonObject } from './json.ts';

const IMAGE_TYPE = /^image\/(png|jpeg|gif|webp)$/;

/** A message's content is a string or a list of blocks. */
export function blocksOf(content: unknown): JsonObject[] {
  return typeof content === 'string' ? [{ type: 'text', text: content }] : asArray(content).map(asObject);
}

export function textsOf(blocks: JsonObject[]): string[] {
  const texts: string[] = [];
  for (const block of blocks) if (block.type === 'text' && typeof block.text === 'string') texts.push(block.text);
  return texts;
}

/** Inline raster images as `data:` URLs. An SVG could hold script, and a URL source would be a request. */
export function imagesOf(blocks: JsonObject[]): string[] {
  const images: string[] = [];
  for (const block of blocks) {
    if (block.type !== 'image') continue;
    const { media_type: mediaType, data } = asObject(block.source);
    const type = asString(mediaType) ?? '';
    if (IMAGE_TYPE.test(type) && typeof data === 'string') images.push(`data:${type};base64,${data}`);
  }
  return images;
}

/** The text between the first `<name>` and its closing tag. */
export function taggedText(text: string, name: string): string | null {
  const start = text.indexOf(`<${name}>`);
  if (start === -1) return null;
  const end = text.lastIndexOf(`</${name}>`);
  return text.slice(start + name.length + 2, end > start ? end : undefined);
}
