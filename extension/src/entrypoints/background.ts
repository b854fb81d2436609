// Entry point of the extension's service worker.
import { followPageRequests } from '../worker/page-requests.ts';
import { defineBackground } from 'wxt/utils/define-background';
import { listenForMessages } from '../worker/commands.ts';
import { remote } from '../worker/remote.ts';
import { reportError } from '../worker/state.ts';
import { followTabs } from '../worker/tabs.ts';
import { runToolbar } from '../worker/toolbar.ts';

export default defineBackground(() => {
  addEventListener('error', ({ error }) => reportError(error));
  addEventListener('unhandledrejection', ({ reason }) => reportError(reason));
  listenForMessages();
  followTabs();
  followPageRequests();
  runToolbar();
  Object.assign(globalThis, { witness: remote });
});
