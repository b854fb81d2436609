// Audits a page for the probe: as it is, and at phone width and in the dark scheme where it has them.
import type { AuditName, SpecInput } from '@witness/shared-schema';
import type { Page } from 'playwright-core';
import { answered } from '../replay/inspect/visit.ts';
import type { ProbePage } from './open-pages.ts';
import type { Fault, Landing } from './plan.ts';
import { pictureOf, probeIn, type ProbeSetup } from './probe-setup.ts';

/** The page has settled already. This is for what a resize or a fade still moves. */
const LASTS_MS = 700;
const MOST_FINDINGS = 12;
const WIDEST_PHONE = 480;
const MOST_ON_LANDING = 60;
export const PHONE = { width: 390, height: 844 };

interface Form {
  lead: string;
  settings: Pick<SpecInput, 'viewport' | 'colorScheme'>;
}

export interface AuditRequest {
  /** The spec that brings the page to this state. */
  spec: SpecInput;
  skip: AuditName[];
  /** For a page that has just been opened. It is given the controls that show only at phone width. */
  landing?: Landing;
}

export async function readLanding(page: Page, most = MOST_ON_LANDING): Promise<Landing> {
  const probe = probeIn(page);
  const [listed, fills] = await answered(Promise.all([probe.listControls(most), probe.fillsOfPage()]));
  return { ...listed, url: page.url(), fills, phoneControls: [] };
}

async function takeForm(page: Page, { colorScheme, viewport }: Required<Form['settings']>): Promise<void> {
  await Promise.all([page.emulateMedia({ colorScheme }), page.setViewportSize(viewport)]);
  // Resize events and media queries follow with the next frame.
  await answered(page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))));
}

export async function auditView(
  { reported }: ProbeSetup,
  { driver, page }: ProbePage,
  { spec, skip, landing }: AuditRequest,
): Promise<Fault[]> {
  const [probe, view] = [probeIn(page), driver.view()];
  if (landing) await answered(Promise.all([probe.loadLazyImages(), probe.noteControls()]));
  const { isForPhones, followsColorScheme, hasFluidDialog } = await answered(probe.pageTraits());
  const usual = { colorScheme: 'light', viewport: page.viewportSize()! } as const;
  const forms: Form[] = [{ lead: '', settings: {} }];
  if (followsColorScheme) forms.push({ lead: 'In the dark scheme, ', settings: { colorScheme: 'dark' } });
  if (isForPhones && (landing || hasFluidDialog) && usual.viewport.width > WIDEST_PHONE)
    forms.push({ lead: 'At phone width, ', settings: { viewport: PHONE } });

  const faults: Fault[] = [];
  for (const { lead, settings } of forms) {
    if (lead) await takeForm(page, { ...usual, ...settings });
    const findings = await view.audit({ skip, reported, most: MOST_FINDINGS }, LASTS_MS);
    if (landing && settings.viewport) landing.phoneControls = await answered(probe.newControls(MOST_ON_LANDING));
    reported.push(...findings.flatMap(({ identities }) => identities));
    for (const { audit, selector, detail, causes, phrases, identities } of findings) {
      const { path, element, text } = identities[0]!;
      faults.push({
        kind: audit,
        key: audit === 'dead-image' ? path! : `${audit} ${element ?? text ?? path}`,
        selector,
        detail: lead + (lead ? detail.replace(/^The /, 'the ') : detail),
        causes,
        sources: await view.sourcesOf(page.mainFrame(), phrases),
        picture: await pictureOf(page, selector),
        spec: { ...spec, ...settings, steps: [...spec.steps, { action: 'audit' }] },
      });
    }
  }
  if (forms.length > 1) await takeForm(page, usual);
  return faults;
}
