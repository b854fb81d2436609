// The probe's first page load: lists the controls, and the faults that need no gesture.
import type { AuditName, Receipt } from '@witness/shared-schema';
import { answered } from '../replay/inspect/visit.ts';
import { describeRequest } from '../replay/network/request-guard.ts';
import { refuseSignInPage } from '../replay/sign-in-page.ts';
import { sourcesOfExceptions } from '../replay/sources/failure-sources.ts';
import { witnessVersion } from '../support/version.ts';
import { auditView, readLanding } from './audit-view.ts';
import { checksFor } from './faults.ts';
import type { OpenPages, ProbePage } from './open-pages.ts';
import type { PageError } from './page-errors.ts';
import type { Fault, Landing } from './plan.ts';
import { pictureOf, type ProbeSetup, specOn } from './probe-setup.ts';

const NEED_DATA: AuditName[] = ['blank-page', 'error-alert', 'raw-value', 'request-loop', 'no-clicks', 'covered'];

/** What is known of the page before anything is tried. */
export interface FirstLoad extends Landing {
  title: string;
  receipt: Receipt;
  faults: Fault[];
  /** The keys of all that went wrong in loading, which no control is to be blamed for. */
  known: string[];
  held: string[];
}

async function faultsAtLoad(setup: ProbeSetup, opened: ProbePage, landing: Landing): Promise<Fault[]> {
  const { page, pageErrors, guard } = opened;
  const spec = specOn(setup, []);
  // A page whose own requests were held back may well throw, stay empty or show an error.
  const hasHeldRequests = guard.held.some(({ isAwaited }) => isAwaited);
  const errors = (): PageError[] => pageErrors.all.filter(({ kind }) => !(hasHeldRequests && kind === 'exception'));
  const picture = errors().length > 0 ? await pictureOf(page) : undefined;
  const skip: AuditName[] = hasHeldRequests ? NEED_DATA : errors().length > 0 ? ['blank-page'] : [];
  const found = await auditView(setup, opened, { spec, skip, landing });
  const thrown = await sourcesOfExceptions(opened.driver.session);
  const faults = errors().flatMap(({ kind, key, message, url = '' }): Fault | [] => {
    const image = found.find((fault) => fault.kind === 'dead-image' && fault.key === URL.parse(url)?.pathname);
    image?.causes?.push(message);
    const steps = [...spec.steps, ...checksFor(kind)];
    const sources = kind === 'exception' ? thrown : undefined;
    return image
      ? []
      : { kind, key, detail: `As the page loads: ${message}`, sources, picture, spec: { ...spec, steps } };
  });
  found.find(({ kind }) => kind === 'blank-page')?.causes?.push(...pageErrors.logged.slice(0, 2));
  return [...faults, ...found];
}

/** Opens the page, and lists its controls and what is wrong with it already. Throws if it can't be opened. */
export async function loadFirstTime(setup: ProbeSetup, pages: OpenPages, most: number): Promise<FirstLoad> {
  const startedAt = new Date().toISOString();
  const opened = await pages.open(setup.url);
  const { driver, page, pageErrors, guard } = opened;
  try {
    await driver.session.outwaitLoop();
    await driver.session.guard(refuseSignInPage(driver.session));
    const landing = await readLanding(page, most);
    const title = await answered(page.title());
    const faults = await faultsAtLoad(setup, opened, landing);
    const browserVersion = page.context().browser()?.version();
    return {
      ...landing,
      title,
      faults,
      known: pageErrors.all.map(({ key }) => key),
      held: guard.held.map(describeRequest),
      receipt: { witness: witnessVersion(), startedAt, platform: process.platform, browserVersion, url: setup.url },
    };
  } finally {
    await pages.keep(opened);
  }
}
