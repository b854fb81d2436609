import type { HookNews } from '../hooks/protocol.ts';
import { generalize } from '../page/checks/volatile.ts';
import type { Gestures } from './gestures.ts';
import { reportLeaving } from './navigation.ts';
import type { Secrets } from './secrets.ts';
import { requestPattern, type Troubles } from './recorded-errors.ts';
import { recordUpload } from './uploads.ts';

const LONGEST_DIALOG_MESSAGE = 80;

export interface Listening {
  gestures: Gestures;
  secrets: Secrets;
  troubles: Troubles;
  base: string;
}

function recordAnswer(
  { gestures, secrets }: Listening,
  { kind, message, result }: Extract<HookNews, { type: 'dialog' }>,
): void {
  const id = gestures.nextId();
  const words = message.trim().split('\n')[0]?.slice(0, LONGEST_DIALOG_MESSAGE);
  const typed = kind === 'prompt' && typeof result === 'string' ? result : undefined;
  const isSecret = typed && /pass(word|code|phrase)|\bPIN\b|secret|token/i.test(message);
  const step = {
    action: 'answer_dialog' as const,
    accept: kind === 'alert' || (result !== null && result !== false),
    ...(isSecret ? { env: secrets.variableFor(id, undefined, typed) } : { text: typed }),
    message: words ? generalize(words, gestures.watcher.judge.circumstances()) : undefined,
  };
  gestures.send({ type: 'answer', id, step });
  gestures.watcher.note();
  gestures.watcher.touch();
}

/** Acts on what the hooks in the page's own world saw. */
export function takeNews(listening: Listening, news: HookNews): void {
  const { gestures, troubles, base } = listening;
  const { watcher } = gestures;
  switch (news.type) {
    case 'dialog':
      return recordAnswer(listening, news);
    case 'error':
      return troubles.logged(news.source, news.message);
    case 'files':
      return void recordUpload(gestures, { files: news.files, isByLastClick: true });
    case 'closing':
      return reportLeaving(gestures);
    case 'focused':
      return watcher.noteFocus();
    case 'outward':
      return watcher.note();
    case 'request': {
      const { method, url, status, origin, recurring } = news.outcome;
      troubles.requested(news.outcome);
      const isSave = method !== 'GET' && url.startsWith(`${base}/`) && status >= 200 && status < 400;
      if (!isSave || recurring || origin !== watcher.current.deed.id) return;
      const pattern = requestPattern(url, base, watcher.judge.circumstances());
      return watcher.note({ step: { action: 'expect_request', method, url: pattern }, worth: 0 }, false);
    }
    default:
  }
}
