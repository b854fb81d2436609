// The steps of .github/actions/witness. It is not one of the package's commands.
import { announce } from '../cli/action/announce.ts';
import { verify } from '../cli/action/verify.ts';
import { EXIT_CODES } from '../cli/command.ts';
import { interruption } from '../cli/interruption.ts';

if (process.argv[2] === 'announce') await announce();
else process.exitCode = EXIT_CODES[(await verify(interruption())).verdict];
