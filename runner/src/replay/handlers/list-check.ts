// Replays `expect_list`.
import type { ListFault } from '@witness/shared-schema/evidence';
import { clipped, quoted } from '../../support/printable.ts';
import { StepFailure } from '../failure.ts';
import { retry } from '../retry.ts';
import type { Handler } from '../step-run.ts';

const ITEMS_NAMED = 10;
const LONGEST_ITEM = 60;

function describe(fault: ListFault, count: number | undefined): string {
  switch (fault.kind) {
    case 'missing':
      return `does not list ${quoted(fault.key)}`;
    case 'present':
      return `still lists ${quoted(fault.key)}`;
    case 'repeated':
      return `lists ${quoted(fault.key)} ${fault.times} times`;
    case 'misplaced':
      return `lists ${quoted(fault.key)} before ${quoted(fault.after)}, not after it`;
    case 'count':
      return `lists ${fault.count} items; expected ${count}`;
  }
}

export const expectList: Handler<'expect_list'> = ({ items: keys, without, exact, count, ordered }, run) => {
  const attempt = async (): Promise<string> => {
    const list = await run.ask('list', { items: keys, without, exact, count, ordered });
    if (!list) throw new StepFailure({ detail: `${run.subject} is not visible.`, topic: { about: 'hidden' } });
    const { items, fault } = list;
    if (!fault) return keys ? `${items.length} ${items.length === 1 ? 'item' : 'items'}` : 'Not listed.';
    const named = items.slice(0, ITEMS_NAMED).map((item) => clipped(run.session.redact(item), LONGEST_ITEM));
    const more = items.length > named.length ? ` and ${items.length - named.length} more` : '';
    const seen = items.length > 0 ? ` The list has ${named.map(quoted).join(', ')}${more}.` : '';
    throw new StepFailure({
      detail: `${run.subject} ${describe(fault, count ?? keys?.length)}.${seen}`,
      expected: keys?.join(', '),
      found: named.join(', '),
      ...(fault.kind === 'repeated' && { doubled: fault.key }),
      ...(fault.kind === 'missing' && { topic: { about: 'text', text: fault.key } }),
    });
  };
  return retry(run, attempt, { isAbsence: without !== undefined });
};
