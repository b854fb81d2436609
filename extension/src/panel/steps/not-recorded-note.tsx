// The note that says why the active tab is not being recorded.
import { Note } from '@witness/report-ui/parts';
import type { VNode } from 'preact';
import { browser } from 'wxt/browser';
import type { Session } from '../../worker/session.ts';
import { Button } from '../controls.tsx';
import { requireAccess } from '../site/access.ts';
import { useAttempt } from '../toast.tsx';
import type { ActiveTab } from '../use-active-tab.ts';

/** Says why what the person does now is not being recorded, if it isn't. */
export function NotRecordedNote({ session, tab }: { session: Session; tab?: ActiveTab }): VNode | null {
  const attempt = useAttempt();
  const recorded = session.tabs.filter(({ isClosed }) => !isClosed);
  if (session.paused) return <Note icon="pause">What you do now is not recorded, and a replay won’t do it.</Note>;
  if (!tab || session.isStarting) return null;
  if (recorded.every(({ id }) => id !== tab.id)) {
    const goBack = async (): Promise<void> => {
      const shown = await browser.tabs.update(recorded.at(-1)?.id ?? tab.id, { active: true });
      if (shown) await browser.windows.update(shown.windowId, { focused: true });
    };
    return (
      <Note tone="quiet" icon="info">
        Witness is recording another tab.
        <div class="actions">
          <Button label="Go to it" onClick={() => attempt(goBack)} />
        </div>
      </Note>
    );
  }
  if (tab.isAllowed) return null;
  const host = tab.url?.hostname;
  return (
    <Note>
      Witness is not allowed on this site. {!host && 'To allow it, click the Witness icon in the toolbar.'}
      {host && (
        <div class="actions">
          <Button label={`Allow ${host}`} onClick={() => attempt(() => requireAccess([host]))} />
        </div>
      )}
    </Note>
  );
}
