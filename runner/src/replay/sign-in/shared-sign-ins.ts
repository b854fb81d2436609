// Shares the sign-in of each set-up among the replays of the specs that were loaded together.
import { type BrowserName, signsOut } from '@witness/shared-schema';
import type { LoadedSpec } from '../../spec/loaded-spec.ts';
import type { SignedIn } from '../../spec/signed-in.ts';
import { SetUpFailed } from '../failure.ts';

interface SignIn {
  state: Promise<SignedIn>;
  users: number;
}

interface Shared {
  byBrowser: Map<BrowserName, SignIn>;
  /** These resolve when all the replays so far have ended, and when the last one that signs out has. */
  allEnded: Promise<unknown>;
  signOutEnded: Promise<unknown>;
}

const shared = new WeakMap<LoadedSpec, Shared>();

function sharedOf(setUp: LoadedSpec): Shared {
  const ended = Promise.resolve();
  if (!shared.has(setUp)) shared.set(setUp, { byBrowser: new Map(), allEnded: ended, signOutEnded: ended });
  return shared.get(setUp)!;
}

/** Those that it names, and theirs. */
const setUpsOf = ({ setUps }: LoadedSpec): LoadedSpec[] =>
  [...(setUps?.values() ?? [])].flatMap((setUp) => [setUp, ...setUpsOf(setUp)]);

export const isSigningOut = ({ spec }: LoadedSpec): boolean => spec.steps.some(signsOut);

/** Replays go side by side on one sign-in, but one that signs out has it to itself. */
export function inTurn<Result>(loaded: LoadedSpec, replay: () => Promise<Result>): Promise<Result> {
  const queues = setUpsOf(loaded).map(sharedOf);
  const isAlone = queues.length > 0 && isSigningOut(loaded);
  const result = Promise.all(queues.map((queue) => (isAlone ? queue.allEnded : queue.signOutEnded))).then(replay);
  for (const queue of queues) {
    queue.allEnded = Promise.allSettled([queue.allEnded, result]).then(() => {});
    if (isAlone) queue.signOutEnded = queue.allEnded;
  }
  return result;
}

/** The set-up's sign-in, which `signIn` makes if there is none. */
export function signInOf(setUp: LoadedSpec, browser: BrowserName, signIn: () => Promise<SignedIn>): SignIn {
  const { byBrowser } = sharedOf(setUp);
  if (!byBrowser.has(browser)) {
    const state = signIn();
    byBrowser.set(browser, { state, users: 0 });
    // One that the app refused is not tried again: twenty wrong passwords would lock the account.
    state.catch((error: unknown) => error instanceof SetUpFailed || byBrowser.delete(browser));
  }
  return byBrowser.get(browser)!;
}

/** The sign-ins that a replay was given. */
export class UsedSignIns {
  readonly #used = new Map<LoadedSpec, SignIn>();
  readonly #browser: BrowserName;

  constructor(browser: BrowserName) {
    this.#browser = browser;
  }

  take(setUp: LoadedSpec, signIn: () => Promise<SignedIn>): Promise<SignedIn> {
    const used = signInOf(setUp, this.#browser, signIn);
    used.users++;
    this.#used.set(setUp, used);
    return used.state;
  }

  /** Whether another replay could have ended one of them. */
  get wereShared(): boolean {
    return [...this.#used.values()].some(({ users }) => users > 1);
  }

  /** The next replay makes them again, unless another has done so meanwhile. */
  discard(): void {
    for (const [setUp, used] of this.#used) {
      if (sharedOf(setUp).byBrowser.get(this.#browser) === used) forgetSignIns([setUp, ...setUpsOf(setUp)]);
    }
  }
}

function forgetSignIns(setUps: LoadedSpec[]): void {
  for (const setUp of setUps) sharedOf(setUp).byBrowser.clear();
}

/** For after a reset, which may have removed the sessions, and whatever else the set-ups made. */
export const forgetSetUpsOf = (loaded: LoadedSpec): void => forgetSignIns(setUpsOf(loaded));
