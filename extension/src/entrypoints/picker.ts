import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { servePanel } from '../picker/serve-panel.ts';

export default defineUnlistedScript(servePanel);
