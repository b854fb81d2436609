import { printable } from '../../output/printable.ts';
import { adoptCandidates } from '../../replay/visual/adopt.ts';
import { defineCommand } from '../command.ts';
import { flag } from '../flags.ts';

export default defineCommand({
  options: (yargs) =>
    yargs.options({
      from: flag.text("Another run's output folder, such as a CI artifact", { demandOption: true }),
    }),

  async run({ from }, { cwd }) {
    const { adopted } = await adoptCandidates(from, { cwd });
    if (adopted.length === 0) {
      throw new Error(
        `${from} holds no candidate pictures. Name the output folder of a run whose screenshot check failed.`,
      );
    }
    for (const baseline of adopted) console.log(printable(`Wrote ${baseline}`));
    console.log('Look at each picture before you commit it.');
    return 0;
  },
});
