// Tracks the canvases whose pixels can't be read back.
import { intercept } from '../../activity/intercept.ts';

const discarding = new WeakSet<object>();

/** Notes the canvases whose drawing the browser throws away once it is on the screen. */
export function followCanvases(): void {
  intercept(HTMLCanvasElement.prototype, 'getContext', (proceed, args, canvas) => {
    const context = proceed(...args) as WebGLRenderingContext | null;
    const isOnGpu = context !== null && /webg/.test(String(args[0]));
    if (isOnGpu && !context.getContextAttributes?.()?.preserveDrawingBuffer) discarding.add(canvas as object);
    return context;
  });
}

export const discardsDrawing = (canvas: HTMLCanvasElement): boolean => discarding.has(canvas);
