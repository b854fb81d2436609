// Audits a page for the probe: as it is, and at phone width and in the dark scheme where it has them.
import type { AuditName, SpecInput } from '@witness/shared-schema';
import type { Page } from 'playwright-core';
import { answered } from '../replay/inspect/visit.ts';
import type { StepView } from '../replay/options.ts';
import type { Fault } from './plan.ts';
import { pictureOf, probeIn, type ProbeSetup } from './probe-setup.ts';

/** The page has settled already. This is for what a resize or a fade still moves. */
const LASTS_MS = 700;
const MOST_FINDINGS = 12;
const PHONE = { width: 390, height: 844 };

interface Form {
  lead: string;
  settings: Pick<SpecInput, 'viewport' | 'colorScheme'>;
}

export interface AuditRequest {
  /** The spec that brings the page to this state. */
  spec: SpecInput;
  skip: AuditName[];
  /** It has just been opened, and may have pictures that wait to be scrolled to. */
  isNewPage: boolean;
}

/** It leaves the page in its last form, so nothing is done on it afterwards. */
export async function auditView(
  { reported }: ProbeSetup,
  view: StepView,
  page: Page,
  { spec, skip, isNewPage }: AuditRequest,
): Promise<Fault[]> {
  const probe = probeIn(page);
  if (isNewPage) await answered(probe.loadLazyImages());
  const { isForPhones, followsColorScheme, hasDialog } = await answered(probe.pageTraits());
  const forms: Form[] = [{ lead: '', settings: {} }];
  if (followsColorScheme) forms.push({ lead: 'In the dark scheme, ', settings: { colorScheme: 'dark' } });
  // A menu that a script has placed stays where it was when the window shrinks.
  if (isForPhones && (isNewPage || hasDialog)) forms.push({ lead: 'At phone width, ', settings: { viewport: PHONE } });

  const faults: Fault[] = [];
  for (const { lead, settings } of forms) {
    if (lead) {
      await page.emulateMedia({ colorScheme: settings.colorScheme ?? 'light' });
      if (settings.viewport) await page.setViewportSize(settings.viewport);
      // Resize events and media queries follow with the next frame.
      await answered(page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))));
    }
    const findings = await view.audit({ skip, reported, most: MOST_FINDINGS }, LASTS_MS);
    reported.push(...findings.flatMap(({ identities }) => identities));
    for (const { audit, selector, detail, causes, identities } of findings) {
      const { path, element, text } = identities[0]!;
      faults.push({
        kind: audit,
        key: audit === 'dead-image' ? path! : `${audit} ${element ?? text ?? path}`,
        selector,
        detail: lead + (lead ? detail.replace(/^The /, 'the ') : detail),
        causes,
        picture: await pictureOf(page, selector),
        spec: { ...spec, ...settings, steps: [...spec.steps, { action: 'audit' }] },
      });
    }
  }
  return faults;
}
