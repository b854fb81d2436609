// Entry point of the element picker, which the panel injects into a frame.
import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { servePanel } from '../picker/serve-panel.ts';

export default defineUnlistedScript(servePanel);
