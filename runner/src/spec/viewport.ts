// Reads a viewport's size, and decides whether a spec's viewport or its device's counts.
import { DEFAULT_VIEWPORT, VIEWPORT_SIZE, type SettingsInput } from '@witness/shared-schema';

/** The spec's own viewport; with a device, only if it is another than the default. */
export function ownViewport({
  device,
  viewport,
}: Pick<SettingsInput, 'device' | 'viewport'>): SettingsInput['viewport'] {
  const isDefault = viewport?.width === DEFAULT_VIEWPORT.width && viewport.height === DEFAULT_VIEWPORT.height;
  return device !== undefined && isDefault ? undefined : viewport;
}

export type Viewport = typeof DEFAULT_VIEWPORT;

export function parseViewport(written: string): Viewport {
  const [, width, height] = VIEWPORT_SIZE.exec(written) ?? [];
  if (!width) throw new Error(`--viewport takes a width and a height, such as 390x844, not "${written}".`);
  return { width: Number(width), height: Number(height) };
}

export const formatViewport = ({ width, height }: Viewport): string => `${width}x${height}`;
