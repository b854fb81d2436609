// A spec file keeps its outlines in `views`, below the steps. In memory, each `expect_view` step carries its own.
import * as z from 'zod';
import type { StepInput } from './actions/table.ts';
import { isRecord } from './parse/issue.ts';

export const viewsSchema = z
  .record(z.string(), z.array(z.string()))
  .optional()
  .describe('The outlines that expect_view steps name, one element a line. The recorder writes them.');

export type Views = Record<string, string[]>;

/** The steps, each `expect_view` with the outline that it names. Takes them as written, valid or not. */
export function withOutlines<Step>(steps: Step[], views: unknown): Step[] {
  return steps.map((step) => {
    if (!isRecord(step) || step.action !== 'expect_view' || !isRecord(views)) return step;
    const name = String(step.name);
    return Object.hasOwn(views, name) ? { outline: views[name], ...step } : step;
  });
}

/** The step without its outline, which is added to `views` under a name that no other outline has. */
export function storeOutline(step: StepInput, views: Map<string, string[]>): StepInput {
  if (step.action !== 'expect_view' || !step.outline) return step;
  const { outline, ...rest } = step;
  const isTaken = (name: string): boolean => views.has(name) && views.get(name)!.join('\n') !== outline.join('\n');
  let { name } = step;
  for (let count = 2; isTaken(name); count++) name = `${step.name} ${count}`;
  views.set(name, outline);
  return { ...rest, name };
}

/** The value of `views`, with one line of an outline a line. */
export function formatViews(views: Map<string, string[]>, lineBreak = '\n'): string {
  const entries = [...views].map(([name, outline]) => {
    const lines = outline.map((line) => `${lineBreak}      ${JSON.stringify(line)}`);
    return `${lineBreak}    ${JSON.stringify(name)}: [${lines.join(',')}${lineBreak}    ]`;
  });
  return `{${entries.join(',')}${lineBreak}  }`;
}
