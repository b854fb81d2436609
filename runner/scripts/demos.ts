// Runs both demos, and succeeds only if each gets the verdict that it is there to show.
import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { EXIT_CODES } from '../src/cli/command.ts';

const DEMOS = [
  { name: 'fixed', verdict: 'PASS', about: 'a counter and a theme toggle that work' },
  { name: 'buggy', verdict: 'FAIL', about: 'the same app less one CSS rule' },
] as const;

for (const { name, verdict, about } of DEMOS) {
  console.log(`\ndemo/${name}: ${about}. Expect ${verdict}.\n`);
  const args = ['dist/bin/witness.js', '--spec', `demo/${name}.json`, '--out', `witness-out/${name}`];
  if (spawnSync(process.execPath, args, { stdio: 'inherit' }).status !== EXIT_CODES[verdict]) {
    console.error(`\ndemo/${name} should have given ${verdict}.`);
    process.exit(1);
  }
}

console.log('\nBoth demos got the right verdict. Open their reports:');
for (const { name } of DEMOS) console.log(`  ${resolve('witness-out', name, 'report.html')}`);
