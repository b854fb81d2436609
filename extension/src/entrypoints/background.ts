import { defineBackground } from 'wxt/utils/define-background';
import { listenForMessages } from '../worker/commands.ts';
import { remote } from '../worker/remote.ts';
import { followTabs } from '../worker/tabs.ts';

export default defineBackground(() => {
  listenForMessages();
  followTabs();
  Object.assign(globalThis, { witness: remote });
});
