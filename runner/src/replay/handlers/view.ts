// Replays `expect_view`, which compares the page with a recorded outline, and audits it.
import type { ViewReading } from '@witness/extension/page';
import { NoVerdict } from '../../support/errors.ts';
import { auditPage } from '../audits/audit-page.ts';
import { StepFailure } from '../failure.ts';
import { pageModule } from '../page-agent.ts';
import { ignoreIfPageGone } from '../page-gone.ts';
import { retry } from '../retry.ts';
import { refuseForeignControls } from '../sign-in/foreign-controls.ts';
import type { Handler, StepRun } from '../step-run.ts';

/** A page that has lost its whole style sheet has dozens of faults, and the first few say enough. */
const FAULTS_NAMED = 4;
const NOTICES_KEPT = 10;
/** Reading all of a very large page takes seconds, and is not a page that hangs. */
const READING_TIME_MS = 30_000;
const TAKE_OUTLINE = 'If this is meant, take the new outline with `witness update --yes`.';

type Fault = ViewReading['faults'][number];

const describe = ({ detail, others }: Fault): string =>
  others > 0 ? `${detail} The same goes for ${others} more ${others === 1 ? 'element' : 'elements'}.` : detail;

function failureOf([first, ...rest]: [Fault, ...Fault[]]): StepFailure {
  const named = rest
    .slice(0, FAULTS_NAMED - 1)
    .map((fault) => ['Also:', describe(fault), fault.cause ?? []].flat().join(' '));
  const unnamed = rest.length > named.length ? `The view has ${rest.length - named.length} more faults.` : [];
  const isJudgement = [first, ...rest].every(({ kind }) => kind !== 'code' && kind !== 'loading');
  const next = isJudgement ? TAKE_OUTLINE : [];
  return new StepFailure({ detail: describe(first), causes: [first.cause ?? [], named, unnamed, next].flat() });
}

/** Resolves with what was seen. A fault that an earlier view has failed for does not fail this one too. */
async function compareWithOutline(run: StepRun, outline: string[]): Promise<string> {
  const { viewFaults } = run.session;
  let reading: ViewReading | undefined;
  async function attempt(): Promise<ViewReading> {
    const comparing = pageModule(run.page().mainFrame(), 'view').compare(outline, [...viewFaults.keys()]);
    reading = await run.guard(comparing.catch(ignoreIfPageGone), READING_TIME_MS);
    if (!reading) throw new StepFailure({ detail: 'The page was replaced while it was being read.' });
    const [first, ...rest] = reading.faults.filter(({ key }) => !viewFaults.has(key));
    if (first) throw failureOf([first, ...rest]);
    return reading;
  }
  const { faults, notices, isRecordedSize } = await retry(run, attempt, { always: true }).catch((error: unknown) => {
    for (const { key } of reading?.faults ?? []) if (!viewFaults.has(key)) viewFaults.set(key, run.index + 1);
    run.evidence.wireframes = reading?.wireframes;
    run.culprit = reading?.culprit;
    throw error;
  });
  if (notices.length > 0) run.evidence.notices = notices.slice(0, NOTICES_KEPT);
  if (faults[0]) return `Apart from what step ${viewFaults.get(faults[0].key)} has reported.`;
  return isRecordedSize ? '' : 'The screen has another size, so arrangements and controls were not compared.';
}

export const expectView: Handler<'expect_view'> = async ({ name, outline }, run) => {
  if (!outline) throw new NoVerdict(`There is no outline "${name}". Only a recorded spec has views.`);
  const failed = (error: unknown): StepFailure => {
    if (error instanceof StepFailure) return error;
    throw error;
  };
  const compared = await compareWithOutline(run, outline).catch(failed);
  if (typeof compared === 'string') run.restartClock();
  const audited = await auditPage(run)
    .then(() => refuseForeignControls(run))
    .catch(failed);
  if (!audited) {
    if (typeof compared === 'string') return compared;
    throw compared;
  }
  if (typeof compared === 'string') throw audited;
  // An outline that has changed may be meant. With a finding it is not, so the advice to take it is left out.
  const { detail, causes = [] } = compared.details;
  const also = [`Also: ${detail}`, ...causes.filter((cause) => cause !== TAKE_OUTLINE)];
  throw new StepFailure({ ...audited.details, causes: [...(audited.details.causes ?? []), ...also] });
};
