// Converts CSS colours to sRGB.

const COLOR_FUNCTION = /\b(?:color|oklch|oklab|lch|lab|hwb|hsla?)\([^()]*\)/g;

let painter: OffscreenCanvasRenderingContext2D | null | undefined;

/** Any CSS colour as `rgb()` or `rgba()` in sRGB. The browser converts, so every notation that it knows works. */
function toSrgb(color: string): string {
  const alpha = /\/\s*([\d.e-]+)\s*\)$/.exec(color)?.[1];
  painter ??= new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  if (!painter) return color;
  // Painted opaque, because a canvas rounds the channels of a translucent pixel.
  painter.fillStyle = color.replace(/\/[^/]*\)$/, ')');
  painter.clearRect(0, 0, 1, 1);
  painter.fillRect(0, 0, 1, 1);
  const channels = painter.getImageData(0, 0, 1, 1).data.slice(0, 3).join(', ');
  return alpha === undefined ? `rgb(${channels})` : `rgba(${channels}, ${Number(Number(alpha).toFixed(3))})`;
}

/** Rewrites the colours inside a computed value. */
export const withSrgbColors = (value: string): string => value.replace(COLOR_FUNCTION, toSrgb);

export const isTransparent = (color: string): boolean => /^rgba\(.*, 0\)$|\/ 0\)$|^transparent$/.test(color);
