// Builds each round's prompt. A prompt for a repair is complete by itself, with no earlier conversation.
import type { App } from '../static-app.ts';
import type { Grade, Round } from '../records/record.ts';
import type { Task } from '../tasks.ts';

// An audit makes every prompt again. So change rules.md along with any wording here: earlier records then count as
// outdated, and not as altered. The same goes for how a reply is read.

/** Whether an agent gives its files in its reply, or writes them into its folder. */
export type Delivery = 'reply' | 'folder';

/** Later failures mostly follow from the first. */
const FAILURES_SHOWN = 8;

const DELIVERY_INSTRUCTIONS: Record<Delivery, string> = {
  reply:
    "Give each file whole, in a fenced code block whose first line has the file's name, like this:\n\n```html index.html\n<!doctype html>\n```",
  folder: 'Write the files into the current folder.',
};

function listing(app: App): string {
  return Object.keys(app)
    .toSorted()
    .map((path) => {
      const text = app[path] ?? '';
      const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
      const fence = '`'.repeat(longest + 1);
      return `${fence}${path.split('.').at(-1)} ${path}\n${text.trimEnd()}\n${fence}`;
    })
    .join('\n\n');
}

function failureList({ failures }: Grade): string {
  const items = failures
    .slice(0, FAILURES_SHOWN)
    .map(({ wording, after, detail }) =>
      [`- ${wording}`, ...(after.length > 0 ? [`After: ${after.join(' → ')}`] : []), `Problem: ${detail}`].join('\n  '),
    );
  const more = failures.length - items.length;
  return [...items, ...(more > 0 ? [`- and ${more} more`] : [])].join('\n');
}

export function promptFor(task: Task, delivery: Delivery, before?: Pick<Round, 'app' | 'grade'>): string {
  const handIn = `## Handing in\n\n${DELIVERY_INSTRUCTIONS[delivery]}`;
  if (!before) return `${task.prompt}\n${handIn}\n`;
  const app = delivery === 'reply' ? listing(before.app) || 'Your reply held no file.' : 'It is in the current folder.';
  const sections = [
    `## Your app so far\n\n${app}`,
    `## What failed in the browser\n\n${failureList(before.grade)}`,
    'Mend the app. A file that you leave alone stays as it is.',
    handIn,
  ];
  return `${task.prompt}\n${sections.join('\n\n')}\n`;
}
