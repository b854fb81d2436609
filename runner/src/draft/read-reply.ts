// Extracts the spec from a model's reply.
import { parse, type ParseError } from 'jsonc-parser';

export interface Written {
  title?: string;
  steps: unknown[];
}

const LONGEST_TITLE = 120;

function asDraft(text: string): Written | undefined {
  const errors: ParseError[] = [];
  const value = parse(text, errors, { allowTrailingComma: true }) as Partial<Written> | unknown[] | null;
  if (errors.length > 0 || !value) return undefined;
  if (Array.isArray(value)) return { steps: value };
  const title = typeof value.title === 'string' ? value.title.slice(0, LONGEST_TITLE) : undefined;
  return Array.isArray(value.steps) ? { title, steps: value.steps } : undefined;
}

/** The title and steps in a model's reply, whatever fences, prose or thinking stand around them. Nothing else is taken. */
export function readReply(reply: string): Written | undefined {
  // Where the prompt's template opens the thinking, the reply has only its end.
  const text = asDraft(reply) ? reply : reply.replace(/^[^]*?<\/think>/, '');
  const fenced = [...text.matchAll(/```[a-z]*\s([^]*?)```/gi)].map((match) => match[1]!).toReversed();
  const spans = ['{}', '[]'].map(([open, close]) => text.slice(text.indexOf(open!), text.lastIndexOf(close!) + 1));
  for (const candidate of [text, ...fenced, ...spans]) {
    const draft = asDraft(candidate);
    if (draft) return draft;
  }
  return undefined;
}
