// The screen that asks what to do with a site's sign-in or saved data before recording.
import { Icon, type IconName, Note } from '@witness/report-ui/parts';
import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Button, Screen, TitleBar } from '../controls.tsx';
import type { SiteStorage } from './sign-in.ts';
import { type SiteStorageChoice, stateFileOf } from './start.ts';

const MOST_SIGNS = 4;

const WORDS = {
  'sign-in': {
    title: 'You seem to be signed in',
    risk: 'A replay starts signed out, so this spec would fail in CI.',
    save: 'Save the sign-in to a file',
    clear: 'Signs you out, so that you can record signing in.',
  },
  data: {
    title: 'This site has saved data',
    risk: 'A replay starts with none, so it may see another page than you do.',
    save: 'Save the data to a file',
    clear: 'Deletes it, so that you start as a replay will.',
  },
};

function Option(props: { icon: IconName; title: string; onClick: () => void; children: ComponentChildren }): VNode {
  return (
    <button class="card option" onClick={props.onClick}>
      <Icon name={props.icon} />
      <span>
        <strong>{props.title}</strong>
        <span class="soft">{props.children}</span>
      </span>
    </button>
  );
}

interface SiteStorageViewProps {
  url: URL;
  siteStorage: SiteStorage;
  /** A recording goes on, so it is too late for it to start from a file. */
  isContinued: boolean;
  onChoose: (choice: SiteStorageChoice) => void;
  onBack: () => void;
}

export function SiteStorageView({
  url,
  siteStorage: { kind, signs, unsaved },
  isContinued,
  onChoose,
  onBack,
}: SiteStorageViewProps): VNode {
  const words = WORDS[kind];
  const [isConfirming, setConfirming] = useState(false);
  if (isConfirming) {
    const actions = (
      <div class="actions">
        <span class="spacer" />
        <Button label="Cancel" look="quiet" onClick={() => setConfirming(false)} />
        <Button label="Delete and record" icon="trash" look="primary stop" onClick={() => onChoose('clear')} />
      </div>
    );
    return (
      <Screen
        key="confirm"
        header={<TitleBar title="Start clean?" onBack={() => setConfirming(false)} />}
        footer={actions}
      >
        <Note>This can’t be undone.</Note>
        <p>
          Witness will delete what <b>{url.host}</b> has stored in this browser: local storage, session storage and
          IndexedDB.
        </p>
        <p>
          It will also delete the cookies that {url.hostname} gets. Apps that share them, on another port or under the
          same domain, will sign you out too.
        </p>
      </Screen>
    );
  }
  return (
    <Screen header={<TitleBar title={words.title} onBack={onBack} />}>
      <p>{isContinued ? 'A replay is signed out at this point, so the next steps would fail.' : words.risk}</p>
      <p class="hint">
        Found: {signs.slice(0, MOST_SIGNS).join(', ')}
        {signs.length > MOST_SIGNS && ` and ${signs.length - MOST_SIGNS} more`}.
      </p>
      <Option icon="trash" title="Start clean" onClick={() => setConfirming(true)}>
        {words.clear}
      </Option>
      {!isContinued && (
        <Option icon="download" title={words.save} onClick={() => onChoose('save')}>
          Downloads <code>{stateFileOf(url)}</code>, from which the spec starts. Treat it as a password, and{' '}
          <b>keep it out of git.</b>
        </Option>
      )}
      {!isContinued && unsaved.length > 0 && (
        <Note>The file can’t hold {unsaved.slice(0, MOST_SIGNS).join(', ')}. Starting clean is safer.</Note>
      )}
      <Option icon="record" title="Record as it is" onClick={() => onChoose('ignore')}>
        Fine if your steps don’t depend on it.
      </Option>
    </Screen>
  );
}

interface SignedOutViewProps {
  onRetry: () => void;
  onIgnore: () => void;
  onBack: () => void;
}

/** Asks before a recording whose replay is signed in goes on in a browser that is not. */
export function SignedOutView({ onRetry, onIgnore, onBack }: SignedOutViewProps): VNode {
  return (
    <Screen header={<TitleBar title="You seem to be signed out" onBack={onBack} />}>
      <p>A replay is still signed in at this point, so it would see another page than you do, and fail.</p>
      <Option icon="person" title="I have signed in again" onClick={onRetry}>
        Sign in in this tab first. That is not recorded.
      </Option>
      <Option icon="record" title="Record as it is" onClick={onIgnore}>
        Fine if your next steps don’t depend on it.
      </Option>
    </Screen>
  );
}
