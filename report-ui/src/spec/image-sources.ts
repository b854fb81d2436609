// Gives components the data URI and the size of each picture, by its path.
import type { SpecResult } from '@witness/shared-schema';
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { hrefOf } from '../parts/format.ts';

export interface Size {
  width: number;
  height: number;
}

export const ImageSources = createContext<Record<string, string>>({});

export function imagePaths({ steps, findings = [] }: SpecResult): string[] {
  return [...new Set([...steps, ...findings].flatMap(({ images = [] }) => images.map(({ path }) => path)))];
}

/** A PNG's first 24 bytes end in its width and height. */
const PNG_HEAD = /^data:image\/png;base64,(iVBORw0KGg[\w+/]{22})/;

function pngSize(dataUri: string): Size | undefined {
  const head = PNG_HEAD.exec(dataUri)?.[1];
  if (!head) return undefined;
  const bytes = new DataView(Uint8Array.from(atob(head), (character) => character.charCodeAt(0)).buffer);
  return { width: bytes.getUint32(16), height: bytes.getUint32(20) };
}

export function useImageSources(): (path: string) => { src: string; size?: Size } {
  const sources = useContext(ImageSources);
  return (path) => {
    const dataUri = Object.hasOwn(sources, path) ? sources[path] : undefined;
    return dataUri ? { src: dataUri, size: pngSize(dataUri) } : { src: hrefOf(path) };
  };
}
