// Entry point of the recorder's content script.
import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { startRecorder } from '../capture/recorder.ts';

// Not a WXT content script, which would announce itself to the page with a message.
export default defineUnlistedScript({ globalName: false, main: () => startRecorder() });
