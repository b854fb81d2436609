// Notes what a gesture does outside the page's content, such as copying, printing or playing a sound.
import { intercept } from '../../activity/intercept.ts';

/** Calls whose effect is real, and is not on the page. By what they do, as `Owner.method`. */
const SIDE_EFFECTS: Record<string, string> = {
  'uses the clipboard': 'Clipboard.write Clipboard.writeText Clipboard.read Clipboard.readText',
  'gives an editing command': 'Document.execCommand',
  'plays or stops sound or video':
    'HTMLMediaElement.play HTMLMediaElement.pause AudioScheduledSourceNode.start AudioBufferSourceNode.start SpeechSynthesis.speak',
  'asks the browser for something':
    'Navigator.share Navigator.vibrate Element.requestFullscreen Element.requestPointerLock HTMLInputElement.showPicker Geolocation.getCurrentPosition Geolocation.watchPosition MediaDevices.getUserMedia MediaDevices.getDisplayMedia window.showOpenFilePicker window.showSaveFilePicker window.showDirectoryPicker window.close',
  scrolls: 'window.scrollTo window.scroll window.scrollBy Element.scrollTo Element.scrollBy Element.scrollIntoView',
  'moves in the history': 'History.back History.forward History.go',
  'opens a window': 'window.open',
};

/** A dev server's or a library's own message, which would make a dead control seem to send something. */
const KEEP_ALIVE = /^([23]|p[io]ng|\{"type":"p[io]ng"\})$/;

/** What a gesture puts off for longer than this is not waited for. */
const LONGEST_DELAY_MS = 5000;

export interface SideEffects {
  /** What the page has done, each to follow "It". */
  used: string[];
  /** The addresses of the sockets to which a message was not sent. */
  held: string[];
  /** Resolves when the timers that the gesture's handlers set are due. */
  timers: Promise<unknown>;
}

type Methods = Record<string, (...args: unknown[]) => unknown>;

/** Tells the gesture's timers from the page's others. */
const isHandling = (): boolean => /click|submit|keydown/.test(window.event?.type ?? '');

export const noSideEffects = (): SideEffects => ({ used: [], held: [], timers: Promise.resolve() });

/** Notes from now on what the page does that can't be seen in it. With `holdsWrites`, socket messages are kept back. */
export function watchSideEffects(holdsWrites: boolean): SideEffects {
  const sideEffects = noSideEffects();
  const note = (effect: string): void => void (sideEffects.used.includes(effect) || sideEffects.used.push(effect));
  for (const [effect, calls] of Object.entries(SIDE_EFFECTS)) {
    for (const [owner = '', method = ''] of calls.split(' ').map((call) => call.split('.'))) {
      const holder = (owner === 'window' ? window : Reflect.get(window, owner)?.prototype) as Methods | undefined;
      if (holder?.[method]) intercept(holder, method, (proceed, args) => (note(effect), proceed(...args)));
    }
  }
  intercept(window, 'setInterval', (proceed, args) => (isHandling() && note('starts a timer'), proceed(...args)));
  intercept(window, 'setTimeout', (proceed, args) => {
    const [id, delay] = [proceed(...args), Number(args[1])];
    if (isHandling() && delay > LONGEST_DELAY_MS) note('starts a timer');
    else if (isHandling())
      sideEffects.timers = Promise.all([sideEffects.timers, new Promise((due) => proceed(due, delay))]);
    return id;
  });
  // A shown browser would wait at the print dialog.
  window.print = () => note('prints');
  addEventListener('invalid', () => note('asks for valid input first'), true);
  (Reflect.get(window, 'navigation') as EventTarget | undefined)?.addEventListener?.('navigate', (event) => {
    if (typeof Reflect.get(event, 'downloadRequest') === 'string') note('downloads a file');
  });
  if (holdsWrites) {
    intercept(WebSocket.prototype, 'send', (proceed, args, socket) =>
      KEEP_ALIVE.test(String(args[0])) ? proceed(...args) : void sideEffects.held.push((socket as WebSocket).url),
    );
  }
  return sideEffects;
}
