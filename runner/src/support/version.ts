// The package's version.
import manifest from '../../../package.json' with { type: 'json' };

export const witnessVersion = (): string => manifest.version;
