// The schema of a Chrome DevTools Recorder flow.
import * as z from 'zod';

const step = z.looseObject({
  type: z.string(),
  timeout: z.number().min(0).optional(),
  /** `main`, or the URL of a popup. */
  target: z.string().optional(),
  frame: z.array(z.int().min(0)).optional(),
  /** Other ways to find one element. A list within is a chain, from an ancestor down. */
  selectors: z.array(z.union([z.string(), z.array(z.string())])).optional(),
  assertedEvents: z.array(z.looseObject({ type: z.string(), url: z.string().optional() })).optional(),
  url: z.string().optional(),
  value: z.string().optional(),
  key: z.string().optional(),
  button: z.enum(['primary', 'auxiliary', 'secondary', 'back', 'forward']).optional(),
  offsetX: z.number().optional(),
  offsetY: z.number().optional(),
  duration: z.number().optional(),
  x: z.number().optional(),
  y: z.number().optional(),
  width: z.int().min(1).optional(),
  height: z.int().min(1).optional(),
  isMobile: z.boolean().optional(),
  hasTouch: z.boolean().optional(),
  operator: z.enum(['>=', '==', '<=']).optional(),
  count: z.int().min(0).optional(),
  visible: z.boolean().optional(),
  attributes: z.record(z.string(), z.string()).optional(),
  properties: z.record(z.string(), z.unknown()).optional(),
});

/** What Chrome DevTools' Recorder exports as JSON, as far as it matters here. */
export const flowSchema = z.looseObject({
  title: z.string().optional(),
  timeout: z.number().min(0).optional(),
  steps: z.array(step),
});

export type Flow = z.infer<typeof flowSchema>;
export type FlowStep = z.infer<typeof step>;

/** A step of the flow that no step of a spec can stand for. */
export class LeftOut extends Error {}
