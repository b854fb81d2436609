// Decides whether a spec's viewport or its device's counts.
import { DEFAULT_VIEWPORT, type SettingsInput } from '@witness/shared-schema';

/** The spec's own viewport; with a device, only if it is another than the default. */
export function ownViewport({
  device,
  viewport,
}: Pick<SettingsInput, 'device' | 'viewport'>): SettingsInput['viewport'] {
  const isDefault = viewport?.width === DEFAULT_VIEWPORT.width && viewport.height === DEFAULT_VIEWPORT.height;
  return device !== undefined && isDefault ? undefined : viewport;
}
