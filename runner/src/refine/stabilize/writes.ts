// The journey's writes, as its checks of requests tell of them.
import type { Step } from '@witness/shared-schema';
import { isWrite } from '../../replay/network/is-write.ts';
import type { Plan } from './plan.ts';

export interface Write {
  gesture: number;
  step: Step<'expect_request'>;
  /** What was entered, by the name under which it was sent. */
  values: [field: string, value: string][];
}

/** A sign-in is no write, and nor is a request that the app refuses on purpose. */
export function writesOf(plan: Plan): Write[] {
  const { steps } = plan;
  return steps.flatMap((step, index) => {
    if (step.action !== 'expect_request' || !step.method || Number(step.status) >= 400 || step.errors) return [];
    const gesture = plan.gestureOf(index);
    const fields = Object.entries(step.fields ?? {});
    const request = {
      method: step.method.toUpperCase(),
      url: `http://app/${(step.path ?? step.url ?? '').replace(/^\//, '')}`,
      body: JSON.stringify(Object.fromEntries(fields.map(([name]) => [name, '']))),
      hasSecret: fields.some(([, value]) => typeof value === 'object' && 'env' in value),
      circumstances: `${step.operation ?? ''} ${'selector' in steps[gesture]! ? steps[gesture].selector : ''}`,
    };
    const values = fields.flatMap(([name, value]): Write['values'] =>
      typeof value === 'string' ? [[name, value]] : [],
    );
    return isWrite(request) ? { gesture, step, values } : [];
  });
}
