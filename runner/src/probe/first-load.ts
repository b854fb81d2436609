// The probe's first page load: lists the controls, and the faults that need no gesture.
import type { Control } from '@witness/extension/page';
import type { AuditName, Receipt, StepInput } from '@witness/shared-schema';
import type { Page } from 'playwright-core';
import { answered, visit } from '../replay/inspect/visit.ts';
import { describeRequest, RequestGuard } from '../replay/network/request-guard.ts';
import type { StepView } from '../replay/options.ts';
import { auditView } from './audit-view.ts';
import { checksFor } from './faults.ts';
import type { Fault } from './plan.ts';
import { type PageError, PageErrors } from './page-errors.ts';
import { pictureOf, probeIn, type ProbeSetup, specOn } from './probe-setup.ts';

const NEED_DATA: AuditName[] = ['blank-page', 'error-alert', 'raw-value', 'request-loop', 'no-clicks', 'covered'];

/** What is known of the page before anything is tried. */
export interface FirstLoad {
  url: string;
  title: string;
  receipt: Receipt;
  controls: Control[];
  unlisted: number;
  /** Steps that fill in every empty field. */
  fills: StepInput[];
  faults: Fault[];
  /** The keys of all that went wrong in loading, which no control is to be blamed for. */
  known: string[];
  held: string[];
}

async function faultsAtLoad(
  setup: ProbeSetup,
  view: StepView,
  page: Page,
  pageErrors: PageErrors,
  hasHeldRequests: boolean,
): Promise<Fault[]> {
  const spec = specOn(setup, []);
  // A page whose own requests were held back may well throw, stay empty or show an error.
  const errors = (): PageError[] => pageErrors.all.filter(({ kind }) => !(hasHeldRequests && kind === 'exception'));
  const picture = errors().length > 0 ? await pictureOf(page) : undefined;
  const skip: AuditName[] = hasHeldRequests ? NEED_DATA : errors().length > 0 ? ['blank-page'] : [];
  const found = await auditView(setup, view, page, { spec, skip, isNewPage: true });
  const faults = errors().flatMap(({ kind, key, message, url = '' }): Fault | [] => {
    const image = found.find((fault) => fault.kind === 'dead-image' && fault.key === URL.parse(url)?.pathname);
    image?.causes?.push(message);
    const steps = [...spec.steps, ...checksFor(kind)];
    return image ? [] : { kind, key, detail: `As the page loads: ${message}`, picture, spec: { ...spec, steps } };
  });
  found.find(({ kind }) => kind === 'blank-page')?.causes?.push(...pageErrors.logged.slice(0, 2));
  return [...faults, ...found];
}

/** Opens the page, and lists its controls and what is wrong with it already. Throws if it can't be opened. */
export async function loadFirstTime(setup: ProbeSetup, most: number): Promise<FirstLoad> {
  let guard: RequestGuard;
  let pageErrors: PageErrors;
  async function look(page: Page, view: StepView): Promise<Omit<FirstLoad, 'receipt'>> {
    const probe = probeIn(page);
    const [listed, fills] = await answered(Promise.all([probe.listControls(most), probe.fillsOfPage()]));
    const hasHeldRequests = guard.held.some(({ isAwaited }) => isAwaited);
    return {
      ...listed,
      fills,
      url: page.url(),
      title: await answered(page.title()),
      faults: await faultsAtLoad(setup, view, page, pageErrors, hasHeldRequests),
      known: pageErrors.all.map(({ key }) => key),
      held: guard.held.map(describeRequest),
    };
  }
  const { value, result } = await visit(specOn(setup, []), setup, look, {
    async onContext(context) {
      pageErrors = new PageErrors(context, setup.ignore);
      guard = await RequestGuard.attach(context, setup);
    },
  });
  return { ...value, receipt: { ...result.receipt, specSha256: undefined, url: setup.url } };
}
