// Spreads replays over several remote Playwright servers.
import type { BrowserName } from '@witness/shared-schema';
import { messageOf } from '../support/errors.ts';
import { type Connection, openConnection } from './connect.ts';
import type { Endpoint } from './endpoint.ts';
import type { BrowserOptions } from './launch.ts';

interface Lease {
  endpoint: Endpoint;
  connection: Connection;
  release(): void;
}

export interface RemotePool {
  /** The least busy endpoint that works, and one of `avoided` only if there is no other. Throws if none works. */
  lease(name: BrowserName, { avoided, onRefusal }: LeaseOptions): Promise<Lease>;
  close(): Promise<void>;
}

interface LeaseOptions {
  avoided: Endpoint[];
  /** An endpoint could not be reached, and won't be tried again. */
  onRefusal(reason: string): void;
}

interface Member {
  endpoint: Endpoint;
  busy: number;
  served: number;
  connections: Map<BrowserName, Promise<Connection>>;
  /** By browser, since a server may have one and lack another. */
  refusals: Map<BrowserName, string>;
}

/** Remote browsers, each connected at its first use, and again after a loss: services end sessions that run long. */
export function createRemotePool(endpoints: Endpoint[], options: BrowserOptions): RemotePool {
  const members = endpoints.map((endpoint): Member => ({
    endpoint,
    busy: 0,
    served: 0,
    connections: new Map(),
    refusals: new Map(),
  }));
  const open = new Set<Connection>();
  let isClosed = false;

  async function connect({ endpoint, connections }: Member, name: BrowserName): Promise<Connection> {
    const connection = await openConnection(endpoint, name, options);
    open.add(connection);
    connection.lost.addEventListener('abort', () => {
      open.delete(connection);
      connections.delete(name);
    });
    if (isClosed) await connection.close();
    return connection;
  }

  async function lease(name: BrowserName, wishes: LeaseOptions): Promise<Lease> {
    const isAvoided = ({ endpoint }: Member): number => Number(wishes.avoided.includes(endpoint));
    const [member] = members
      .filter(({ refusals }) => !refusals.has(name))
      .sort((one, other) => isAvoided(one) - isAvoided(other) || one.busy - other.busy || one.served - other.served);
    if (!member || isClosed) throw new Error(members.flatMap(({ refusals }) => refusals.get(name) ?? []).join('\n'));
    const { endpoint, connections, refusals } = member;
    member.busy++;
    member.served++;
    const release = (): void => void member.busy--;
    const connecting = connections.get(name) ?? connect(member, name);
    connections.set(name, connecting);
    try {
      return { endpoint, connection: await connecting, release };
    } catch (error) {
      release();
      if (!refusals.has(name)) wishes.onRefusal(messageOf(error));
      refusals.set(name, messageOf(error));
      return lease(name, wishes);
    }
  }

  return {
    lease,
    async close() {
      isClosed = true;
      await Promise.all([...open].map((connection) => connection.close()));
    },
  };
}
