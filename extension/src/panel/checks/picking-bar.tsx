// The bar that the panel shows while a person picks an element in the page.
import { Icon } from '@witness/report-ui/parts';
import { nameTarget } from '@witness/shared-schema';
import type { VNode } from 'preact';
import { useContext, useEffect, useState } from 'preact/hooks';
import type { Browser } from 'wxt/browser';
import { type Picked, PICKER_KEYS, type PickerCommand, type PickerReport } from '../../picker/messages.ts';
import { Button, useFocusWithin } from '../controls.tsx';
import { commandFrame, type PageInView } from '../page-link.ts';
import { Say } from '../toast.tsx';

export interface PickedInPage {
  picked: Picked;
  tab: number;
  frame: string[];
}

interface PickingBarProps {
  page: PageInView;
  /** With nothing when the person gave up, or the page went away. */
  onEnd: (found?: PickedInPage) => void;
}

/** The picker runs in the page for as long as this is shown. */
export function PickingBar({ page, onEnd }: PickingBarProps): VNode {
  const say = useContext(Say);
  const bar = useFocusWithin<HTMLDivElement>('[tabindex]');
  const [isReady, setReady] = useState(false);
  const [pointed, setPointed] = useState<string>();

  useEffect(() => {
    const ending = new AbortController();
    /** Keys go to the frame that was pointed at last. */
    let steered: Browser.runtime.Port | undefined;

    const pickIn = async ({ frameId, frame }: PageInView['frames'][number]): Promise<void> => {
      const port = await commandFrame(page.tabId, frameId, { type: 'pick' }, ending.signal);
      port?.onMessage.addListener((report: PickerReport) => {
        steered = port;
        if (report.type === 'pointing') setPointed(report.selector);
        else onEnd(report.type === 'picked' ? { picked: report.picked, tab: page.tab, frame } : undefined);
      });
      if (frame.length > 0 || ending.signal.aborted) return;
      steered = port;
      port?.onDisconnect.addListener(() => onEnd());
      if (port) return;
      say({ text: 'Witness can’t reach this page. Reload it, and try again.', isError: true });
      onEnd();
    };
    void Promise.all(page.frames.map(pickIn)).then(() => setReady(true));

    const steer = ({ key, target }: KeyboardEvent): void => {
      if (key === 'Escape') onEnd();
      else if (PICKER_KEYS.includes(key) && !(target as Element).matches('button, input')) {
        steered?.postMessage({ type: 'key', key } satisfies PickerCommand);
      }
    };
    addEventListener('keydown', steer, { signal: ending.signal });
    return () => ending.abort();
  }, [page.tabId]);

  return (
    <div class="stack" ref={bar}>
      <div class="note tone-accent picking" tabIndex={-1}>
        <Icon name="pick" />
        <div aria-live="polite">
          <strong>{isReady ? 'Click an element in the page' : 'Getting ready…'}</strong>
          <p class="one-line">{pointed ? `Now on ${nameTarget(pointed)}` : 'Your app won’t get the click.'}</p>
          <p class="hint">Or use the arrow keys (↑ widens) and Enter.</p>
        </div>
      </div>
      <Button label="Cancel" onClick={() => onEnd()} />
    </div>
  );
}
