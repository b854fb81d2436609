// The button that records the active tab, or a form for an address if that tab can't be recorded.
import { Note } from '@witness/report-ui/parts';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Button, Field } from '../controls.tsx';
import { typedUrl, whyNotRecordable } from '../site/access.ts';
import type { ActiveTab } from '../use-active-tab.ts';

export interface RecordPromptProps {
  tab?: ActiveTab;
  isBusy: boolean;
  onRecord: (url: URL, tabId?: number) => void;
}

function AddressForm({ tab, isBusy, onRecord }: RecordPromptProps): VNode {
  const [address, setAddress] = useState('');
  const [isWrong, setWrong] = useState(false);
  const submit = (event: Event): void => {
    event.preventDefault();
    const url = typedUrl(address);
    setWrong(!url);
    if (url) onRecord(url);
  };
  return (
    <form class="stack" onSubmit={submit}>
      <Note tone="quiet" icon="info">
        {whyNotRecordable(tab?.address)}
      </Note>
      <Field label="Your app’s address" example="localhost:3000" value={address} onInput={setAddress} />
      {isWrong && (
        <p class="refusal" role="alert">
          Enter a web address, such as localhost:3000.
        </p>
      )}
      <Button label="Open and record" icon="record" look="primary large" disabled={isBusy} />
    </form>
  );
}

export function RecordPrompt(props: RecordPromptProps): VNode | null {
  const { tab, isBusy, onRecord } = props;
  if (!tab) return null;
  const { url, id, isAllowed } = tab;
  if (!url) return <AddressForm {...props} />;
  return (
    <div class="stack">
      <Button
        label="Record this tab"
        icon="record"
        look="primary large"
        disabled={isBusy}
        onClick={() => onRecord(url, id)}
      />
      <p class="hint centred">
        Reloads <b>{url.host}</b> and starts from there.
        {!isAllowed && ' The browser first asks you to allow this one site.'}
      </p>
    </div>
  );
}
