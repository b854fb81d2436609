// The section that says when, where and with what versions a run was made.
import type { Receipt } from '@witness/shared-schema';
import type { VNode } from 'preact';
import { Section } from './section.tsx';

export function ReceiptSection({
  receipt,
  browser,
  finalUrl,
}: {
  receipt: Receipt;
  browser?: string;
  finalUrl?: string;
}): VNode {
  const rows = {
    Started: receipt.startedAt.replace(/T(\d\d:\d\d:\d\d)(\.\d+)?Z$/, ' $1 UTC'),
    App: receipt.url,
    'Ended on': finalUrl,
    Browser: [browser, receipt.browserVersion].filter(Boolean).join(' '),
    Platform: receipt.platform,
    Witness: receipt.witness,
    Commit: receipt.commit,
    'Spec SHA-256': receipt.specSha256,
  };
  const known = Object.entries(rows).filter(([, value]) => value);
  return (
    <Section title="Receipt">
      <dl class="card receipt">
        {known.map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>
              <code>{value}</code>
            </dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}
